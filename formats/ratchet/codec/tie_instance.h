#pragma once

#include "core/io/byte_reader.h"
#include "formats/ratchet/codec/stored_matrix.h"

namespace trestle::ratchet {

constexpr std::int64_t tieInstanceSize = 0xE0;

/// A 5:5:5:1 colour for each light slot.
using AmbientColors = std::array<std::uint16_t, 64>;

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

    bool operator==(const TieInstance&) const = default;
};

TieInstance readTieInstance(const ByteReader& bytes, std::int64_t offset);
void appendTieInstance(Bytes& bytes, const TieInstance& tie);

std::vector<TieInstance> readTies(const ByteReader& section);
/// The unknown bytes behind the count are those of `oldSection`, if there is one.
Bytes writeTies(const std::vector<TieInstance>& ties, ByteView oldSection = {});

/// Each class once, in the order of its first instance.
std::vector<std::int32_t> classesInUse(const std::vector<TieInstance>& ties);

} // namespace trestle::ratchet
