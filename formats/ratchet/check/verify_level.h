#pragma once

#include "formats/ratchet/level/level_state.h"

namespace trestle::ratchet {

/// Decodes all of a level as it was opened, and encodes again what we can write. Every total is a count.
Verification verifyLevel(const LevelState& state, Progress& progress);

} // namespace trestle::ratchet
