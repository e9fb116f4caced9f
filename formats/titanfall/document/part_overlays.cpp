#include "formats/titanfall/document/part_overlays.h"

#include "core/base/color_set.h"
#include "core/base/text.h"
#include "core/document/object_id.h"
#include "formats/titanfall/derive/bevel_rule.h"
#include "formats/titanfall/document/overlay_shapes.h"
#include "formats/titanfall/document/tree_painter.h"

namespace trestle::titanfall {
namespace {

using Swatch = LegendEntry::Swatch;

Overlay overlayOfPart(const MapDocument& map, Handle part) {
    return {.legend = {{{}, idOf(map, part), Swatch::None}}, .greysScene = true};
}

void addFaultLabel(Overlay& overlay, const Vector3& point, const std::string& text, const char* meaning) {
    overlay.labels.push_back({point, text, faultColor});
    overlay.explain({faultColor, meaning, Swatch::Line});
}

/// A square of the neighbour's plane, where that touches `face`, and a line to the side that it cuts off.
void addBevelPlane(Overlay& overlay, const Triangle& face, const Triangle& neighbour, Color color) {
    const Vector3 normal = frontNormal(neighbour).cast<float>();
    if (normal.isZero()) {
        return;
    }
    const float reach = boundsOf(face).sizes().norm() / 5;
    const Vector3 centre = closestPoint(neighbour, middleOf(face));
    const Vector3 along = reach * (neighbour[1] - neighbour[0]).normalized();
    const Vector3 across = normal.cross(along);
    const std::array<Vector3, 4> corners{centre - along - across, centre + along - across,
                                         centre + along + across, centre - along + across};
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        overlay.lines.push_back({corners.at(corner), corners.at((corner + 1) % 4), color});
    }
    overlay.faces.push_back({{corners[0], corners[1], corners[2]}, withAlpha(color, 30)});
    overlay.faces.push_back({{corners[0], corners[2], corners[3]}, withAlpha(color, 30)});
    overlay.strokes.push_back({centre, centre + reach / 2 * normal, color});
}

void addBevels(Overlay& overlay, const MapDocument& map, Handle triangle, const Triangle& face) {
    // More planes than this hide the triangle, and a damaged list can have thousands.
    constexpr std::size_t planeLimit = 16;
    const MapState& state = map.state();
    const std::shared_ptr<const Collision> collision = map.collision();
    const std::uint32_t own = state.numberOf(triangle.key);
    std::size_t count = 0;
    bool namesMissing = false;
    bool cuts = false;
    const bool ends = collision->bevels(own).forBevels(triangle.part, [&](const Bevel& bevel) {
        const std::optional<Triangle> named = collision->corners(bevel);
        if (!named) {
            namesMissing = true;
            return;
        }
        const Triangle other = placed(state.placementOf(state.keyOf(bevel.header)), *named);
        const Color color = bevel.header == own ? hue::blue : hue::purple;
        overlay.faces.push_back({{other[0], other[2], other[1]}, withAlpha(color, 150)});
        overlay.addOutline(other, color);
        overlay.explain(
            {color, bevel.header == own ? "Bevel neighbour" : "Bevel neighbour in another header"});
        const Triangle stored = map.data(triangle).corners(triangle.part).value_or(face);
        const bool faulty = heightsAbove(named->front(), frontNormal(*named), stored).maxCoeff() > bevelReach;
        if (++count <= planeLimit || faulty) {
            addBevelPlane(overlay, face, other, faulty ? faultColor : hue::lilac);
        }
        cuts = cuts || faulty;
    });
    if (count > 0) {
        overlay.explain({hue::lilac,
                         count <= planeLimit
                             ? "Bevel plane, with its normal"
                             : fmt::format("Bevel plane ({} of {} are drawn)", planeLimit, count),
                         Swatch::Line});
    }
    if (cuts) {
        overlay.explain({faultColor, "A plane that cuts the triangle, so hulls sink in", Swatch::Line});
    }
    if (namesMissing || !ends) {
        addThickOutline(overlay, face, faultColor);
        addFaultLabel(overlay, face[0], "broken bevel",
                      ends ? "A bevel refers to a missing or broken triangle"
                           : "Its bevel list does not end");
    }
}

/// The overlay shows through the triangle, so the line points away from a viewer who is behind it.
void addFrontNormal(Overlay& overlay, const Triangle& face) {
    const Vector3 tip = middleOf(face) + boundsOf(face).sizes().norm() / 4 * frontNormal(face).cast<float>();
    overlay.strokes.push_back({middleOf(face), tip, hue::indigo});
    overlay.dots.push_back({tip, hue::indigo});
    overlay.explain({hue::indigo, "Points out of its front, the solid side", Swatch::Line});
}

Overlay selectedTriangleOverlay(const MapDocument& map, Handle triangle) {
    Overlay overlay;
    if (const std::optional<Triangle> corners = map.data(triangle).corners(triangle.part)) {
        addLitFace(overlay, placed(map.state().placementOf(triangle.key), *corners), litColor);
        overlay.explain({litColor, "Selected triangles"});
    }
    return overlay;
}

/// What is left of a triangle that has a missing or unusable corner.
void addBrokenTriangle(Overlay& overlay, const MapDocument& map, Handle triangle) {
    const TriColl& data = map.data(triangle);
    std::vector<Vector3> points;
    for (const std::uint32_t vertex : data.word(triangle.part).corners()) {
        if (vertex < data.vertexCount() && isUsable(data.vertex(vertex))) {
            points.emplace_back(map.state().placementOf(triangle.key) * data.vertex(vertex));
            overlay.dots.push_back({points.back(), faultColor});
        }
    }
    const std::string text = fmt::format("triangle {}: missing corner", triangle.part);
    if (!points.empty()) {
        overlay.strokes.push_back({points.front(), points.back(), faultColor});
        addFaultLabel(overlay, (points.front() + points.back()) / 2, text, "The corners that it has");
    } else if (const auto leaf = data.tree().leafOf(triangle.part); leaf && data.hasNodeSpace()) {
        const Vector3 centre = data.nodeBox(*leaf).centre.cast<float>();
        addFaultLabel(overlay, map.state().placementOf(triangle.key) * centre, text,
                      "It has no corners, and belongs in this box");
    }
}

} // namespace

