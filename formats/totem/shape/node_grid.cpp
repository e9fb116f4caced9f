#include "formats/totem/shape/node_grid.h"

#include <utility>

namespace trestle::totem {
namespace {

std::int32_t takeEntry(NodeGrid& grid) {
    // The game needs one free entry to remain.
    if (grid.freeCount > 1 && grid.firstFree >= 0 && grid.entries[grid.firstFree].cell == -1) {
        --grid.freeCount;
        return std::exchange(grid.firstFree, grid.entries[grid.firstFree].chain);
    }
    grid.entries.emplace_back();
    return static_cast<std::int32_t>(grid.entries.size() - 1);
}

} // namespace

GridPlace addToGrid(NodeGrid& grid, Id node, const Sphere& sphere) {
    GridPlace place;
    if (grid.cells.empty()) {
        return place;
    }
    for (int axis = 0; axis < 2; ++axis) {
        const double count = axis == 0 ? grid.columns : grid.rows;
        const auto cellAt = [&](double offset) {
            return count * (sphere.centre[2L * axis] + offset - grid.origin[axis]) * grid.inverseSize[axis];
        };
        const double first = std::clamp(std::floor(cellAt(-sphere.radius)), 0.0, count - 1);
        place.cells[axis] = static_cast<std::int32_t>(first);
        place.cells[axis + 2] =
            static_cast<std::int32_t>(std::clamp(std::ceil(cellAt(sphere.radius)), first + 1, count));
    }
    for (std::int32_t z = place.cells[1]; z < place.cells[3]; ++z) {
        for (std::int32_t x = place.cells[0]; x < place.cells[2]; ++x) {
            const std::int32_t cell = x + grid.columns * z;
            const std::int32_t entry = takeEntry(grid);
            const std::int32_t next = std::exchange(grid.cells[cell], entry);
            grid.entries[entry] = {next, -1, std::exchange(place.lastEntry, entry), cell, node};
            if (next >= 0) {
                grid.entries[next].previous = entry;
            }
        }
    }
    return place;
}

void removeFromGrid(NodeGrid& grid, const std::set<Id>& nodes) {
    for (std::int32_t number = 0; number < std::ssize(grid.entries); ++number) {
        const NodeGrid::Entry entry = grid.entries[number];
        if (entry.cell < 0 || !nodes.contains(entry.node)) {
            continue;
        }
        (entry.previous >= 0 ? grid.entries[entry.previous].next : grid.cells[entry.cell]) = entry.next;
        if (entry.next >= 0) {
            grid.entries[entry.next].previous = entry.previous;
        }
        grid.entries[number] = {.chain = std::exchange(grid.firstFree, number)};
        ++grid.freeCount;
    }
}

} // namespace trestle::totem
