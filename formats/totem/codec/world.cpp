#include "formats/totem/codec/world.h"

namespace trestle::totem {
namespace {

void worldListFields(auto& io, auto& world) {
    io(world.flags);
    for (auto& list : world.lists) {
        io.array(list, 4, "a list of nodes");
    }
    io(world.root);
}

void nodeGridFields(auto& io, auto& grid) {
    io(grid.origin, grid.unknown, grid.inverseSize, grid.columns, grid.rows, grid.firstFree, grid.freeCount);
}

void readNodeGrid(Reader& in, NodeGrid& grid) {
    nodeGridFields(in, grid);
    const std::int64_t cells = std::int64_t{grid.columns} * grid.rows;
    if (grid.columns < 0 || grid.rows < 0 || cells > in.left() / 4 || !grid.origin.allFinite() ||
        !grid.inverseSize.allFinite()) {
        in.refuse(
            fmt::format("a grid of {} by {} cells does not fit, or has no place", grid.columns, grid.rows));
    }
    grid.cells.resize(cells);
    for (std::int32_t& first : grid.cells) {
        in(first);
    }
    in.array(grid.entries, 20, "a grid's entries");
    const auto isEntry = [&](std::int32_t entry) { return entry >= -1 && entry < std::ssize(grid.entries); };
    const auto isValid = [&](const NodeGrid::Entry& entry) {
        return isEntry(entry.chain) && (entry.cell == -1 || (entry.cell >= 0 && entry.cell < cells &&
                                                             isEntry(entry.next) && isEntry(entry.previous)));
    };
    if (!isEntry(grid.firstFree) || grid.freeCount < 0 || grid.freeCount > std::ssize(grid.entries) ||
        !std::ranges::all_of(grid.cells, isEntry) || !std::ranges::all_of(grid.entries, isValid)) {
        in.refuse("a grid has an index that is out of range");
    }
}

} // namespace

World readWorld(ByteView payload, std::endian order) {
    Reader in(payload, "WORLD", order);
    World world;
    worldListFields(in, world);
    for (NodeGrid* grid : {&world.display, &world.omniLights, &world.collision}) {
        readNodeGrid(in, *grid);
    }
    append(world.rest, in.take(in.left(), "the rest"));
    return world;
}

Bytes writeWorld(const World& world, std::endian order) {
    Writer out(order);
    worldListFields(out, world);
    for (const NodeGrid* grid : {&world.display, &world.omniLights, &world.collision}) {
        nodeGridFields(out, *grid);
        for (const std::int32_t first : grid->cells) {
            out(first);
        }
        out.array(grid->entries);
    }
    out.raw(world.rest);
    return out.finish();
}

} // namespace trestle::totem
