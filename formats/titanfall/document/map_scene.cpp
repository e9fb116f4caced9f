#include "core/scene/node_slots.h"
#include "formats/titanfall/document/entity_nodes.h"
#include "formats/titanfall/document/map_document.h"
#include "formats/titanfall/document/scene_nodes.h"

namespace trestle::titanfall {
namespace {

/// Of a header that the world's cells list; otherwise empty.
Box filedBoundsOfHeader(const MapState& state, std::size_t key) {
    return key < state.headers().size() && !state.header(key).filing.model ? state.boundsOf(key) : Box();
}

Box filedBoundsOfBrush(const MapState& state, std::size_t key) {
    const MapBrush* brush = state.brushes().exists(key) ? &state.brushes()[key] : nullptr;
    return brush != nullptr && brush->filing.contents && !brush->filing.model ? brush->stored.bounds()
                                                                              : Box();
}

/// The bounds, in `state`, of the shapes that differ in `other`.
std::vector<Box> boundsOfChangedShapes(const MapState& state, const MapState& other) {
    std::vector<Box> bounds;
    for (const std::size_t key : state.headers().differences(other.headers())) {
        bounds.push_back(filedBoundsOfHeader(state, key));
    }
    for (const std::size_t key : state.brushes().differences(other.brushes())) {
        bounds.push_back(filedBoundsOfBrush(state, key));
    }
    return bounds;
}

/// Whether a shape makes the grid larger than the opened map's.
bool outgrowsGrid(const OpenedMap& map, const Box& bounds) {
    const GridLayout& layout = map.collision->grid.layout;
    if (!layout.isUsable() || bounds.isEmpty()) {
        return false;
    }
    const CellRange cells = layout.cellsNear(bounds);
    return !layout.cellAt(cells.min().x(), cells.min().y()) ||
           !layout.cellAt(cells.max().x(), cells.max().y());
}

/// The layout that compile() will arrive at, without its cost.
GridLayout layoutAfterEdits(const MapState& state) {
    GridLayout layout = state.opened().collision->grid.layout;
    for (const Box& bounds : boundsOfChangedShapes(state, MapState(state.sharedOpened()))) {
        if (outgrowsGrid(state.opened(), bounds)) {
            try {
                layout = layout.covering(bounds);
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

bool linksMayDiffer(const EntityTable& now, const EntityTable& before) {
    const std::vector<std::size_t> changed = now.differences(before);
    return &now.links() != &before.links() ||
           std::ranges::any_of(now.links(), [&](const EntityTable::Link& link) {
               return std::ranges::binary_search(changed, link.from) ||
                      std::ranges::binary_search(changed, link.to.value_or(link.from));
           });
}

/// Puts the shapes of brush models where their entities now are.
void followModelEntities(Scene& scene, const MapDocument& map) {
    for (Node& node : scene.nodes) {
        const bool moves = node.object.kind == kind::mesh || node.object.kind == kind::brush ||
                           node.object.kind == kind::tricoll;
        if (moves && map.contains(node.object)) {
            const Value model = map.kinds()[node.object.kind].property("model").get(map, node.object);
            node.transform =
                map.state().placementOfModel(static_cast<std::uint32_t>(model.number().value_or(0)));
        }
    }
}

} // namespace

void MapDocument::updateLevelNodes(Scene& scene, const Document* shown) const {
    const auto* before = static_cast<const MapDocument*>(shown);
    const auto resizesGrid = [&](const MapState& state, const MapState& other) {
        return std::ranges::any_of(boundsOfChangedShapes(state, other),
                                   [&](const Box& bounds) { return outgrowsGrid(opened(), bounds); });
    };
    if (before == nullptr) {
        scene = {.upAxis = 2,
                 .gridStep = 32,
                 .layers = mapLayers(),
                 .nodes = levelNodesOf(opened()),
                 .hasFarScenery = true,
                 .spawns = spawnsOf(opened())};
        // Their kind gives these as they are now.
        std::erase_if(scene.nodes, [](const Node& node) { return node.object.kind == kind::brush; });
    }
    const EntityTable& shownEntities = before != nullptr ? before->state_.entities : opened().entityTable;
    if (&state_.entities.modelPlacements() != &shownEntities.modelPlacements()) {
        followModelEntities(scene, *this);
    }
    if (before == nullptr || linksMayDiffer(state_.entities, shownEntities)) {
        slotOf(scene, kind::lump, lump::entities) = linksNode(state_.entities);
    }
    if (before == nullptr || ((resizesGrid(state_, before->state_) || resizesGrid(before->state_, state_)) &&
                              layoutAfterEdits(state_) != layoutAfterEdits(before->state_))) {
        slotOf(scene, kind::lump, lump::grid) = gridNode(layoutAfterEdits(state_), gridHeight(opened()));
    }
}

} // namespace trestle::titanfall
