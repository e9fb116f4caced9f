#pragma once

#include "formats/titanfall/map/map_state.h"

// Each edit costs what it touches. One that passes a limit throws an Error that names it.
namespace trestle::titanfall {

/// `change` is in world space.
void transformHeader(MapState& state, std::uint32_t key, const Eigen::Affine3d& change);
/// Gives vertices, by number, new positions in world space.
void moveVertices(MapState& state, std::uint32_t key, const std::map<std::uint32_t, Vector3d>& positions);

void setContents(MapState& state, std::uint32_t key, std::uint32_t contents);
/// These fit the nodes again in the new space.
void setNodeOrigin(MapState& state, std::uint32_t key, const Vector3& origin);
void setNodeScale(MapState& state, std::uint32_t key, float scale);

/// Returns the copy's key.
std::uint32_t duplicateHeader(MapState& state, std::uint32_t key);
void removeHeaders(MapState& state, std::span<const std::uint32_t> keys);

/// Builds the order of triangles, the height bits, nodes, bevels and grid entries of every header again.
void rebuildHeaders(MapState& state);

// Steps that other edits share.

/// A change in world space, as seen from a model with that placement.
Eigen::Affine3d inModelSpace(const Eigen::Affine3d& change, const Affine& placement);
/// `solid`, in the form that the map uses.
std::uint32_t solidContentsOf(const OpenedMap& map);
/// Gives a header that no cell lists the contents of others like it.
void ensureContents(const MapState& state, Header& header);
void requireRoomForHeaders(const MapState& state, std::size_t added);
void requireRoomForContents(const MapState& state, std::uint32_t contents);
/// The opened map's, in order, and then those that edits have brought.
std::vector<std::uint32_t> contentsMasksOf(const MapState& state);

} // namespace trestle::titanfall
