#pragma once

#include "formats/titanfall/map/map_state.h"

// A brush as bytes that can be pasted into any map.
namespace trestle::titanfall {

Bytes packBrush(const MapState& state, const MapBrush& brush);

/// As insertHeader(). A side whose texture the map lacks gets its most common one.
void insertBrush(MapState& state, std::uint32_t key, ByteView packed);

} // namespace trestle::titanfall
