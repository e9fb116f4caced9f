#pragma once

#include "formats/titanfall/derive/changes.h"

namespace trestle::titanfall {

/// Makes version 29's physics tables follow the headers. Returns what the user should know of it.
std::vector<std::string> updatePhysics(Lumps& lumps, const MapState& state, const Changes& changes);

} // namespace trestle::titanfall
