#pragma once

#include "core/io/byte_reader.h"
#include "formats/ratchet/codec/game.h"

// One upload to the vector unit: vertices that name their slots in the packet that it sends to the GS.
namespace trestle::ratchet {

constexpr std::int64_t packetHeaderSize = 16;
constexpr std::int64_t gsSetupSize = 0x50;
constexpr std::size_t lightSlotCount = 64;
constexpr std::size_t maxSetupsInPacket = 4;
// In GS slots.
constexpr std::size_t slotsPerSetup = 6;
constexpr std::size_t slotsPerVertex = 3;
// In bytes.
constexpr std::size_t dinkyVertexSize = 16;
constexpr std::size_t fatVertexSize = 24;

using Short3 = std::array<std::int16_t, 3>;

struct TieVertex {
    /// In 1/1024 of the class's scale, like the delta.
    Short3 position{};
    Short3 delta{};
    /// In 1/4096.
    std::array<std::int16_t, 2> uv{};
    /// A dinky vertex has one, three times over.
    std::array<std::uint8_t, 3> lightSlots{};
    /// Only a fat vertex morphs.
    bool fat = false;

    bool operator==(const TieVertex&) const = default;
};

struct TieStrip {
    std::uint8_t material = 0;
    bool flipped = false;
    /// Its stretch of TiePacket::corners.
    std::uint16_t first = 0;
    std::uint16_t count = 0;

    bool operator==(const TieStrip&) const = default;
};

struct TiePacket {
    std::vector<TieVertex> vertices;
    /// In drawing order.
    std::vector<TieStrip> strips;
    /// Places in `vertices`.
    std::vector<std::uint16_t> corners;

    // As it was stored; a writer works these out again.
    int setupCount = 0;
    int gsSlots = 0;
    /// Single dinky, double dinky, single fat, double fat.
    std::array<int, 4> verticesByPhase{};

    std::size_t triangleCount() const;
    /// Places in `vertices` of the triangle that ends at corner `last` (from 2) of a strip.
    std::array<std::uint16_t, 3> triangle(const TieStrip& strip, std::size_t last) const {
        const std::uint16_t* corner = &corners[strip.first + last - 2];
        return (last % 2 == 1) == strip.flipped ? std::array{corner[0], corner[1], corner[2]}
                                                : std::array{corner[2], corner[1], corner[0]};
    }
};

std::size_t triangleCountOf(const std::vector<TiePacket>& packets);

/// `table` runs from a LOD's packet table to the end of the class. A sequel's packet has no light slots.
TiePacket readTiePacket(const ByteReader& table, std::int64_t number, std::size_t materialCount,
                        Game game = Game::Rac1);

struct StoredPacket {
    /// Its first field, the offset of the data, is left at 0.
    Bytes header;
    Bytes data;
};

/// Whether the packet stays inside what is known or inferred of the vector unit's memory.
bool fitsVectorUnit(const TiePacket& packet);
/// For a packet that fits and has a strip.
StoredPacket writeTiePacket(const TiePacket& packet);

} // namespace trestle::ratchet
