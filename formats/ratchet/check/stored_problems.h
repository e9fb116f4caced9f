#pragma once

#include "formats/ratchet/level/opened_level.h"

namespace trestle::ratchet {

/// What is wrong with the level as it was opened, whatever its edits: its damage, and what the game requires
/// of streams, GS RAM and lights.
const std::vector<Problem>& storedProblems(const OpenedLevel& level);

/// What is wrong with a class's mesh.
const std::vector<Problem>& meshProblems(const ClassAsset& asset, Game game);

} // namespace trestle::ratchet
