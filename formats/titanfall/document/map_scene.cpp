#include "core/scene/node_slots.h"
#include "formats/titanfall/document/map_document.h"
#include "formats/titanfall/document/scene_nodes.h"

namespace trestle::titanfall {
namespace {

/// Whether a header makes the grid larger than the opened map's.
bool outgrowsGrid(const MapState& state, std::size_t key) {
    const GridLayout& layout = state.opened().collision->grid.layout;
    const Box bounds = key < state.headers().size() ? state.boundsOf(key) : Box();
    if (!layout.isUsable() || bounds.isEmpty() || state.header(key).filing.model) {
        return false;
    }
    const CellRange cells = layout.cellsNear(bounds);
    return !layout.cellAt(cells.min().x(), cells.min().y()) ||
           !layout.cellAt(cells.max().x(), cells.max().y());
}

/// The layout that compile() will arrive at, without its cost.
GridLayout layoutAfterEdits(const MapState& state) {
    GridLayout layout = state.opened().collision->grid.layout;
    for (const std::size_t key : state.editedKeys()) {
        if (outgrowsGrid(state, key)) {
            try {
                layout = layout.covering(state.boundsOf(key));
            } catch (const Error&) {
                // The checks report it.
                break;
            }
        }
    }
    return layout;
}

/// The grid has no height of its own, so it is drawn level with the top of most of the collision.
float gridHeight(const OpenedMap& map) {
    std::vector<float> tops;
    for (const GeoSet& set : map.collision->grid.geoSets) {
        tops.push_back(static_cast<float>(set.primitive.box[2] + set.primitive.box[6]));
    }
    const auto middle = tops.begin() + std::ssize(tops) / 2;
    std::ranges::nth_element(tops, middle);
    return tops.empty() ? 0 : *middle;
}

} // namespace

void MapDocument::updateLevelNodes(Scene& scene, const Document* shown) const {
    const auto* before = static_cast<const MapDocument*>(shown);
    const auto resizesGrid = [&](std::size_t key) {
        return outgrowsGrid(state_, key) || outgrowsGrid(before->state_, key);
    };
    if (before == nullptr) {
        scene = {.upAxis = 2,
                 .gridStep = 32,
                 .layers = mapLayers(),
                 .nodes = levelNodesOf(opened()),
                 .hasFarScenery = true,
                 .spawns = spawnsOf(opened())};
    } else if (std::ranges::none_of(state_.headers().differences(before->state_.headers()), resizesGrid) ||
               layoutAfterEdits(state_) == layoutAfterEdits(before->state_)) {
        return;
    }
    slotOf(scene, kind::lump, lump::grid) = gridNode(layoutAfterEdits(state_), gridHeight(opened()));
}

} // namespace trestle::titanfall
