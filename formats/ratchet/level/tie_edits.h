#pragma once

#include "formats/ratchet/level/level_state.h"

// Each throws an Error if it refuses. Those that add a tie return its row.
namespace trestle::ratchet {

/// These two leave every other element of the matrix alone.
void setTiePosition(LevelState& state, std::size_t row, const Vector3& position);
void setTieLinear(LevelState& state, std::size_t row, const Matrix3& linear);
void setTieMatrix(LevelState& state, std::size_t row, const StoredMatrix& matrix);
void transformTie(LevelState& state, std::size_t row, const Eigen::Affine3d& change);

void setTieUid(LevelState& state, std::size_t row, std::int32_t uid);
void setTieOcclusionKey(LevelState& state, std::size_t row, std::int32_t key);

/// Upright, and lit like the nearest tie.
std::size_t placeTie(LevelState& state, std::int32_t classNumber, const Vector3& position);

/// A tie from outside the snapshot: a new one, or in place of what `row` has or had.
std::size_t insertTie(LevelState& state, TieInstance tie, std::optional<std::size_t> row);

/// A level that was too large when it was opened may stay as large.
void requireRoomForTies(const LevelState& state);

} // namespace trestle::ratchet
