#pragma once

#include "core/base/progress.h"
#include "formats/titanfall/map/map_state.h"

namespace trestle::titanfall {

/// Encodes again all that was decoded from a map and can be written. What reads back as something else is a
/// disagreement; other bytes with the same meaning, and choices that a compiler is free to make, are notes.
void addRoundTrips(Verification& result, const MapState& unedited, Progress& progress);

} // namespace trestle::titanfall
