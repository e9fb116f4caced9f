#include "formats/titanfall/derive/node_fit.h"

#include <numeric>

namespace trestle::titanfall {
namespace {

Eigen::Array4f lanesOf(const Vector3& point) {
    return {point.x(), point.y(), point.z(), 0};
}

/// A box with a fourth, unused axis, so that each step is one vector instruction.
struct LaneBox {
    Eigen::Array4f low = Eigen::Array4f::Constant(INFINITY);
    Eigen::Array4f high = Eigen::Array4f::Constant(-INFINITY);

    bool isEmpty() const { return low.x() > high.x(); }
};

std::vector<LaneBox> boundsBelow(const TriColl& header, const NodeTree& tree) {
    std::vector<Eigen::Array4f> points(header.vertexCount());
    bool allUsable = true;
    for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
        const Vector3 position = header.vertex(vertex);
        points[vertex] = lanesOf(position);
        allUsable = allUsable && isUsable(position);
    }
    std::vector<LaneBox> bounds(tree.size());
    for (std::size_t node = tree.size(); node-- > 0;) {
        LaneBox box;
        for (const std::size_t triangle : tree.ownTriangles(node)) {
            const auto [a, b, c] = header.word(triangle).corners();
            if (allUsable ? std::max(b, c) < points.size() : header.corners(triangle).has_value()) {
                box.low = box.low.min(points[a]).min(points[b].min(points[c]));
                box.high = box.high.max(points[a]).max(points[b].max(points[c]));
            }
        }
        for (const std::size_t child : tree.children(node)) {
            box.low = box.low.min(bounds[child].low);
            box.high = box.high.max(bounds[child].high);
        }
        bounds[node] = box;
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

double overhangOfSpread(const Eigen::AlignedBox3d& spread, const TurnedBox& box) {
    return spread.isEmpty() ? 0 : (spread.max().cwiseMax(-spread.min()) - box.extents).maxCoeff();
}

class TreeSorter {
public:
    explicit TreeSorter(std::span<const Vector3> middles)
        : tree_(middles.size()), middles_(middles), order_(middles.size()) {}

    std::vector<std::size_t> order() {
        std::iota(order_.begin(), order_.end(), 0);
        std::vector<std::size_t> triangles = order_;
        share(triangles, 0, tree_.roots().last);
        return std::move(order_);
    }

private:
    /// Deals the triangles out among `count` sibling nodes, halving along their longest spread.
    void share(std::span<std::size_t> triangles, std::size_t firstNode, std::size_t count) {
        if (count == 1 && tree_.isLeaf(firstNode)) {
            std::ranges::copy(triangles, order_.begin() + tree_.ownTriangles(firstNode).first);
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

    NodeTree tree_;
    std::span<const Vector3> middles_;
    std::vector<std::size_t> order_;
};

} // namespace

std::vector<double> nodeOverhangs(const TriColl& header) {
    const std::vector<LaneBox> below = boundsBelow(header, header.tree());
    const Eigen::Array4d origin = lanesOf(header.record.origin).cast<double>();
    const double scale = header.record.scale;
    const double inverse = 1 / scale;
    std::vector<double> overhangs(below.size());
    for (std::size_t node = 0; node < below.size(); ++node) {
        const PackedBox raw = header.packedNode(node);
        if (below[node].isEmpty()) {
            continue;
        }
        if (raw[3] == INT16_MIN && raw[7] == 0) {
            const Eigen::Array4d centre = Eigen::Array4d(raw[0], raw[1], raw[2], 0) - origin;
            const Eigen::Array4d reach = (below[node].high.cast<double>() * scale - centre)
                                             .max(centre - below[node].low.cast<double>() * scale);
            overhangs[node] = (reach - Eigen::Array4d(raw[4], raw[5], raw[6], 0)).maxCoeff() * inverse;
        } else {
            const TurnedBox box = header.nodeBox(node);
            overhangs[node] = overhangOfSpread(spreadInBox(header, node, box), box);
        }
    }
    return overhangs;
}

double overhangOf(const TriColl& header, std::size_t node) {
    if (!header.hasNodeSpace()) {
        return 0;
    }
    const TurnedBox box = header.nodeBox(node);
    const double overhang = overhangOfSpread(spreadInBox(header, node, box), box);
    return overhang > nodeMargin ? overhang : 0;
}

float tightnessOf(const TriColl& header, std::size_t node) {
    if (!header.hasNodeSpace()) {
        return 0;
    }
    const TurnedBox box = header.nodeBox(node);
    const Eigen::AlignedBox3d spread = spreadInBox(header, node, box);
    if (spread.isEmpty() || box.extents.sum() <= 0 || overhangOfSpread(spread, box) > nodeMargin) {
        return 0;
    }
    return static_cast<float>(std::min(spread.sizes().sum() / (2 * box.extents.sum()), 1.0));
}

bool nodesEnclose(const TriColl& header, double tolerance) {
    if (header.nodeCount() != NodeTree(header.triangleCount()).size() ||
        (header.nodeCount() > 0 && !header.hasNodeSpace())) {
        return false;
    }
    return std::ranges::all_of(nodeOverhangs(header), [&](double overhang) { return overhang <= tolerance; });
}

bool fitNodesInOwnSpace(TriColl& header) {
    const NodeTree tree(header.triangleCount());
    if (tree.size() > 0 && !header.hasNodeSpace()) {
        return false;
    }
    const auto stored = [&](const Eigen::Array4f& point) -> Vector3d {
        return point.head<3>().matrix().cast<double>() * header.record.scale +
               header.record.origin.cast<double>();
    };
    Bytes nodes;
    nodes.reserve(tree.size() * packedBoxSize);
    for (const LaneBox& below : boundsBelow(header, tree)) {
        const auto box = below.isEmpty() ? packBox(Vector3d::Zero(), Vector3d::Zero(), 0)
                                         : packBox(stored(below.low), stored(below.high), 0);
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
        Box bounds = header.bounds();
        bounds = bounds.isEmpty() ? Box(Vector3::Zero()) : bounds;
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

std::vector<std::size_t> treeOrder(std::span<const Vector3> middles) {
    return TreeSorter(middles).order();
}

void orderForTree(TriColl& header) {
    std::vector<Vector3> middles(header.triangleCount(), Vector3::Zero());
    header.forSoundTriangles([&](std::size_t triangle, const Triangle& corners) {
        middles[triangle] = boundsOf(corners).center();
    });
    Bytes words;
    for (const std::size_t triangle : treeOrder(middles)) {
        append<std::uint32_t>(words, header.word(triangle).bits);
    }
    header.triangles = SharedBytes(std::move(words));
}

} // namespace trestle::titanfall
