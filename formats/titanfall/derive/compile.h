#pragma once

#include "formats/titanfall/map/map_state.h"

namespace trestle::titanfall {

/// The map that the edits amount to: bevels, brushes, grid and physics tables are worked out again for what
/// has changed, and every other byte is the opened map's. A limit that is passed becomes its refusal.
std::shared_ptr<const Collision> compile(const MapState& state);

/// The same for the game of another version, as far as TriColl and the grid go.
std::shared_ptr<const Collision> compileFor(const MapState& state, std::uint32_t version);

} // namespace trestle::titanfall
