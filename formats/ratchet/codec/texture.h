#pragma once

#include "core/base/color.h"
#include "core/io/byte_reader.h"

namespace trestle::ratchet {

constexpr std::int64_t textureEntrySize = 16;
constexpr std::int64_t gsBlockSize = 0x100;

struct TextureEntry {
    std::int32_t pixelOffset = 0;                  // 0x0, from the core's pixels
    std::int16_t width = 0;                        // 0x4
    std::int16_t height = 0;                       // 0x6
    std::int16_t mipCount = 1;                     // 0x8
    std::int16_t paletteBlock = 0;                 // 0xA, in GS RAM
    std::array<std::int16_t, 2> mipBlocks{-1, -1}; // 0xC
};

/// Alpha is as stored: 0x80 is opaque.
using TexturePalette = std::array<Color, 256>;

/// The full-size level of a texture, in the bytes that it was read from.
struct Texture {
    int width = 0;
    int height = 0;
    ByteView indices;
    TexturePalette palette;
};

TextureEntry readTextureEntry(const ByteReader& table, std::int64_t number);
Bytes writeTextureEntry(const TextureEntry& entry);

TexturePalette readPalette(const ByteReader& gsRam, std::int64_t block);
Bytes writePalette(const TexturePalette& palette);

Texture readTexture(const TextureEntry& entry, const ByteReader& pixels, const ByteReader& gsRam);

/// Deadlocked stores pixels as the graphics chip's 32-bit mode would lay them out. Gives them in plain rows.
Bytes unswizzled(const Texture& texture);
/// The reverse, for plain rows.
Bytes swizzled(ByteView indices, int width, int height);

} // namespace trestle::ratchet
