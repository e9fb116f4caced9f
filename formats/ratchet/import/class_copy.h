#pragma once

#include "formats/ratchet/import/packed_class.h"
#include "formats/ratchet/level/detail/pasting.h"
#include "formats/ratchet/level/level_state.h"

// Tie classes on their way to another level or game.
namespace trestle::ratchet {

/// With the collision of `donor`, the row of one of its ties, or else of the first that the class has.
PackedClass classToCopy(const LevelState& state, std::int32_t number, std::optional<std::size_t> donor);
/// Adds the class under a free number, unless the level has one like it, and tells `pasting` which it is.
/// Returns the number if it is new.
std::optional<std::int32_t> insertCopiedClass(LevelState& state, Pasting& pasting, const PackedClass& copied);

} // namespace trestle::ratchet
