#pragma once

#include "formats/ratchet/level/level_state.h"

namespace trestle::ratchet {

/// A decompressed gameplay copy with the edits, and all that follows from them. Of Deadlocked, only the
/// art's placements.
Bytes writeGameplay(const OpenedGameplay& copy, const LevelState& state);

/// The occlusion range, which held `mappings`.
Bytes writeOcclusionRange(ByteView range, const OcclusionMappings& mappings, const LevelState& state);

} // namespace trestle::ratchet
