#pragma once

#include "formats/titanfall/map/map_state.h"

// A header as bytes that can be pasted into any map.
namespace trestle::titanfall {

Bytes packHeader(const MapState& state, const Header& header);

/// Puts a packed header at a key, which may be in use, deleted or new. Throws an Error if it is damaged or
/// does not suit the map. What was packed from the opened map gives that map's bytes again.
void insertHeader(MapState& state, std::uint32_t key, ByteView packed);

} // namespace trestle::titanfall
