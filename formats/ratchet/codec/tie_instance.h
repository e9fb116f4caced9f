#pragma once

#include "formats/ratchet/codec/placements.h"

namespace trestle::ratchet {

constexpr std::int64_t tieInstanceSize(Game game = Game::Rac1) {
    return game == Game::Rac1 ? 0xE0 : 0x60;
}

/// A 5:5:5:1 colour for each light slot.
using AmbientColors = std::array<std::uint16_t, 64>;

/// The offsets are RAC1's. The sequels leave `ambient` out.
struct TieInstance {
    std::int32_t classNumber = 0;            // 0x00
    std::int32_t drawDistance = 0;           // 0x04
    std::int32_t unknown08 = 0;              // 0x08
    std::int32_t occlusionKey = 0;           // 0x0C
    StoredMatrix matrix;                     // 0x10
    AmbientColors ambient{};                 // 0x50
    std::int32_t lightSelector = 0;          // 0xD0
    std::int32_t uid = 0;                    // 0xD4
    std::array<std::int32_t, 2> unknownD8{}; // 0xD8
    /// The sequels', from a section of their own: the bytes r, g, b and shift, then a colour for each slot.
    std::vector<std::uint16_t> colors;

    bool operator==(const TieInstance&) const = default;
};

/// The game draws the instances of a class as one run of its table.
inline std::int32_t runOf(const TieInstance& tie) {
    return tie.classNumber;
}

TieInstance readTieInstance(const ByteReader& bytes, std::int64_t offset, Game game = Game::Rac1);
void appendTieInstance(Bytes& bytes, const TieInstance& tie, Game game = Game::Rac1);

std::vector<TieInstance> readTies(const ByteReader& section, Game game = Game::Rac1);
Bytes writeTies(const std::vector<TieInstance>& ties, ByteView oldSection = {}, Game game = Game::Rac1);

} // namespace trestle::ratchet
