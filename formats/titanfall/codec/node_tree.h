#pragma once

#include <cstddef>
#include <optional>

namespace trestle::titanfall {

/// The four-way tree over a header's triangles. No links are stored: the triangle count implies them.
class NodeTree {
public:
    /// From `first` to just before `last`, for a loop. (std::views::iota does not build with Clang 14.)
    struct Numbers {
        struct Iterator {
            std::size_t number = 0;

            std::size_t operator*() const { return number; }
            void operator++() { ++number; }
            bool operator==(const Iterator&) const = default;
        };

        Numbers(std::size_t from, std::size_t to) : first(from), last(to) {}

        Iterator begin() const { return {first}; }
        Iterator end() const { return {last}; }

        std::size_t first;
        std::size_t last;
    };

    explicit NodeTree(std::size_t triangles)
        : size_(triangles < 4 ? 0 : 4 * ((triangles + 3) / 6)), inner_(size_ == 0 ? 0 : size_ / 4 - 1),
          pairs_(triangles - (size_ - inner_)) {}

    std::size_t size() const { return size_; }
    bool isLeaf(std::size_t node) const { return node >= inner_; }

    Numbers roots() const { return Numbers(0, size_ == 0 ? 0 : 4); }
    /// None for a leaf.
    Numbers children(std::size_t node) const {
        return isLeaf(node) ? Numbers(0, 0) : Numbers(4 * node + 4, 4 * node + 8);
    }
    static std::optional<std::size_t> parent(std::size_t node) {
        return node < 4 ? std::nullopt : std::optional(node / 4 - 1);
    }

    static int depth(std::size_t node) {
        int levels = 0;
        for (; node >= 4; node = node / 4 - 1) {
            ++levels;
        }
        return levels;
    }

    /// One or two for a leaf, and none for any other node.
    Numbers ownTriangles(std::size_t node) const {
        if (!isLeaf(node)) {
            return Numbers(0, 0);
        }
        const std::size_t leaf = node - inner_;
        return leaf < pairs_ ? Numbers(2 * leaf, 2 * leaf + 2) : Numbers(pairs_ + leaf, pairs_ + leaf + 1);
    }

    /// Unset if there are no nodes.
    std::optional<std::size_t> leafOf(std::size_t triangle) const {
        if (size_ == 0) {
            return std::nullopt;
        }
        return inner_ + (triangle < 2 * pairs_ ? triangle / 2 : triangle - pairs_);
    }

    template <typename Visit>
    void forTrianglesBelow(std::size_t node, Visit&& visit) const {
        for (const std::size_t triangle : ownTriangles(node)) {
            visit(triangle);
        }
        for (const std::size_t child : children(node)) {
            forTrianglesBelow(child, visit);
        }
    }

private:
    std::size_t size_;
    std::size_t inner_;
    /// The first leaves hold two triangles each.
    std::size_t pairs_;
};

} // namespace trestle::titanfall
