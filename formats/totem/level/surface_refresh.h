#pragma once

#include "formats/totem/level/surface_state.h"

namespace trestle::totem {

/// Writes the edits into the stored record, and renews what the game derives from them but never recomputes.
RefreshedSurface refreshSurface(const SurfaceState& state, std::endian order);

/// The control points of every valid patch.
std::vector<Vector3> netPoints(const SurfaceState& state);

} // namespace trestle::totem
