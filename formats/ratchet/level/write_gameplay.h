#pragma once

#include "formats/ratchet/level/opened_level.h"
#include "formats/ratchet/level/tie_table.h"

namespace trestle::ratchet {

/// A decompressed gameplay copy with the edits, and all that follows from them.
Bytes writeGameplay(const OpenedGameplay& copy, const TieTable& table);

/// The occlusion range, which held `mappings` for `openedTies`.
Bytes writeOcclusionRange(ByteView range, const OcclusionMappings& mappings,
                          const std::vector<TieInstance>& openedTies, const TieTable& table);

} // namespace trestle::ratchet
