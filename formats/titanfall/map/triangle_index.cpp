#include "formats/titanfall/map/triangle_index.h"

#include "formats/titanfall/codec/vectors.h"

namespace trestle::titanfall {

bool TriangleIndex::hasTriangleNear(const Vector3& point, float distance) const {
    return hasOtherTriangleNear(point, distance, UINT32_MAX, 0);
}

bool TriangleIndex::hasOtherTriangleNear(const Vector3& point, float distance, std::uint32_t ownGroup,
                                         std::uint32_t ownNumber) const {
    Box region(point.array() - distance, point.array() + distance);
    tree_.touching(region, [&](std::uint32_t number) {
        const Group& found = group(number);
        found.tree.touching(region, [&](std::uint32_t item) {
            const Triangle& corners = found.entries[item].corners;
            if ((number != ownGroup || found.entries[item].number != ownNumber) &&
                boundsOf(corners).intersects(region) &&
                (closestPoint(corners, point) - point).norm() <= distance) {
                // An empty region ends the search.
                region.setEmpty();
            }
        });
    });
    return region.isEmpty();
}

const TriangleIndex::Group& TriangleIndex::group(std::size_t number) const {
    return groups_[number].get([&] {
        Group made{fetch_(number)};
        std::vector<Box> boxes;
        boxes.reserve(made.entries.size());
        for (const Entry& entry : made.entries) {
            boxes.push_back(boundsOf(entry.corners));
        }
        made.tree = BoxTree(boxes);
        return made;
    });
}

} // namespace trestle::titanfall
