#pragma once

#include "formats/titanfall/map/map_state.h"

namespace trestle::titanfall {

/// Places in mapLayers().
namespace layer {
constexpr std::size_t world = 0;
constexpr std::size_t sky = 1;
constexpr std::size_t brushes = 2;
constexpr std::size_t tricoll = 3;
constexpr std::size_t grid = 4;
constexpr std::size_t props = 5;
constexpr std::size_t entities = 6;
} // namespace layer

const std::vector<Layer>& mapLayers();

/// Meshes and brushes, in flat colours.
const std::vector<Node>& fixedNodesOf(const OpenedMap& map);
/// Those and then the props, with the textures and models that have been loaded.
std::vector<Node> levelNodesOf(const OpenedMap& map);
const Node& brushNodeOf(const OpenedMap& map, std::size_t number);
/// At eye height.
std::vector<Vector3> spawnsOf(const OpenedMap& map);
/// For a node that has a model.
std::vector<TriangleIndex::Entry> worldFacesOf(const Node& node);
/// Its faces are the header's valid triangles, in order.
Mesh meshOf(const TriColl& data);
Node headerNode(const MapState& state, std::size_t key);
/// brushNodeOf() is the brush as it was opened.
Node editedBrushNode(const MapState& state, std::size_t key);
Node gridNode(const GridLayout& layout, float height);

} // namespace trestle::titanfall
