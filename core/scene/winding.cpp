#include "core/scene/winding.h"

namespace trestle {
namespace {

bool normalsFollowWinding(const Mesh& mesh) {
    double agreement = 0;
    for (std::size_t face = 0; !mesh.normals.empty() && face < mesh.triangleCount(); ++face) {
        agreement += areaNormalOf(mesh.triangle(face)).dot(mesh.normals[mesh.indices[3 * face]]);
    }
    return agreement > 0;
}

} // namespace

bool floorsFaceDown(const Model& model, int upAxis) {
    // A wall that leans a little has no floor.
    constexpr double leastFloorShare = 0.1;
    if (model.lods.empty()) {
        return false;
    }
    double up = 0;
    double down = 0;
    double all = 0;
    for (const Mesh& mesh : model.lods.front().meshes) {
        for (std::size_t face = 0; face < mesh.triangleCount(); ++face) {
            const Eigen::Vector3d normal = areaNormalOf(mesh.triangle(face)).cast<double>();
            (normal[upAxis] > 0 ? up : down) += std::abs(normal[upAxis]);
            all += normal.norm();
        }
    }
    return down > 2 * up && down > leastFloorShare * all;
}

std::shared_ptr<const Model> withFacesFlipped(Model model) {
    for (Lod& lod : model.lods) {
        for (Mesh& mesh : lod.meshes) {
            if (normalsFollowWinding(mesh)) {
                std::ranges::transform(mesh.normals, mesh.normals.begin(),
                                       [](const Vector3& normal) { return Vector3(-normal); });
            }
            for (std::size_t face = 0; face < mesh.triangleCount(); ++face) {
                std::swap(mesh.indices[3 * face + 1], mesh.indices[3 * face + 2]);
            }
        }
    }
    return finishModel(std::move(model));
}

} // namespace trestle
