#pragma once

#include "core/scene/scene.h"
#include "formats/ratchet/collision/following.h"
#include "formats/ratchet/level/level_state.h"

// Where the collision meets the rest of a level.
namespace trestle::ratchet {

CollisionSource collisionSourceOf(const std::shared_ptr<const OpenedLevel>& level);

/// Makes the collision follow all that the edit did to ties.
void followEdit(LevelState& state, const TieEdit& edit);
/// The ties of a class take their faces from its present model.
void renewCollisionOfClass(LevelState& state, std::int32_t number);

void updateCollisionNodes(Scene& scene, const LevelState& state, const LevelState* shown);

} // namespace trestle::ratchet
