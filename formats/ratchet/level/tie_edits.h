#pragma once

#include "formats/ratchet/level/level_state.h"

// Each throws an Error if it refuses. Those that add a tie return its row.
namespace trestle::ratchet {

void setTieClass(LevelState& state, std::size_t row, std::int32_t classNumber);
void setTieUid(LevelState& state, std::size_t row, std::int32_t uid);
void setTieOcclusionKey(LevelState& state, std::size_t row, std::int32_t key);

/// Upright, and lit like the nearest tie.
std::size_t placeTie(LevelState& state, std::int32_t classNumber, const Vector3& position);

/// A tie from outside the snapshot: a new one, or in place of what `row` has or had.
std::size_t insertTie(LevelState& state, TieInstance tie, std::optional<std::size_t> row);

/// Refuses too many ties or shrubs, and new places where a damaged section names the old ones. A level that
/// was too large when it was opened may stay as large.
void requireSavableTables(const LevelState& state);

} // namespace trestle::ratchet
