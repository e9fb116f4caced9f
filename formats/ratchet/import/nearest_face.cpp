#include "formats/ratchet/import/nearest_face.h"

namespace trestle::ratchet {

NearestFace::NearestFace(const WeldedPoints& points, const WeldedLod& lod) {
    expect(!lod.empty(), "there is a surface to project onto");
    for (std::size_t face = 0; face < lod.size() / 3; ++face) {
        const Triangle& triangle = triangles_.emplace_back(triangleOf(points, lod, face));
        boxes_.emplace_back(triangle[0]).extend(triangle[1]).extend(triangle[2]);
    }
    tree_ = BoxTree(boxes_);
}

NearestFace::Foot NearestFace::find(const Vector3& point) const {
    constexpr float firstReach = 32;
    Foot foot;
    float distance = std::numeric_limits<float>::infinity();
    // A small region is searched quickly, and is enough if it holds a face within its reach.
    for (float reach = firstReach;; reach = std::isfinite(distance) ? distance : 4 * reach) {
        const auto around = [&] {
            const float radius = std::min(reach, distance);
            return Box(point.array() - radius, point.array() + radius);
        };
        Box region = around();
        tree_.touching(region, [&](std::uint32_t face) {
            if (!boxes_[face].intersects(region)) {
                return;
            }
            const Vector3 closest = closestPoint(triangles_[face], point);
            if (const float gap = (closest - point).norm(); gap < distance) {
                distance = gap;
                foot = {face, closest};
                region = around();
            }
        });
        if (distance <= reach) {
            return foot;
        }
    }
}

Vector3 cornerWeights(const Triangle& triangle, const Vector3& point) {
    const Vector3 area = areaVectorOf(triangle);
    const Vector3 dual = area / area.squaredNorm();
    const float second = areaVectorOf({triangle[0], point, triangle[2]}).dot(dual);
    const float third = areaVectorOf({triangle[0], triangle[1], point}).dot(dual);
    return {1 - second - third, second, third};
}

} // namespace trestle::ratchet
