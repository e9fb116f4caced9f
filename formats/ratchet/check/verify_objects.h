#pragma once

#include "core/document/inspection.h"
#include "formats/ratchet/level/level_state.h"

namespace trestle::ratchet {

/// Adds the totals of the moby classes, pvars, objects, textures and missions, and what differs when they are
/// encoded again.
void verifyObjects(const LevelState& state, Verification& result);

} // namespace trestle::ratchet
