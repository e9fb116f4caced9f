#include "core/scene/box_tree.h"

#include <algorithm>

namespace trestle {

BoxTree::BoxTree(std::span<const Box> boxes) {
    for (std::uint32_t item = 0; item < boxes.size(); ++item) {
        if (!boxes[item].isEmpty() && boxes[item].sizes().allFinite()) {
            items_.push_back(item);
        }
    }
    if (!items_.empty()) {
        branches_.emplace_back();
        build(boxes, 0, 0, items_.size());
    }
}

void BoxTree::build(std::span<const Box> boxes, std::size_t branch, std::size_t first, std::size_t count) {
    constexpr std::size_t leafItems = 4;
    const std::span items(items_.data() + first, count);
    Box bounds;
    Box centres;
    for (const std::uint32_t item : items) {
        bounds.extend(boxes[item]);
        centres.extend(boxes[item].center());
    }
    // The margin keeps rounding from losing a ray that only grazes a box.
    const float margin = 1e-5F * std::max({1.0F, -bounds.min().minCoeff(), bounds.max().maxCoeff()});
    bounds = Box(bounds.min().array() - margin, bounds.max().array() + margin);
    if (count <= leafItems) {
        branches_[branch] = {bounds, static_cast<std::uint32_t>(first), static_cast<std::uint16_t>(count)};
        return;
    }
    int axis = 0;
    centres.sizes().maxCoeff(&axis);
    const std::size_t half = count / 2;
    std::ranges::nth_element(items, items.begin() + half, {}, [&](std::uint32_t item) {
        return boxes[item].min()[axis] + boxes[item].max()[axis];
    });
    const std::size_t lower = branches_.size();
    branches_.resize(lower + 2);
    branches_[branch] = {bounds, static_cast<std::uint32_t>(lower), 0, static_cast<std::uint16_t>(axis)};
    build(boxes, lower, first, half);
    build(boxes, lower + 1, first + half, count - half);
}

} // namespace trestle
