#pragma once

#include "formats/titanfall/derive/changes.h"

namespace trestle::titanfall {

/// Writes the vertices of the edited headers into lump 0x03, and points the headers of `table` at them.
/// A vertex that anything but one header uses keeps its number and its position.
void placeVertices(Lumps& lumps, TriCollTable& table, const MapState& state, const Changes& changes);

} // namespace trestle::titanfall
