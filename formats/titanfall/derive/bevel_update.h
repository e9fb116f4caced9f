#pragma once

#include "formats/titanfall/derive/changes.h"

namespace trestle::titanfall {

/// Brings the bevels of `table`, which has the state's headers, up to date and to its width. A list is chosen
/// again only if its triangle changed, or met or now meets one that did.
/// Returns the limit that a header has passed, or "". Such a header is left without bevels.
std::string updateBevels(TriCollTable& table, const MapState& state, const Changes& changes);

} // namespace trestle::titanfall
