#include "formats/titanfall/derive/compile.h"

#include "core/base/detail/work_scope.h"
#include "formats/titanfall/derive/bevel_update.h"
#include "formats/titanfall/derive/brush_changes.h"
#include "formats/titanfall/derive/physics_update.h"
#include "formats/titanfall/derive/refile.h"
#include "formats/titanfall/derive/vertex_runs.h"

namespace trestle::titanfall {
namespace {

void trimPartRecords(Lumps& lumps) {
    for (std::size_t index = 0; index < lump::count; ++index) {
        lumps.bytes.at(index) = lumps[index].part(0, lumps.count(index) * recordSize(index));
    }
}

/// As far as the last that a header uses, so that deleting the header takes its material away too.
void addNewTextures(Lumps& lumps, const MapState& state) {
    std::size_t needed = 0;
    for (const std::size_t key : state.editedKeys()) {
        if (const Header& header = state.header(key); header.exists) {
            needed = std::max<std::size_t>(needed, header.data.record.texture + 1);
        }
    }
    for (std::size_t number = lumps.count(lump::textures); number < std::min(needed, state.textures().size());
         ++number) {
        appendTexture(lumps, state.textures()[number]);
    }
}

bool isFiledAnew(const MapState& state, const Changes& changes, std::uint32_t key) {
    const Header& header = state.header(key);
    return changes.reshaped[key] || header.needsFiling || header.filing != state.opened().headers[key].filing;
}

std::vector<NewShape> shapesToFile(const MapState& state, const Changes& changes) {
    std::vector<NewShape> shapes;
    for (std::size_t number = 0; number < changes.keys.size(); ++number) {
        const std::uint32_t key = changes.keys[number];
        const Filing& filing = state.header(key).filing;
        if (const Box bounds = isFiledAnew(state, changes, key) ? state.boundsOf(key) : Box();
            !bounds.isEmpty() && filing.contents) {
            shapes.push_back({.index = static_cast<std::uint16_t>(number),
                              .contents = *filing.contents,
                              .bounds = bounds,
                              .model = filing.model});
        }
    }
    return shapes;
}

/// The brushes are written with it, since it refers to their planes.
void updateGrid(Lumps& lumps, const MapState& state, const Changes& changes, const BrushChanges& brushes) {
    const OpenedMap& map = state.opened();
    const Grid& old = map.collision->grid;
    const bool headersChange =
        changes.anyReshaped || std::ranges::any_of(changes.keys, [&](std::uint32_t key) {
            return isFiledAnew(state, changes, key);
        });
    if (!headersChange && !brushes.any() &&
        !((state.mends.grid || state.mends.lumpSizes) && old.fault.empty())) {
        return;
    }
    map.requireSoundGrid();
    const auto carry = [&](const Primitive& shape) -> std::optional<std::uint16_t> {
        if (shape.kind == Primitive::Kind::Brush && brushes.any()) {
            return brushes.carried(shape);
        }
        if (shape.kind != Primitive::Kind::TriColl) {
            return state.mends.grid && !map.hasShape(shape) ? std::nullopt : std::optional(shape.index);
        }
        return map.hasShape(shape) && !isFiledAnew(state, changes, shape.index)
                   ? changes.newNumbers[shape.index]
                   : std::nullopt;
    };
    const std::size_t modelCells = std::max(
        lumps.count(lump::models), state.mends.grid ? 0 : old.cells.size() - old.layout.worldCells());
    std::vector<NewShape> shapes = shapesToFile(state, changes);
    std::ranges::copy(brushes.shapesToFile(), std::back_inserter(shapes));
    Grid grid = refiled(old, modelCells, carry, shapes);
    grid.firstBrushPlane = brushes.write(lumps, grid.firstBrushPlane);
    const std::set<std::uint16_t> dissolved =
        state.mends.grid ? inconsistentGroups(grid) : std::set<std::uint16_t>();
    for (GeoSet& set : grid.geoSets) {
        set.straddleGroup = dissolved.contains(set.straddleGroup) ? 0 : set.straddleGroup;
    }
    writeGrid(lumps, grid);
}

} // namespace

std::shared_ptr<const Collision> compile(const MapState& state) {
    const bool unedited =
        state.mends == Mends() && state.editedKeys().empty() && state.editedBrushKeys().empty();
    return unedited ? state.opened().collision : compileFor(state, state.opened().lumps().version);
}

std::shared_ptr<const Collision> compileFor(const MapState& state, std::uint32_t version) {
    const Changes changes(state);
    Lumps lumps = state.opened().lumps();
    if (state.mends.lumpSizes) {
        trimPartRecords(lumps);
    }
    const bool convertsBevels = state.mends.bevelWidth || version != lumps.version;
    TriCollTable table{convertsBevels ? bevelWidthOf(version) : state.opened().collision->table.bevelWidth};
    for (const std::uint32_t key : changes.keys) {
        table.headers.push_back(state.header(key).data);
    }
    std::string refusal = updateBevels(table, state, changes);
    cancellationPoint();
    placeVertices(lumps, table, state, changes);
    addNewTextures(lumps, state);
    writeTriColl(lumps, std::move(table), state.mends.lumpSizes);
    cancellationPoint();
    const BrushChanges brushes(state);
    try {
        updateGrid(lumps, state, changes, brushes);
    } catch (const Error& error) {
        refusal = error.what();
    }
    std::vector<std::string> notes =
        version == titanfall1Version ? updatePhysics(lumps, state, changes) : std::vector<std::string>();
    if (version == titanfall1Version && brushes.any() && !lumps[lump::physicsModels].empty()) {
        notes.push_back(
            fmt::format("the hulls in {} were not rebuilt, so physics objects may hit the old brushes",
                        lumpTitle(lump::physicsModels)));
    }
    cancellationPoint();
    lumps.version = version;
    const auto collision = std::make_shared<Collision>(std::move(lumps));
    collision->refusal = std::move(refusal);
    collision->notes = std::move(notes);
    return collision;
}

} // namespace trestle::titanfall
