#pragma once

#include "formats/ratchet/level/level_state.h"

// How much memory a level takes in the console, and how much of that its edits have added.
namespace trestle::ratchet {

/// Of the core and the instances; the level's code and the game's own buffers come on top.
std::int64_t memoryBytesOf(const ResidentSize& size);

ResidentSize openedSizeOf(const OpenedLevel& level);
/// With the instances of `state`.
ResidentSize sizeWithCore(const LevelState& state, std::size_t coreBytes);
/// Read from the disk on first use. A save asks before it writes.
const OriginalSize& originalSizeOf(const OpenedLevel& level);

/// `size` is the level's with its edits.
Budget memoryBudgetOf(const OpenedLevel& level, const ResidentSize& size);
/// A sentence or two, for a level that is larger than its original.
std::string describeGrowth(const OpenedLevel& level, const ResidentSize& size);

} // namespace trestle::ratchet
