#pragma once

#include "core/io/bytes.h"

namespace trestle::ratchet {

constexpr std::size_t shortMatchReach = 0x800;
constexpr std::size_t shortMatchLength = 8;
constexpr std::size_t matchReach = 0x4000;
constexpr std::size_t matchLength = 288;
constexpr std::size_t farMatchReach = 0xBFFF;
constexpr std::size_t farMatchLength = 264;

/// Far matches that copy nothing. A spacer stands between literals, and a marker ends a block.
constexpr std::uint8_t wadSpacerFlag = 0x11;
constexpr std::uint8_t wadMarkerFlag = 0x12;

/// A header, a repeat of earlier output, and then literals. The last two may be empty.
struct WadPacket {
    std::size_t headerSize = 0;
    std::size_t length = 0;
    std::size_t distance = 0;
    std::size_t literals = 0;
    bool marker = false;
};

constexpr bool isLiteralFlag(unsigned flag) {
    return flag < 0x10;
}

/// Four bytes must be readable.
inline WadPacket readWadPacket(const std::uint8_t* header) {
    const unsigned flag = header[0];
    const unsigned next = header[1];
    if (flag >= 0x40) {
        return {2, (flag >> 5) + 1, 8 * next + ((flag >> 2) & 7) + 1, flag & 3};
    }
    if (isLiteralFlag(flag)) {
        return {.headerSize = flag != 0 ? 1U : 2U, .literals = flag != 0 ? flag + 3 : next + 18};
    }
    const bool isFar = flag < 0x20;
    const unsigned mask = isFar ? 7 : 31;
    const std::size_t size = (flag & mask) != 0 ? 3 : 4;
    const unsigned word = loadUnchecked<std::uint16_t>(header + size - 2);
    const std::size_t distance = (word >> 2) + (isFar ? matchReach + ((flag & 8) << 11) : 1);
    if (isFar && distance == matchReach) {
        const bool marker = flag != wadSpacerFlag;
        return {.headerSize = size, .literals = marker ? 0 : word & 3, .marker = marker};
    }
    return {size, (size == 3 ? flag & mask : next + mask) + 2, distance, word & 3};
}

} // namespace trestle::ratchet
