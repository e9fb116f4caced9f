#pragma once

#include "formats/titanfall/map/map_state.h"

// An edit that passes a limit, or would leave no brush, throws an Error that says so.
namespace trestle::titanfall {

/// `change` is in world space. Sides of the box that it turns off the axes become planes.
void transformBrush(MapState& state, std::uint32_t key, const Eigen::Affine3d& change);
/// These two are in the space of the brush's model, and take its planes along.
void setBrushCentre(MapState& state, std::uint32_t key, const Vector3& centre);
void setBrushExtents(MapState& state, std::uint32_t key, const Vector3& extents);
void setBrushContents(MapState& state, std::uint32_t key, std::uint32_t contents);
void removeBrush(MapState& state, std::uint32_t key);

/// Stores a brush at a key, which may be in use, deleted or new, once it is known to be valid and to fit.
void putCheckedBrush(MapState& state, std::uint32_t key, MapBrush brush);

/// A box in the world, with the most common solid contents and side texture of the map's brushes.
MapBrush newBoxBrush(const MapState& state, const Vector3& centre, const Vector3& extents);
std::uint16_t usualSideTexture(const OpenedMap& map);

} // namespace trestle::titanfall
