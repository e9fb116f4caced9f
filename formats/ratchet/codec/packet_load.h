#pragma once

#include "formats/ratchet/codec/tie_packet.h"

namespace trestle::ratchet {

constexpr std::size_t maxPacketsInLod = 255;
constexpr std::size_t maxGsSlotsInPacket = 184;
/// One strip that fills a packet.
constexpr std::size_t maxTrianglesInPacket = (maxGsSlotsInPacket - slotsPerSetup - 1) / slotsPerVertex - 2;

/// What a packet asks of the vector unit, in counts alone, so that an encoder can ask often.
struct PacketLoad {
    std::size_t setups = 0;
    std::size_t strips = 0;
    std::size_t corners = 0;
    /// Single dinky, double dinky, single fat, double fat; before any is repeated to fill a loop.
    std::array<std::size_t, 4> writes{};

    std::size_t gsSlots() const { return slotsPerSetup * setups + strips + slotsPerVertex * corners; }
    /// The writes with the repeats: the vector unit's loops cannot run fewer times than this.
    std::array<std::size_t, 4> storedWrites() const;
    bool fits() const;
};

} // namespace trestle::ratchet
