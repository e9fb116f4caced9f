#pragma once

#include "core/scene/scene.h"
#include "formats/totem/level/handles.h"
#include "formats/totem/view/finishes.h"

namespace trestle::totem {

/// `shown` is what the scene shows now, or null.
void updateLevelScene(Scene& scene, const LevelState& state, const LevelState* shown,
                      const Finishes& finishes);

Node wholeSurfaceNode(const LevelState& state, FileIndex surface, int steps, const Finishes& finishes);
Node rigidMeshNode(const LevelState& state, FileIndex mesh, const Finishes& finishes);

/// The face that comes at that place among the patches of a node's scene nodes, or null.
Handle faceAtOrdinal(const LevelState& state, FileIndex node, std::size_t ordinal, const Finishes& finishes);

/// Encloses all that is placed, in the world.
Box levelBounds(const LevelState& state);

std::vector<Layer> levelLayers();

} // namespace trestle::totem
