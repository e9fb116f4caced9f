#pragma once

#include "formats/ratchet/level/write_level.h"

namespace trestle::ratchet {

/// Deadlocked keeps its art and its gameplay in the level data, and each again in a range of its own.
/// Writes them into `written`, whose level data has the core's edits, and renumbers the missions.
void writeDeadlockedGameplay(const LevelState& state, const SaveOptions& options, WrittenLevel& written);

} // namespace trestle::ratchet
