#pragma once

#include "formats/ratchet/codec/tie_instance.h"

// Which bit of a cell's visibility mask stands for which object.
namespace trestle::ratchet {

/// Set in every cell's mask.
constexpr std::int32_t alwaysVisibleBit = 1023;
/// In a sequel, a tie with this key or a higher one is always visible.
constexpr std::int32_t sequelOcclusionKeyEnd = 0x4000;

constexpr bool isAlwaysVisible(std::int32_t bit, Game game) {
    return bit == alwaysVisibleBit || (bit == -1 && game != Game::Rac1);
}

struct OcclusionRecord {
    std::int32_t bit = alwaysVisibleBit;
    std::int32_t key = 0;

    bool operator==(const OcclusionRecord&) const = default;
};

struct OcclusionMappings {
    std::vector<OcclusionRecord> terrain; // count at 0x0
    std::vector<OcclusionRecord> ties;    // count at 0x4
    std::vector<OcclusionRecord> mobys;   // count at 0x8
    std::int32_t unknown0C = 0;

    std::size_t storedSize() const { return 16 + 8 * (terrain.size() + ties.size() + mobys.size()); }
    bool operator==(const OcclusionMappings&) const = default;
};

OcclusionMappings readOcclusionMappings(const ByteReader& section);
Bytes writeOcclusionMappings(const OcclusionMappings& mappings);

/// The game compares only the low half of a key.
constexpr std::uint16_t comparedKey(std::int32_t key) {
    return static_cast<std::uint16_t>(key);
}

/// Whether record i is tie i's throughout. If not, the game searches by key.
bool recordsLineUp(const std::vector<OcclusionRecord>& records, const std::vector<TieInstance>& ties);
/// The record that the first game gives to each tie.
std::vector<OcclusionRecord> recordsOfTies(const std::vector<OcclusionRecord>& records,
                                           const std::vector<TieInstance>& ties);
/// The sequels always search by key, and take the last record that has it.
std::vector<OcclusionRecord> recordsOfTies(const std::vector<OcclusionRecord>& records,
                                           const std::vector<TieInstance>& ties, Game game);

} // namespace trestle::ratchet
