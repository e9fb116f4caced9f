#include "formats/titanfall/document/tree_painter.h"

#include "core/base/color_set.h"
#include "core/base/text.h"
#include "formats/titanfall/derive/node_fit.h"

namespace trestle::titanfall {
namespace {

/// Takes off a convex polygon what lies where `heightOf` is positive, and returns that.
template <typename Height>
std::vector<Vector3> cutOffPolygon(std::vector<Vector3>& polygon, Height&& heightOf) {
    std::vector<Vector3> below;
    std::vector<Vector3> above;
    for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
        const Vector3& from = polygon[corner];
        const Vector3& to = polygon[(corner + 1) % polygon.size()];
        const double start = heightOf(from);
        const double end = heightOf(to);
        (start > 0 ? above : below).push_back(from);
        if ((start > 0) != (end > 0)) {
            const Vector3 crossing = from + static_cast<float>(start / (start - end)) * (to - from);
            above.push_back(crossing);
            below.push_back(crossing);
        }
    }
    polygon = std::move(below);
    return above;
}

float areaOfPolygon(const std::vector<Vector3>& polygon) {
    float area = 0;
    for (std::size_t corner = 2; corner < polygon.size(); ++corner) {
        area += areaNormalOf({polygon[0], polygon[corner - 1], polygon[corner]}).norm() / 2;
    }
    return area;
}

Vector3 middleOfPolygon(const std::vector<Vector3>& polygon) {
    Vector3 sum = Vector3::Zero();
    for (const Vector3& corner : polygon) {
        sum += corner;
    }
    return sum / static_cast<float>(polygon.size());
}

} // namespace

TreePainter::TreePainter(Overlay& overlay, const MapDocument& map, Handle header)
    : overlay_(overlay), data_(map.data(header)), placement_(map.state().placementOf(header.key)),
      overhangs_(data_.hasNodeSpace() ? nodeOverhangs(data_) : std::vector<double>()) {}

bool TreePainter::isTooSmall(std::size_t node) const {
    return node < overhangs_.size() && overhangs_[node] > nodeMargin;
}

void TreePainter::fillTriangle(std::size_t triangle, Color color) {
    if (const std::optional<Triangle> corners = data_.corners(triangle)) {
        addPolygon(cutToBoxes(triangle, *corners), color);
        overlay_.addOutline(placed(placement_, *corners), {20, 20, 30, 150});
    }
}

void TreePainter::markTriangle(std::size_t triangle) {
    if (const std::optional<Triangle> corners = data_.corners(triangle)) {
        cutToBoxes(triangle, *corners);
    }
}

void TreePainter::addSolidBox(std::size_t node, Color color, std::uint8_t sideAlpha) {
    if (node < overhangs_.size() && !faultyNodes_.contains(node)) {
        const TurnedBox box = data_.nodeBox(node);
        overlay_.addSolidBox(box.ownBox(), placement_ * box.placement(), color, sideAlpha);
    }
}

void TreePainter::addEdges(std::vector<Line>& lines, std::size_t node, Color color) const {
    if (node < overhangs_.size() && !faultyNodes_.contains(node)) {
        const TurnedBox box = data_.nodeBox(node);
        Overlay edges;
        edges.addBox(box.ownBox(), placement_ * box.placement(), color);
        lines.insert(lines.end(), edges.lines.begin(), edges.lines.end());
    }
}

void TreePainter::addLabel(std::size_t node, Color color) {
    if (node < overhangs_.size() && !faultyNodes_.contains(node)) {
        overlay_.labels.push_back({topOf(node), fmt::format("node {}", node), color});
    }
}

void TreePainter::addFaults() {
    // More labels than this would cover what they name.
    constexpr std::size_t labelLimit = 4;
    if (faultyNodes_.empty()) {
        return;
    }
    for (std::size_t count = 0; const std::size_t node : faultyNodes_) {
        const TurnedBox box = data_.nodeBox(node);
        const Affine placement = placement_ * box.placement();
        // Red edges would be lost against what lies outside the box.
        Overlay edges;
        edges.addBox(box.ownBox(), placement, hue::white);
        overlay_.strokes.insert(overlay_.strokes.end(), edges.lines.begin(), edges.lines.end());
        if (++count <= labelLimit) {
            overlay_.labels.push_back({topOf(node),
                                       fmt::format("node {}: too small by {:.4g}", node, overhangs_[node]),
                                       faultColor});
        }
    }
    for (std::size_t place = 0; place < std::min(faultyTriangles_.size(), labelLimit); ++place) {
        const auto& [triangle, point] = faultyTriangles_[place];
        overlay_.labels.push_back({point, fmt::format("triangle {}: hole", triangle), faultColor});
    }
    overlay_.explain({hue::white,
                      faultyNodes_.size() == 1
                          ? fmt::format("The box of node {} is too small", *faultyNodes_.begin())
                          : fmt::format("{} boxes are too small", faultyNodes_.size()),
                      LegendEntry::Swatch::Line});
    overlay_.explain({faultColor, fmt::format("Outside the box, players fall through ({})",
                                              counted(faultyTriangles_.size(), "triangle"))});
}

TreePainter::Polygon TreePainter::cutToBoxes(std::size_t triangle, const Triangle& corners) {
    Polygon inside(corners.begin(), corners.end());
    Polygon largest;
    for (auto node = data_.tree().leafOf(triangle); node; node = NodeTree::parent(*node)) {
        if (!isTooSmall(*node)) {
            continue;
        }
        const TurnedBox box = data_.nodeBox(*node);
        if (std::ranges::any_of(
                corners, [&](const Vector3& corner) { return box.distanceOutside(corner) > nodeMargin; })) {
            faultyNodes_.insert(*node);
        }
        for (int side = 0; side < 6; ++side) {
            Polygon outside = cutOffPolygon(inside, [&](const Vector3& point) {
                const double along = box.alongAxes(point.cast<double>() - box.centre)[side / 2];
                return (side % 2 == 0 ? along : -along) - box.extents[side / 2] - nodeMargin;
            });
            addPolygon(outside, faultColor);
            if (largest.empty() || areaOfPolygon(outside) > areaOfPolygon(largest)) {
                largest = std::move(outside);
            }
        }
    }
    if (!largest.empty()) {
        faultyTriangles_.emplace_back(triangle, placement_ * middleOfPolygon(largest));
    }
    return inside;
}

void TreePainter::addPolygon(const Polygon& polygon, Color color) {
    for (std::size_t corner = 2; corner < polygon.size(); ++corner) {
        overlay_.faces.push_back({placed(placement_, {polygon[0], polygon[corner], polygon[corner - 1]}),
                                  withAlpha(color, fillAlpha)});
    }
}

Vector3 TreePainter::topOf(std::size_t node) const {
    const TurnedBox box = data_.nodeBox(node);
    return placement_ * Vector3((box.centre + box.extents.z() * Vector3d::UnitZ()).cast<float>());
}

} // namespace trestle::titanfall
