#pragma once

#include "core/document/kind.h"

#include <array>

// What a shape stops. Titanfall has one bit each for solid, window and grate. Titanfall 2 still honours
// those, and community maps use them, but its own maps set a bit for each thing that is stopped.
namespace trestle::titanfall {

constexpr std::uint32_t solidBit = 1;
constexpr std::uint32_t playerClipBit = 0x10000;
constexpr std::uint32_t titanClipBit = 0x200000;
constexpr BitPattern retailSolid{0, 0xEB0280, 0};
/// Solid, window and grate as retail Titanfall 2 writes them.
constexpr std::array retailContents{retailSolid, BitPattern{1, 0xE30240, 0x80000},
                                    BitPattern{3, 0xA30240, 0x480000}};

constexpr bool isSolid(std::uint32_t contents) {
    return (contents & solidBit) != 0 || retailSolid.matches(contents);
}

constexpr std::uint32_t toTitanfall2Contents(std::uint32_t contents) {
    for (const BitPattern& pattern : retailContents) {
        if (const std::uint32_t bit = 1U << pattern.bit; (contents & bit) != 0) {
            contents = (contents & ~(bit | pattern.clear)) | pattern.set;
        }
    }
    return contents;
}

} // namespace trestle::titanfall
