#pragma once

#include "formats/ratchet/codec/wad_packet.h"

namespace trestle::ratchet {

/// A repeat that one packet can hold.
struct WadMatch {
    std::uint32_t position = 0;
    std::uint16_t length = 0;
    std::uint16_t distance = 0;
};

/// Matches that lie between `begin` and `end`, in order. They may refer to what lies before.
std::vector<WadMatch> findWadMatches(ByteView data, std::size_t begin, std::size_t end);

} // namespace trestle::ratchet
