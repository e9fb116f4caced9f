#pragma once

#include "core/base/progress.h"
#include "formats/titanfall/map/map_state.h"

namespace trestle::titanfall {

/// Every fault of the opened map, even those that another fault makes pointless to show.
const std::vector<Problem>& findingsOf(const OpenedMap& map, Progress& progress);

/// What a user is shown. `collision` is what compile() made of the state.
std::vector<Problem> checkMap(const MapState& state, const Collision& collision, Progress& progress);

} // namespace trestle::titanfall
