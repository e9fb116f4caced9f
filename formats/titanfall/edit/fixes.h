#pragma once

#include "formats/titanfall/map/map_state.h"

namespace trestle::titanfall {

/// Fixes a problem, unless it has gone. Throws an Error if its rule has no fix.
void applyFix(MapState& state, std::string_view rule, Handle object);

} // namespace trestle::titanfall
