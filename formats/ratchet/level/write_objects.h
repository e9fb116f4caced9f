#pragma once

#include "formats/ratchet/level/level_state.h"

namespace trestle::ratchet {

/// Writes the edits of the mobys and of the object sections, with all that refers to them. `apart` is the
/// copy's file that has the mobys, and `art` the one that has the lights; they may be the same.
void writeObjects(Bytes& apart, Bytes& art, const OpenedGameplay& copy, const LevelState& state);

/// The occlusion records of the mobys: a deleted one loses its record, and a moved one is always visible.
std::vector<OcclusionRecord> editedMobyRecords(std::vector<OcclusionRecord> records, const LevelState& state);

} // namespace trestle::ratchet
