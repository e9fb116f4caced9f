#include "core/base/parallel.h"
#include "core/base/text.h"
#include "formats/titanfall/document/map_document.h"
#include "formats/titanfall/document/scene_nodes.h"

#include <atomic>

namespace trestle::titanfall {
namespace {

Record collisionCounts(const Collision& collision) {
    std::atomic<std::size_t> values = 0;
    std::atomic<std::size_t> references = 0;
    std::atomic<std::size_t> chains = 0;
    parallelFor(collision.table.headers.size(), [&](std::size_t number) {
        const TriColl& header = collision.table.headers[number];
        const BevelReader bevels = collision.bevels(number);
        std::size_t ownReferences = 0;
        std::size_t ownChains = 0;
        for (std::size_t triangle = 0; triangle < header.triangleCount(); ++triangle) {
            ownChains += header.word(triangle).bevelCount() == TriangleWord::chain ? 1 : 0;
            bevels.forSegments(triangle,
                               [&](const BevelReader::Segment& segment) { ownReferences += segment.count; });
        }
        values += header.record.bevelValueCount;
        references += ownReferences;
        chains += ownChains;
    });
    const Lumps& lumps = collision.lumps;
    return {{"tricoll", lumps.count(lump::headers)},
            {"headers", lumps.count(lump::headers)},
            {"tricoll_headers", lumps.count(lump::headers)},
            {"triangles", lumps.count(lump::triangles)},
            {"tricoll_triangles", lumps.count(lump::triangles)},
            {"vertices", lumps.count(lump::vertices)},
            {"nodes", lumps.count(lump::nodes)},
            {"bevel_values", values.load()},
            {"bevel_words", lumps.count(lump::bevelWords)},
            {"bevel_references", references.load()},
            {"chained_lists", chains.load()},
            {"grid_cells", lumps.count(lump::cells)},
            {"geo_sets", lumps.count(lump::geoSets)}};
}

Record worldCounts(const MapState& state, const Lumps& lumps) {
    const OpenedMap& map = state.opened();
    const auto isCut = [&](std::uint32_t key) { return state.brushes()[key].stored.shape.cuttingPlanes > 0; };
    std::size_t drawn = 0;
    std::size_t inWorld = 0;
    for (const MeshRecord& mesh : map.meshes) {
        drawn += mesh.triangles;
        inWorld += mesh.model == 0 ? mesh.triangles : 0;
    }
    return {{"models", lumps.count(lump::models)},
            {"meshes", map.meshes.size()},
            {"render_triangles", drawn},
            {"world_render_triangles", inWorld},
            {"lit_flat_vertices", lumps.count(lump::litFlatVertices)},
            {"material_sorts", lumps.count(lump::materialSorts)},
            {"textures", lumps.count(lump::textures)},
            {"planes", lumps.count(lump::planes)},
            {"brushes", state.brushes().count()},
            {"brushes_with_cutting_planes", std::ranges::count_if(state.brushes().existingRows(), isCut)},
            {"props", map.props.props.size()},
            {"static_props", map.props.props.size()},
            {"entities", state.entities.count()}};
}

Value gridDetails(const Grid& grid) {
    const GridLayout& layout = grid.layout;
    if (!layout.isUsable()) {
        return {};
    }
    return Record{{"cell_size", layout.cellSize},
                  {"offset", List{layout.firstColumn, layout.firstRow}},
                  {"count", List{layout.columns, layout.rows}},
                  {"straddle_groups", grid.straddleGroups},
                  {"first_brush_plane", grid.firstBrushPlane}};
}

Record mapDetails(const MapState& state, const Collision& collision) {
    const OpenedMap& map = state.opened();
    const Grid& grid = collision.grid;
    List textures;
    for (const Texture& texture : readTextures(collision.lumps)) {
        textures.emplace_back(texture.name);
    }
    List partitions;
    for (const std::string& word : readPartitionList(map.lumps()[lump::entityPartitions].view())) {
        partitions.emplace_back(printable(word));
    }
    std::map<std::string, std::size_t> entitiesByFile;
    for (const std::uint32_t key : state.entities.existingRows()) {
        ++entitiesByFile[state.entities.partitions()[state.entities[key].partition].name];
    }
    Record entities;
    for (const auto& [partition, count] : entitiesByFile) {
        entities.push_back({partition, count});
    }
    return {{"version", map.files.directory.version},
            {"revision", map.files.directory.revision},
            {"textures", textures},
            {"grid", gridDetails(grid)},
            {"contents", List(grid.contents.begin(), grid.contents.end())},
            {"entity_partitions", partitions},
            {"entities", entities}};
}

std::map<std::string, Box> boundsByLayer(const MapState& state) {
    std::map<std::string, Box> bounds;
    for (const Node& node : fixedNodesOf(state.opened())) {
        if (const Layer& shownIn = mapLayers()[node.layer]; !shownIn.aid && node.layer != layer::brushes) {
            bounds[shownIn.partOf.empty() ? shownIn.name : shownIn.partOf].extend(node.bounds());
        }
    }
    for (const std::uint32_t key : state.brushes().existingRows()) {
        bounds["brushes"].extend(editedBrushNode(state, key).bounds());
    }
    for (const std::uint32_t key : state.keys()) {
        bounds["tricoll"].extend(transformed(state.boundsOf(key), state.placementOf(key)));
    }
    return bounds;
}

} // namespace

Record MapDocument::counts() const {
    const std::shared_ptr<const Collision> current = collision();
    Record all = collisionCounts(*current);
    std::ranges::move(worldCounts(state_, current->lumps), std::back_inserter(all));
    return all;
}

Summary MapDocument::summary() const {
    const std::shared_ptr<const Collision> current = collision();
    const bool first = opened().files.directory.version == titanfall1Version;
    Summary summary{.format = first ? "titanfall-map" : "titanfall2-map",
                    .title = fmt::format("{} map {}", first ? "Titanfall" : "Titanfall 2",
                                         printable(toText(opened().files.path.stem()))),
                    .counts = counts(),
                    .details = mapDetails(state_, *current),
                    .game = "titanfall"};
    Record layers;
    for (const auto& [name, bounds] : boundsByLayer(state_)) {
        if (!bounds.isEmpty()) {
            summary.bounds.extend(bounds);
            layers.push_back({name, Record{{"min", bounds.min()}, {"max", bounds.max()}}});
        }
    }
    summary.details.push_back({"layer_bounds", layers});
    return summary;
}

} // namespace trestle::titanfall
