#pragma once

#include "formats/titanfall/map/opened_map.h"

// What Document::loadAssets() has read so far, as parts of the scene.
namespace trestle::titanfall {

/// Gives the meshes their textures. `nodes` starts with the map's meshes.
void applyTextures(const OpenedMap& map, std::span<Node> nodes);
/// The model, or a box without it, with no object or transform. Unset unless the name ends in .mdl.
std::optional<Node> modelNodeOf(const OpenedMap& map, std::string_view modelName);
/// Unset if the prop has no usable place.
std::optional<Node> propNodeOf(const OpenedMap& map, std::size_t number);

} // namespace trestle::titanfall
