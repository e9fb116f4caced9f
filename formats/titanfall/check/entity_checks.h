#pragma once

#include "core/document/inspection.h"
#include "formats/titanfall/map/map_state.h"

namespace trestle::titanfall {

/// Dangling links, missing brush models, and spawns inside solid collision.
std::vector<Problem> checkEntities(const MapState& state, const Collision& collision);

} // namespace trestle::titanfall
