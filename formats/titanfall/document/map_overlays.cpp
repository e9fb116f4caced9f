#include "formats/titanfall/document/map_document.h"
#include "formats/titanfall/document/overlay_shapes.h"

namespace trestle::titanfall {
namespace {

Overlay headerOverlay(const MapState& state, std::uint32_t key, std::optional<int> depth) {
    Overlay overlay;
    for (std::size_t node = 0; node < state.header(key).data.nodeCount(); ++node) {
        if (!depth || *depth == NodeTree::depth(node)) {
            addNodeBox(overlay, state.header(key).data, node, state.placementOf(key));
        }
    }
    return overlay;
}

Overlay nodeOverlay(const TriColl& data, std::size_t node, const Affine& placement) {
    Overlay overlay;
    addNodeBox(overlay, data, node, placement);
    data.tree().forTrianglesBelow(node, [&](std::size_t triangle) {
        if (const std::optional<Triangle> corners = data.corners(triangle)) {
            addLitFace(overlay, placed(placement, *corners), litColor);
        }
    });
    return overlay;
}

Overlay triangleOverlay(const MapDocument& map, Handle triangle) {
    constexpr Color ownBevel{90, 220, 255};
    constexpr Color foreignBevel{255, 110, 220};
    const MapState& state = map.state();
    const TriColl& data = map.data(triangle);
    Overlay overlay;
    for (auto node = data.tree().leafOf(triangle.part); node; node = NodeTree::parent(*node)) {
        addNodeBox(overlay, data, *node, state.placementOf(triangle.key));
    }
    const std::optional<Triangle> corners = data.corners(triangle.part);
    if (!corners) {
        return overlay;
    }
    const Triangle face = placed(state.placementOf(triangle.key), *corners);
    addLitFace(overlay, face, litColor);
    const std::shared_ptr<const Collision> collision = map.collision();
    const std::uint32_t own = state.numberOf(triangle.key);
    for (const Bevel& bevel : collision->bevels(own).list(triangle.part)) {
        if (const std::optional<Triangle> named = collision->corners(bevel)) {
            const Triangle other = placed(state.placementOf(state.keyOf(bevel.header)), *named);
            const Color color = bevel.header == own ? ownBevel : foreignBevel;
            overlay.addOutline(other, color);
            overlay.lines.push_back({middleOf(face), middleOf(other), color});
        }
    }
    return overlay;
}

} // namespace

Overlay MapDocument::overlay(Handle object, const OverlayOptions& options) const {
    switch (object.kind) {
    case kind::tricoll:
        return headerOverlay(state_, object.key, options.depth);
    case kind::node:
        return nodeOverlay(data(object), object.part, state_.placementOf(object.key));
    case kind::triangle:
        return triangleOverlay(*this, object);
    case kind::vertex: {
        Overlay cross;
        if (const Vector3 position = data(object).vertex(object.part); isUsable(position)) {
            cross.addCross(state_.placementOf(object.key) * position, 8, litColor);
        }
        return cross;
    }
    default:
        return {};
    }
}

} // namespace trestle::titanfall
