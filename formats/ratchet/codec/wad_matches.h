#pragma once

#include "core/io/bytes.h"

namespace trestle::ratchet {

constexpr std::size_t shortMatchReach = 0x800;
constexpr std::size_t shortMatchLength = 8;
constexpr std::size_t matchReach = 0x4000;
constexpr std::size_t matchLength = 288;
constexpr std::size_t farMatchReach = 0xBFFF;
constexpr std::size_t farMatchLength = 264;

/// A repeat that one packet can hold.
struct WadMatch {
    std::uint32_t position = 0;
    std::uint16_t length = 0;
    std::uint16_t distance = 0;
};

/// Matches that lie between `begin` and `end`, in order. They may refer to what lies before.
std::vector<WadMatch> findWadMatches(ByteView data, std::size_t begin, std::size_t end);

} // namespace trestle::ratchet
