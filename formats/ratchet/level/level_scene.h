#pragma once

#include "core/scene/scene.h"
#include "formats/ratchet/level/level_state.h"

namespace trestle::ratchet {

/// A tie's node has the number of its row.
void updateLevelScene(Scene& scene, const LevelState& state, const LevelState* shown);

/// A class of the level at the origin, under a light that is the same for all classes.
Node neutralClassNode(const LevelState& state, std::int32_t number);

/// Exactly round LOD 0 of all the ties that can be drawn.
Box levelBounds(const LevelState& state);

} // namespace trestle::ratchet
