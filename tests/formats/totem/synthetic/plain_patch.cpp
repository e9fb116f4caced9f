#include "tests/formats/totem/synthetic/plain_patch.h"

namespace trestle::totem {
namespace {

std::array<float, 4> bernstein(float t) {
    const float s = 1 - t;
    return {s * s * s, 3 * t * s * s, 3 * t * t * s, t * t * t};
}

template <typename Vector>
Vector bilinear(const std::array<Vector, 4>& corners, float u, float v) {
    return (1 - u) * (1 - v) * corners[0] + u * (1 - v) * corners[1] + u * v * corners[2] +
           (1 - u) * v * corners[3];
}

Vector3 onTriangles(const Net& net, float u, float v, float steps) {
    const float i = std::min(std::floor(u * steps), steps - 1);
    const float j = std::min(std::floor(v * steps), steps - 1);
    const float s = u * steps - i;
    const float t = v * steps - j;
    const auto at = [&](float across, float down) {
        return plainPosition(net, (i + across) / steps, (j + down) / steps);
    };
    if (s + t <= 1) {
        return (1 - s - t) * at(0, 0) + s * at(1, 0) + t * at(0, 1);
    }
    return (s + t - 1) * at(1, 1) + (1 - t) * at(1, 0) + (1 - s) * at(0, 1);
}

} // namespace

Vector3 plainPosition(const Net& net, float u, float v) {
    const std::array<float, 4> alongU = bernstein(u);
    const std::array<float, 4> alongV = bernstein(v);
    Vector3 sum = Vector3::Zero();
    for (std::size_t j = 0; j < 4; ++j) {
        for (std::size_t i = 0; i < 4; ++i) {
            sum += net[4 * j + i] * (alongU[i] * alongV[j]);
        }
    }
    return sum;
}

void plainCut(const PatchShape& patch, int steps, bool withMorph, Mesh& mesh) {
    const auto side = static_cast<std::uint32_t>(steps + 1);
    const int coarse = (steps + 1) / 2;
    for (int j = 0; j <= steps; ++j) {
        for (int i = 0; i <= steps; ++i) {
            const float u = static_cast<float>(i) / static_cast<float>(steps);
            const float v = static_cast<float>(j) / static_cast<float>(steps);
            const auto at = static_cast<std::uint32_t>(mesh.positions.size());
            mesh.positions.push_back(plainPosition(patch.net, u, v));
            mesh.normals.push_back(bilinear(patch.normals, u, v).normalized());
            mesh.uvs.push_back(bilinear(patch.uvs, u, v));
            if (withMorph) {
                mesh.morphDeltas.emplace_back(onTriangles(patch.net, u, v, static_cast<float>(coarse)) -
                                              mesh.positions.back());
            }
            if (i < steps && j < steps) {
                mesh.indices.insert(mesh.indices.end(),
                                    {at, at + side, at + 1, at + 1, at + side, at + side + 1});
            }
        }
    }
}

std::vector<PatchShape> shapesOf(const Surface& surface) {
    std::vector<PatchShape> shapes;
    for (const Patch& patch : surface.patches) {
        PatchShape shape{.net = netOf(*rimOf(surface, patch), surface.vertices), .uvs = patch.texcoords};
        for (std::size_t corner = 0; corner < 4; ++corner) {
            shape.normals[corner] = surface.normals[patch.normals[corner]];
        }
        shapes.push_back(shape);
    }
    return shapes;
}

} // namespace trestle::totem
