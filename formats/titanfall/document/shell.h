#pragma once

#include "formats/titanfall/map/map_state.h"

// Which of a map's shapes are sky or tool surfaces.
namespace trestle::titanfall {

Shell shellOfMesh(const OpenedMap& map, const MeshRecord& mesh);
Shell shellOfHeader(const MapState& state, std::size_t key);
Shell shellOfBrush(const MapState& state, std::size_t key);
/// Sets Node::shell for the nodes of all brushes, given those of all meshes.
void markShellBrushes(const OpenedMap& map, std::span<const Node> meshes, std::span<Node> brushes);

} // namespace trestle::titanfall
