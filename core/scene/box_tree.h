#pragma once

#include "core/base/math.h"

#include <span>
#include <vector>

namespace trestle {

/// A bounding volume hierarchy over numbered boxes. Empty boxes are left out.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(std::span<const Box> boxes);

    /// Calls `visit(item)` for the items that the ray may meet within `reach`, nearer ones first.
    /// `visit` may lower `reach` to prune what lies behind a hit.
    template <typename Visit>
    void along(const Ray& ray, const float& reach, Visit&& visit) const {
        const Eigen::Array3f inverse = ray.direction.array().unaryExpr(
            [](float step) { return 1 / (std::abs(step) < 1e-20F ? 1e-20F : step); });
        const auto meets = [&](const Box& box) {
            const Eigen::Array3f low = (box.min() - ray.origin).array() * inverse;
            const Eigen::Array3f high = (box.max() - ray.origin).array() * inverse;
            return std::max(low.min(high).maxCoeff(), 0.0F) <= std::min(low.max(high).minCoeff(), reach);
        };
        walk(
            meets, [&](int axis) { return ray.direction[axis] < 0; }, visit);
    }

    /// Calls `visit(item)` for the items that may touch `region`, which `visit` may shrink.
    template <typename Visit>
    void touching(const Box& region, Visit&& visit) const {
        walk([&](const Box& box) { return box.intersects(region); }, [](int) { return false; }, visit);
    }

private:
    struct Branch {
        Box box;
        /// A leaf's first item; otherwise the lower of two neighbouring branches.
        std::uint32_t first = 0;
        /// 0 unless it is a leaf.
        std::uint16_t count = 0;
        std::uint16_t splitAxis = 0;
    };

    template <typename Enters, typename UpperFirst, typename Visit>
    void walk(Enters&& enters, UpperFirst&& upperFirst, Visit&& visit) const {
        // Median splits keep the depth below 32.
        std::array<std::uint32_t, 64> pending{};
        for (std::size_t depth = branches_.empty() ? 0 : 1; depth > 0;) {
            const Branch& branch = branches_[pending[--depth]];
            if (!enters(branch.box)) {
                continue;
            }
            for (std::uint32_t i = 0; i < branch.count; ++i) {
                visit(items_[branch.first + i]);
            }
            if (branch.count == 0) {
                const std::uint32_t nearer = upperFirst(branch.splitAxis) ? 1 : 0;
                pending[depth++] = branch.first + 1 - nearer;
                pending[depth++] = branch.first + nearer;
            }
        }
    }

    void build(std::span<const Box> boxes, std::size_t branch, std::size_t first, std::size_t count);

    std::vector<Branch> branches_;
    std::vector<std::uint32_t> items_;
};

} // namespace trestle
