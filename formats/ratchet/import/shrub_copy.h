#pragma once

#include "formats/ratchet/level/level_state.h"

// Shrub classes on their way to another level of their game. Each function throws an Error if it refuses.
namespace trestle::ratchet {

Bytes packShrubClass(const LevelState& state, std::int32_t number);

struct InsertedShrubClass {
    /// In the level that it came from, and here.
    std::int32_t source = 0;
    std::int32_t number = 0;
    bool isNew = false;
};

/// Under `number`, or else as the level's own class if it has one like it, or else under a free number.
InsertedShrubClass insertShrubClass(LevelState& state, ByteView packed, std::optional<std::int32_t> number);
/// Refuses a class that still has shrubs.
void removeShrubClass(LevelState& state, std::int32_t number);

} // namespace trestle::ratchet
