#include "tests/formats/titanfall/synthetic/untidy_meshes.h"

namespace trestle::titanfall {

void addFace(Mesh& mesh, const Triangle& corners) {
    for (const Vector3& corner : corners) {
        mesh.indices.push_back(mesh.positions.size());
        mesh.positions.push_back(corner);
    }
}

void addFan(Mesh& mesh, const Vector3& apex, float radius, int triangles) {
    const auto rim = [&](int step) -> Vector3 {
        const auto angle = static_cast<float>(360 * radiansPerDegree * (step % triangles) / triangles);
        return apex + radius * Vector3(std::cos(angle), std::sin(angle), -0.5F);
    };
    for (int step = 0; step < triangles; ++step) {
        addFace(mesh, {apex, rim(step), rim(step + 1)});
    }
}

Mesh untidyGround(int triangles) {
    const int half = static_cast<int>(std::sqrt(triangles * 0.98 / 2.3) / 2);
    const auto ground = [](int column, int row) {
        const auto x = static_cast<float>(12 * column);
        const auto y = static_cast<float>(12 * row);
        return Vector3(x, y, 90 * std::sin(x / 310) * std::cos(y / 270) + 5 * std::sin(x / 23 + y / 31));
    };
    Mesh mesh;
    for (int row = -half, quad = 0; row < half; ++row) {
        for (int column = -half; column < half; ++column, ++quad) {
            const Vector3 a = ground(column, row);
            const Vector3 b = ground(column + 1, row);
            const Vector3 c = ground(column + 1, row + 1);
            addFace(mesh, {a, c, ground(column, row + 1)});
            if (quad % 10 != 0) {
                addFace(mesh, {a, b, c});
                continue;
            }
            const Vector3 junction = (a + b) / 2;
            const Vector3 up(0, 0, 30);
            addFace(mesh, {a, junction, c});
            addFace(mesh, {junction, b, c});
            addFace(mesh, {a + up, b + up, c + up});
            addFace(mesh, {a + up, c + up, b + up});
        }
    }
    addFan(mesh, {100, 100, 700}, 600, triangles / 50);
    for (int spike = 0; spike < triangles / 1000; ++spike) {
        const Vector3 foot = ground(spike * 37 % half, spike * 91 % half);
        const auto angle = static_cast<float>(spike);
        addFace(mesh, {foot, foot + Vector3(3000 * std::cos(angle), 3000 * std::sin(angle), 400),
                       foot + Vector3(0, 0, 20)});
    }
    return mesh;
}

} // namespace trestle::titanfall
