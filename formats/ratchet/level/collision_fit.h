#pragma once

#include "formats/ratchet/level/level_state.h"

// Whether the collision that a replaced class has kept still fits its model.
namespace trestle::ratchet {

constexpr const char* collisionMisfitRule = "collision-misfit";

/// For a class that has just got another shape. Its ties keep their faces, which the side file then records.
void keepCollisionOfClass(LevelState& state, std::int32_t number);

std::vector<Problem> findCollisionMisfits(const LevelState& state);

} // namespace trestle::ratchet