Overlay headerOverlay(const MapDocument& map, Handle header, const OverlayOptions& options) {
    // Past this many boxes of one depth, thick lines run together.
    constexpr int deepestThick = 3;
    const TriColl& data = map.data(header);
    Overlay overlay{.greysScene = true};
    TreePainter painter(overlay, map, header);
    for (std::size_t triangle = 0; triangle < data.triangleCount(); ++triangle) {
        painter.markTriangle(triangle);
    }
    for (std::size_t node = 0; data.hasNodeSpace() && node < data.nodeCount(); ++node) {
        const int depth = NodeTree::depth(node);
        if (options.depth.value_or(depth) != depth) {
            continue;
        }
        const Color color = distinctColor(depth);
        const bool thick = depth == options.depth.value_or(0) && depth <= deepestThick;
        painter.addEdges(thick ? overlay.strokes : overlay.lines, node,
                         thick || options.depth ? color : withAlpha(color, 150));
        if (node == 0 || NodeTree::depth(node - 1) != depth) {
            overlay.explain({color, fmt::format("Node boxes at depth {}", depth), Swatch::Line});
        }
    }
    painter.addFaults();
    return overlay;
}

Overlay nodeOverlay(const MapDocument& map, Handle node, const OverlayOptions& /*options*/) {
    const TriColl& data = map.data(node);
    const NodeTree tree = data.tree();
    Overlay overlay = overlayOfPart(map, node);
    TreePainter painter(overlay, map, node);
    for (const std::size_t triangle : tree.ownTriangles(node.part)) {
        const Color color = distinctColor(triangle - tree.ownTriangles(node.part).first);
        painter.fillTriangle(triangle, color);
        overlay.explain({color, fmt::format("Triangle {}", triangle)});
    }
    for (const std::size_t child : tree.children(node.part)) {
        const Color color = distinctColor(child % 4);
        std::size_t count = 0;
        tree.forTrianglesBelow(child, [&](std::size_t triangle) {
            painter.fillTriangle(triangle, color);
            ++count;
        });
        overlay.explain({color, fmt::format("Node {}, {}", child, counted(count, "triangle"))});
    }
    // After all the triangles, which would otherwise cover the sides.
    for (const std::size_t child : tree.children(node.part)) {
        painter.addSolidBox(child, distinctColor(child % 4), 22);
        painter.addLabel(child, distinctColor(child % 4));
    }
    if (tree.isLeaf(node.part)) {
        painter.addSolidBox(node.part, hue::lilac, 22);
        painter.addLabel(node.part, hue::lilac);
    } else {
        painter.addEdges(overlay.lines, node.part, hue::lilac);
    }
    if (data.hasNodeSpace() && !painter.isTooSmall(node.part)) {
        overlay.explain({hue::lilac, fmt::format("The box of node {}", node.part), Swatch::Line});
    }
    painter.addFaults();
    return overlay;
}

Overlay triangleOverlay(const MapDocument& map, Handle triangle, const OverlayOptions& options) {
    if (options.partAlone) {
        return selectedTriangleOverlay(map, triangle);
    }
    const TriColl& data = map.data(triangle);
    Overlay overlay = overlayOfPart(map, triangle);
    TreePainter painter(overlay, map, triangle);
    const std::optional<Triangle> corners = data.corners(triangle.part);
    if (corners) {
        painter.fillTriangle(triangle.part, litColor);
        overlay.explain({litColor, "This triangle"});
        const Triangle face = placed(map.state().placementOf(triangle.key), *corners);
        addFrontNormal(overlay, face);
        addBevels(overlay, map, triangle, face);
    } else {
        addBrokenTriangle(overlay, map, triangle);
    }
    if (const std::optional<std::size_t> leaf = data.tree().leafOf(triangle.part);
        leaf && data.hasNodeSpace()) {
        const std::size_t strokes = overlay.strokes.size();
        painter.addEdges(overlay.strokes, *leaf, nodeBoxColor);
        if (overlay.strokes.size() > strokes) {
            overlay.explain({nodeBoxColor, fmt::format("Its leaf, node {}", *leaf), Swatch::Line});
        }
    }
    painter.addFaults();
    return overlay;
}

Overlay vertexOverlay(const MapDocument& map, Handle vertex, const OverlayOptions& /*options*/) {
    Overlay cross;
    if (const Vector3 position = map.data(vertex).vertex(vertex.part); isUsable(position)) {
        cross.addCross(map.state().placementOf(vertex.key) * position, 8, litColor);
        cross.explain({litColor, "This vertex", Swatch::Line});
    }
    return cross;
}

} // namespace trestle::titanfall
