#pragma once

#include "formats/ratchet/level/level_state.h"

namespace trestle::ratchet {

/// Each is an empty node for a row that does not exist.
Node shrubNode(const LevelState& state, std::size_t row);
Node mobyNode(const LevelState& state, std::size_t row);

/// A class of the level at the origin, under the neutral light.
Node shrubClassNode(const LevelState& state, std::int32_t number);

/// The terrain's, and then the sky's.
std::vector<Node> fixedNodes(const Scenery& scenery);

} // namespace trestle::ratchet
