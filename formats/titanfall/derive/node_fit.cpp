#include "formats/titanfall/derive/node_fit.h"

#include <numeric>

namespace trestle::titanfall {
namespace {

std::vector<Box> boundsBelow(const TriColl& header, const NodeTree& tree) {
    std::vector<Box> bounds(tree.size());
    for (std::size_t node = tree.size(); node-- > 0;) {
        for (const std::size_t triangle : tree.ownTriangles(node)) {
            if (const std::optional<Triangle> corners = header.corners(triangle)) {
                bounds[node].extend(boundsOf(*corners));
            }
        }
        for (const std::size_t child : tree.children(node)) {
            bounds[node].extend(bounds[child]);
        }
    }
    return bounds;
}

/// The bounds of the triangles below a node, along its box's axes and from its centre.
Eigen::AlignedBox3d spreadInBox(const TriColl& header, std::size_t node, const TurnedBox& box) {
    Eigen::AlignedBox3d spread;
    header.tree().forTrianglesBelow(node, [&](std::size_t triangle) {
        if (const std::optional<Triangle> corners = header.corners(triangle)) {
            for (const Vector3& corner : *corners) {
                spread.extend(box.alongAxes(corner.cast<double>() - box.centre));
            }
        }
    });
    return spread;
}

class TreeSorter {
public:
    explicit TreeSorter(const TriColl& header)
        : header_(header), tree_(header.triangleCount()), middles_(header.triangleCount(), Vector3::Zero()),
          words_(header.triangles.copy()) {
        header.forSoundTriangles([&](std::size_t triangle, const Triangle& corners) {
            middles_[triangle] = boundsOf(corners).center();
        });
    }

    Bytes sortedWords() {
        std::vector<std::size_t> triangles(middles_.size());
        std::iota(triangles.begin(), triangles.end(), 0);
        share(triangles, 0, tree_.roots().last);
        return std::move(words_);
    }

private:
    /// Deals the triangles out among `count` sibling nodes, halving along their longest spread.
    void share(std::span<std::size_t> triangles, std::size_t firstNode, std::size_t count) {
        if (count == 1 && tree_.isLeaf(firstNode)) {
            for (std::size_t place = 0; place < triangles.size(); ++place) {
                store<std::uint32_t>(words_, 4 * (tree_.ownTriangles(firstNode).first + place),
                                     header_.word(triangles[place]).bits);
            }
        } else if (count == 1) {
            share(triangles, tree_.children(firstNode).first, 4);
        } else if (count > 1) {
            std::size_t lower = 0;
            for (std::size_t node = firstNode; node < firstNode + count / 2; ++node) {
                tree_.forTrianglesBelow(node, [&](std::size_t) { ++lower; });
            }
            const int axis = longestAxis(triangles);
            std::ranges::sort(triangles, {}, [&](std::size_t triangle) {
                return std::pair(middles_[triangle][axis], triangle);
            });
            share(triangles.first(lower), firstNode, count / 2);
            share(triangles.subspan(lower), firstNode + count / 2, count / 2);
        }
    }

    int longestAxis(std::span<const std::size_t> triangles) const {
        Box spread;
        for (const std::size_t triangle : triangles) {
            spread.extend(middles_[triangle]);
        }
        int axis = 0;
        spread.sizes().maxCoeff(&axis);
        return axis;
    }

    const TriColl& header_;
    NodeTree tree_;
    std::vector<Vector3> middles_;
    Bytes words_;
};

} // namespace

std::vector<Box> boundsBelowNodes(const TriColl& header) {
    return boundsBelow(header, header.tree());
}

double overhangOf(const TriColl& header, std::size_t node, const Box& below) {
    if (below.isEmpty()) {
        return 0;
    }
    const TurnedBox box = header.nodeBox(node);
    if (!box.isTurned()) {
        return std::max(box.distanceOutside(below.min()), box.distanceOutside(below.max()));
    }
    const Eigen::AlignedBox3d spread = spreadInBox(header, node, box);
    return (spread.max().cwiseMax(-spread.min()) - box.extents).maxCoeff();
}

float tightnessOf(const TriColl& header, std::size_t node) {
    if (!header.hasNodeSpace()) {
        return 0;
    }
    const TurnedBox box = header.nodeBox(node);
    const Eigen::AlignedBox3d spread = spreadInBox(header, node, box);
    if (spread.isEmpty() || box.extents.sum() <= 0) {
        return 0;
    }
    return static_cast<float>(std::min(spread.sizes().sum() / (2 * box.extents.sum()), 1.0));
}

bool nodesEnclose(const TriColl& header, double tolerance) {
    if (header.nodeCount() != NodeTree(header.triangleCount()).size() ||
        (header.nodeCount() > 0 && !header.hasNodeSpace())) {
        return false;
    }
    const std::vector<Box> below = boundsBelowNodes(header);
    for (std::size_t node = 0; node < below.size(); ++node) {
        if (overhangOf(header, node, below[node]) > tolerance) {
            return false;
        }
    }
    return true;
}

bool fitNodesInOwnSpace(TriColl& header) {
    const NodeTree tree(header.triangleCount());
    if (tree.size() > 0 && !header.hasNodeSpace()) {
        return false;
    }
    const auto stored = [&](const Vector3& point) -> Vector3d {
        return point.cast<double>() * header.record.scale + header.record.origin.cast<double>();
    };
    Bytes nodes;
    nodes.reserve(tree.size() * packedBoxSize);
    for (const Box& below : boundsBelow(header, tree)) {
        const auto box = below.isEmpty() ? packBox(Vector3d::Zero(), Vector3d::Zero(), 0)
                                         : packBox(stored(below.min()), stored(below.max()), 0);
        if (!box) {
            return false;
        }
        appendPackedBox(nodes, *box);
    }
    header.nodes = SharedBytes(std::move(nodes));
    return true;
}

void fitNodes(TriColl& header) {
    if (NodeTree(header.triangleCount()).size() > 0) {
        // The game's arithmetic is in floats, so a finer space than this would gain nothing.
        constexpr double finestScale = 64;
        const Box bounds = header.bounds().isEmpty() ? Box(Vector3::Zero()) : header.bounds();
        const double reach = bounds.sizes().maxCoeff() / 2 + 1;
        header.record.scale =
            static_cast<float>(std::min(std::exp2(std::floor(std::log2(32000 / reach))), finestScale));
        header.record.origin =
            Vector3::Zero() - bounds.center().array().round().matrix() * header.record.scale;
    }
    expect(fitNodesInOwnSpace(header), "the chosen space holds the nodes");
}

void setHeightBits(TriColl& header) {
    Bytes words = header.triangles.copy();
    header.forSoundTriangles([&](std::size_t triangle, const Triangle& corners) {
        store<std::uint32_t>(words, 4 * triangle, header.word(triangle).withHeightBits(corners).bits);
    });
    if (!sameBytes(words, header.triangles.view())) {
        header.triangles = SharedBytes(std::move(words));
    }
}

void orderForTree(TriColl& header) {
    header.triangles = SharedBytes(TreeSorter(header).sortedWords());
}

} // namespace trestle::titanfall
