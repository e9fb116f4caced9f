#pragma once

#include "core/base/numbering.h"
#include "formats/ratchet/codec/tie_packet.h"

namespace trestle::ratchet {

/// A LOD with its vertices as they are stored.
struct StoredLod {
    std::vector<TieVertex> vertices;
    /// For each vertex.
    std::vector<std::uint8_t> materials;
    /// Three a face.
    Numbers corners;
};

/// Every packet fits the vector unit, but there may be more than a LOD can have.
std::vector<TiePacket> makePackets(const StoredLod& lod);
/// Packs them more tightly if there would be more than `mostPackets`.
std::vector<TiePacket> makePackets(const StoredLod& lod, std::size_t mostPackets);

} // namespace trestle::ratchet
