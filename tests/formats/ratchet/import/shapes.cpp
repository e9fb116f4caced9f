#include "tests/formats/ratchet/import/shapes.h"

namespace trestle::ratchet::shapes {

Mesh sheet(int columns, int rows, const std::function<Vector3(float, float)>& surface) {
    constexpr float nudge = 1e-3F;
    static const std::shared_ptr<const Image> ramp = painted(64, 64, [](int x, int y) {
        return Color{static_cast<std::uint8_t>(4 * x), static_cast<std::uint8_t>(4 * y), 90};
    });
    Mesh mesh{.material = {.name = "ramp", .texture = ramp}};
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const float u = static_cast<float>(column) / static_cast<float>(columns);
            const float v = static_cast<float>(row) / static_cast<float>(rows);
            const Vector3 along = surface(u + nudge, v) - surface(u - nudge, v);
            mesh.normals.push_back(along.cross(surface(u, v + nudge) - surface(u, v - nudge)).normalized());
            mesh.uvs.emplace_back(u, v);
            if (const std::uint32_t here = mesh.positions.size(); row < rows && column < columns) {
                const std::uint32_t above = here + columns + 1;
                mesh.indices.insert(mesh.indices.end(), {here, here + 1, above + 1, here, above + 1, above});
            }
            mesh.positions.push_back(surface(u, v));
        }
    }
    return mesh;
}

Mesh torus(int columns, int rows) {
    return sheet(columns, rows, [](float u, float v) {
        const float around = 2 * std::numbers::pi_v<float> * (u - std::floor(u));
        const float tube = 2 * std::numbers::pi_v<float> * (v - std::floor(v));
        const float reach = 3 + std::cos(tube);
        return Vector3(reach * std::cos(around), reach * std::sin(around), std::sin(tube));
    });
}

Mesh hills(int cells) {
    return sheet(cells, cells,
                 [](float u, float v) { return Vector3(10 * u, 10 * v, std::sin(9 * u) * std::cos(7 * v)); });
}

Mesh cube() {
    Mesh mesh{.material = {.name = "red", .color = {200, 30, 20}}};
    for (int corner = 0; corner < 8; ++corner) {
        mesh.positions.emplace_back(corner & 1, corner >> 1 & 1, corner >> 2);
    }
    mesh.indices = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                    2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    return mesh;
}

Mesh faceted(const Mesh& mesh) {
    Mesh result{.material = mesh.material};
    for (const std::uint32_t vertex : mesh.indices) {
        const Triangle face = mesh.triangle(result.indices.size() / 3);
        result.indices.push_back(result.positions.size());
        result.positions.push_back(mesh.positions[vertex]);
        result.normals.push_back((face[1] - face[0]).cross(face[2] - face[0]).normalized());
        if (!mesh.uvs.empty()) {
            result.uvs.push_back(mesh.uvs[vertex]);
        }
    }
    return result;
}

std::shared_ptr<const Image> painted(int width, int height, const std::function<Color(int, int)>& paint) {
    Image image{"painted", width, height};
    for (int pixel = 0; pixel < width * height; ++pixel) {
        image.pixels.push_back(paint(pixel % width, pixel / width));
    }
    return std::make_shared<const Image>(std::move(image));
}

std::shared_ptr<const Model> modelOf(std::vector<Mesh> meshes) {
    return finishModel({.name = "shape", .lods = {Lod{std::move(meshes)}}});
}

} // namespace trestle::ratchet::shapes
