#include "formats/ratchet/collision/model_faces.h"

#include <meshoptimizer.h>

namespace trestle::ratchet {
namespace {

struct WeldedHull {
    std::vector<Vector3> points;
    std::vector<unsigned> corners;
};

WeldedHull hullOf(const Lod& lod) {
    WeldedHull hull;
    for (const Mesh& mesh : lod.meshes) {
        for (const std::uint32_t index : mesh.indices) {
            hull.corners.push_back(static_cast<unsigned>(hull.points.size()) + index);
        }
        hull.points.insert(hull.points.end(), mesh.positions.begin(), mesh.positions.end());
    }
    std::vector<unsigned> places(hull.points.size());
    const std::size_t count =
        meshopt_generateVertexRemap(places.data(), hull.corners.data(), hull.corners.size(),
                                    hull.points.data(), hull.points.size(), sizeof(Vector3));
    meshopt_remapIndexBuffer(hull.corners.data(), hull.corners.data(), hull.corners.size(), places.data());
    meshopt_remapVertexBuffer(hull.points.data(), hull.points.data(), hull.points.size(), sizeof(Vector3),
                              places.data());
    hull.points.resize(count);
    return hull;
}

/// About the most faces that one cell would list, wherever the hull is put.
std::size_t densestCellOf(const WeldedHull& hull) {
    constexpr float reach = 2.5F;
    constexpr std::size_t samples = 32;
    std::size_t most = 0;
    for (std::size_t sample = 0; sample < samples; ++sample) {
        const Vector3& point = hull.points[hull.corners[sample * hull.corners.size() / samples]];
        const Box cell(point.array() - reach, point.array() + reach);
        std::size_t faces = 0;
        for (std::size_t corner = 0; corner < hull.corners.size(); corner += 3) {
            faces += cell.contains(hull.points[hull.corners[corner]]) ? 1 : 0;
        }
        most = std::max(most, faces);
    }
    return most;
}

void thinOut(WeldedHull& hull) {
    // A cell holds about 400, and must have room for the ground and for neighbours.
    constexpr std::size_t facesInCell = 160;
    constexpr float largestError = 0.25F;
    for (std::size_t densest = densestCellOf(hull); densest > facesInCell; densest = densestCellOf(hull)) {
        const std::size_t wanted = hull.corners.size() / 3 * (facesInCell * 7 / 8) / densest * 3;
        std::vector<unsigned> fewer(hull.corners.size());
        std::size_t count =
            meshopt_simplify(fewer.data(), hull.corners.data(), hull.corners.size(), hull.points[0].data(),
                             hull.points.size(), sizeof(Vector3), wanted, largestError, 0, nullptr);
        // Loose and non-manifold faces stall the careful method.
        if (count > (wanted + hull.corners.size()) / 2) {
            count = meshopt_simplifySloppy(fewer.data(), hull.corners.data(), hull.corners.size(),
                                           hull.points[0].data(), hull.points.size(), sizeof(Vector3), wanted,
                                           1, nullptr);
        }
        if (count == 0 || count >= hull.corners.size()) {
            return;
        }
        fewer.resize(count);
        hull.corners = std::move(fewer);
    }
}

} // namespace

std::vector<CollisionFace> facesOfCoarsestLod(const Model& model, std::uint8_t type) {
    std::vector<CollisionFace> faces;
    for (auto lod = model.lods.rbegin(); lod != model.lods.rend() && faces.empty(); ++lod) {
        if (lod->triangleCount() == 0) {
            continue;
        }
        WeldedHull hull = hullOf(*lod);
        thinOut(hull);
        for (std::size_t first = 0; first < hull.corners.size(); first += 3) {
            const auto at = [&](std::size_t corner) { return hull.points[hull.corners[first + corner]]; };
            if (const CollisionFace face = CollisionFace::of(at(0), at(2), at(1), type);
                !face.normal().isZero(0)) {
                faces.push_back(face);
            }
        }
    }
    return faces;
}

} // namespace trestle::ratchet
