#pragma once

#include "core/scene/scene.h"
#include "formats/ratchet/level/level_state.h"
#include "formats/ratchet/tables/handles.h"

namespace trestle::ratchet {

/// Of release 0.1; see packaging/compat.
enum class NodeLane { AddedTies, AddedShrubs, Collision };
/// Makes room for it if need be.
Node& nodeInLane(Scene& scene, const LevelState& state, NodeLane lane, std::size_t number);

void updateLevelScene(Scene& scene, const LevelState& state, const LevelState* shown);

/// A light that is the same for all classes.
constexpr Color neutralAmbient{72, 72, 72};
LightSet neutralLights();

/// A class of the level at the origin, under the neutral light.
Node neutralClassNode(const LevelState& state, std::int32_t number);

/// Exactly encloses LOD 0 of all the ties that can be drawn.
Box levelBounds(const LevelState& state);

/// The game's own, in the world.
Sphere sphereOfTie(const LevelState& state, std::int32_t classNumber, const Affine& transform);

std::vector<Layer> levelLayers();

} // namespace trestle::ratchet
