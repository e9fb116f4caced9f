#pragma once

#include "formats/ratchet/level/level_state.h"

// What edits of ties do to their occlusion records.
namespace trestle::ratchet {

/// `ties` are a gameplay copy's edited ties, in table order. In a sequel, gives a free key to each that needs
/// a record of its own and cannot have one under its present key.
void giveSeparateKeys(std::vector<TieInstance>& ties, const LevelState& state);

/// `records` went with the ties `opened`, and the result goes with `edited`. Records that no edit concerns
/// stay as they are.
std::vector<OcclusionRecord> editedTieRecords(const std::vector<OcclusionRecord>& records,
                                              const std::vector<TieInstance>& opened,
                                              const std::vector<TieInstance>& edited,
                                              const LevelState& state);

/// How many ties the edits have made always visible. Empty if none.
std::string describeAlwaysVisible(const LevelState& state);

} // namespace trestle::ratchet
