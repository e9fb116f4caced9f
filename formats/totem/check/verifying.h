#pragma once

#include "core/document/inspection.h"
#include "formats/totem/level/level_state.h"

namespace trestle::totem {

/// Of the payloads as they were read, without the edits.
Verification verifyLevel(const LevelState& state, Progress& progress);

} // namespace trestle::totem
