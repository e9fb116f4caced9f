#pragma once

#include "core/base/color.h"
#include "core/io/bytes.h"

// How a BITMAP stores its pixels.
namespace trestle::totem {

struct PixelLayout {
    std::uint8_t format = 0;
    std::uint32_t bits = 0;
    /// 0 where the pixels are not described.
    std::uint32_t tileWidth = 0;
    std::uint32_t tileHeight = 0;
    std::uint32_t colors = 0;
};

constexpr std::array<PixelLayout, 8> pixelLayouts{{{1, 4, 8, 8, 16},
                                                   {2, 8, 8, 4, 256},
                                                   {7, 16},
                                                   {8, 16, 4, 4},
                                                   {10, 16, 4, 4},
                                                   {11, 16},
                                                   {12, 32, 4, 4},
                                                   {13, 24, 1, 1}}};

inline PixelLayout layoutOf(std::uint8_t format) {
    const auto found = std::ranges::find(pixelLayouts, format, &PixelLayout::format);
    return found != pixelLayouts.end() ? *found : PixelLayout();
}

/// A channel of `bits` bits at `shift`, widened by repeating it.
inline std::uint8_t channel(std::uint32_t word, int shift, int bits) {
    std::uint32_t value = (word >> shift & ((1U << bits) - 1)) << (8 - bits);
    for (int filled = bits; filled < 8; filled += bits) {
        value |= value >> bits;
    }
    return static_cast<std::uint8_t>(value);
}

inline Color fromRgb565(std::uint16_t word) {
    return {channel(word, 11, 5), channel(word, 5, 6), channel(word, 0, 5)};
}

inline Color fromRgb5a3(std::uint16_t word) {
    if ((word & 0x8000) != 0) {
        return {channel(word, 10, 5), channel(word, 5, 5), channel(word, 0, 5)};
    }
    return {channel(word, 8, 4), channel(word, 4, 4), channel(word, 0, 4), channel(word, 12, 3)};
}

/// The place of a pixel among those that are stored, tile by tile.
inline std::size_t storedPlace(const PixelLayout& layout, std::size_t width, std::size_t x, std::size_t y) {
    const std::size_t tilesAcross = roundUp(width, layout.tileWidth) / layout.tileWidth;
    const std::size_t tile = y / layout.tileHeight * tilesAcross + x / layout.tileWidth;
    return (tile * layout.tileHeight + y % layout.tileHeight) * layout.tileWidth + x % layout.tileWidth;
}

} // namespace trestle::totem
