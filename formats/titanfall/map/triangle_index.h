#pragma once

#include "core/base/lazy.h"
#include "core/scene/box_tree.h"

#include <functional>

namespace trestle::titanfall {

/// Finds triangles by place. They come in groups, and a group is only fetched and sorted once a search
/// reaches it, so the first search of a large map is cheap. Any thread may search.
class TriangleIndex {
public:
    struct Entry {
        Triangle corners;
        /// Within its group.
        std::uint32_t number = 0;
    };

    using Fetch = std::function<std::vector<Entry>(std::size_t group)>;

    TriangleIndex(std::span<const Box> groupBounds, Fetch fetch)
        : tree_(groupBounds), groups_(groupBounds.size()), fetch_(std::move(fetch)) {}

    /// Calls `visit(group, entry)` for what the ray may meet within `reach`, which `visit` may lower.
    template <typename Visit>
    void along(const Ray& ray, const float& reach, Visit&& visit) const {
        tree_.along(ray, reach, [&](std::uint32_t number) {
            const Group& found = group(number);
            found.tree.along(ray, reach, [&](std::uint32_t item) { visit(number, found.entries[item]); });
        });
    }

    bool hasTriangleNear(const Vector3& point, float distance) const;
    /// The same, leaving out one triangle.
    bool hasOtherTriangleNear(const Vector3& point, float distance, std::uint32_t ownGroup,
                              std::uint32_t ownNumber) const;

private:
    struct Group {
        std::vector<Entry> entries;
        BoxTree tree;
    };

    const Group& group(std::size_t number) const;

    BoxTree tree_;
    std::vector<Lazy<Group>> groups_;
    Fetch fetch_;
};

} // namespace trestle::titanfall
