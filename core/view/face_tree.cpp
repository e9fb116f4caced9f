#include "core/view/face_tree.h"

namespace trestle {

FaceTree::FaceTree(const Lod& lod) : lod_(lod) {
    std::vector<Box> boxes;
    boxes.reserve(lod.triangleCount());
    for (const Mesh& mesh : lod.meshes) {
        for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
            Box& box = corner % 3 == 0 ? boxes.emplace_back() : boxes.back();
            box.extend(mesh.positions[mesh.indices[corner]]).extend(mesh.position(mesh.indices[corner], 1));
        }
    }
    boxes_ = BoxTree(boxes);
}

Triangle FaceTree::triangle(std::uint32_t face, float morph) const {
    auto mesh = lod_.meshes.begin();
    for (; face >= mesh->triangleCount(); ++mesh) {
        face -= mesh->triangleCount();
    }
    return mesh->triangle(face, morph);
}

float FaceTree::distanceTo(const Vector3& point) const {
    float distance = std::numeric_limits<float>::infinity();
    Box region(point.array() - distance, point.array() + distance);
    boxes_.touching(region, [&](std::uint32_t face) {
        distance = std::min(distance, (closestPoint(triangle(face, 0), point) - point).norm());
        region = Box(point.array() - distance, point.array() + distance);
    });
    return distance;
}

} // namespace trestle
