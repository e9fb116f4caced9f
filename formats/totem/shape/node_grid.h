#pragma once

#include "formats/totem/codec/world.h"

#include <set>

namespace trestle::totem {

/// What a node stores of its place in one grid.
struct GridPlace {
    std::int32_t lastEntry = -1;
    /// The lowest X and Z, and then the first past the highest.
    std::array<std::int32_t, 4> cells{};
};

/// Lists the node in every cell that the sphere touches, or in the nearest if it touches none.
GridPlace addToGrid(NodeGrid& grid, Id node, const Sphere& sphere);

void removeFromGrid(NodeGrid& grid, const std::set<Id>& nodes);

} // namespace trestle::totem
