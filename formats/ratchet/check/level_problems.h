#pragma once

#include "formats/ratchet/level/level_state.h"

namespace trestle::ratchet {

// The rules that have a fix.
constexpr const char* splitRunRule = "class-run-split";
constexpr const char* badMatrixRule = "matrix-unusable";

std::vector<Problem> findProblems(const LevelState& state, Progress& progress);
/// For a caller that has editedSizeOf() already.
std::vector<Problem> findProblems(const LevelState& state, const ResidentSize& size, Progress& progress);

} // namespace trestle::ratchet
