#pragma once

#include "formats/totem/shape/topology.h"

#include <set>

// Adding and removing patches. The surface must have a tail, and no index out of range. Its bounds, grid and
// draw order follow.
namespace trestle::totem {

/// A side that has a length, and that no other patch shares.
bool isBorder(const Surface& surface, const Topology& topology, std::uint32_t patch, std::size_t side);

/// Appends a patch beyond a border side, which continues its neighbour's slope, texture and zone. With
/// `reach`, it runs straight by that much instead. Border curves that already lie along its other sides are
/// shared.
void extrudeSide(Surface& surface, std::uint32_t patch, std::size_t side,
                 const std::optional<Vector3>& reach);

/// Their curves, points and normals go too, unless something else uses them.
void removePatches(Surface& surface, const std::set<std::uint32_t>& patches);

} // namespace trestle::totem
