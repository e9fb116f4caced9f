#pragma once

#include "formats/titanfall/probe/exact_search.h"

namespace trestle::titanfall {

/// The first TriColl triangle on the ray, by testing every one: the yardstick for the probe's answers and
/// speed.
std::optional<RayHit> searchPlainly(const MapState& state, const Ray& ray);

} // namespace trestle::titanfall
