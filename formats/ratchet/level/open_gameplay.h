#pragma once

#include "formats/ratchet/level/opened_level.h"

namespace trestle::ratchet {

/// Reads both gameplay copies and the occlusion range from the level's parts, and compares them.
void openGameplay(OpenedLevel& level);

} // namespace trestle::ratchet
