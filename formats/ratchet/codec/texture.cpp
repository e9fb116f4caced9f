#include "formats/ratchet/codec/texture.h"

#include "formats/ratchet/codec/limits.h"

namespace trestle::ratchet {
namespace {

/// The graphics chip's order of colours has bits 3 and 4 exchanged.
std::size_t storedPlaceOfColor(std::size_t color) {
    return (color & 0xE7) | (color & 0x08) << 1 | (color & 0x10) >> 1;
}

/// Calls `visit` with each pixel's place in plain rows and as it is stored, unless the two are the same.
template <typename Visit>
void forSwizzledPixels(int width, int height, Visit visit) {
    // A stored word holds two pixels, 8 apart, of each of two rows, 2 apart. In every other pair of rows, the
    // halves of each run of 8 are exchanged.
    for (int y = 0; width % 16 == 0 && height % 4 == 0 && y < height; ++y) {
        const int wordRow = y / 4 * 2 + y % 2;
        const int exchange = (y + 2) / 4 % 2 * 4;
        for (int x = 0; x < width; ++x) {
            const int word = wordRow * width / 2 + x / 16 * 8 + (x % 8 ^ exchange);
            visit(y * width + x, 4 * word + x / 8 % 2 * 2 + y / 2 % 2);
        }
    }
}

} // namespace

TextureEntry readTextureEntry(const ByteReader& table, std::int64_t number) {
    const ByteReader entry = table.part(number * textureEntrySize, textureEntrySize, "texture entry");
    const auto half = [&](std::int64_t offset) { return entry.read<std::int16_t>(offset, "field"); };
    const TextureEntry texture{entry.read<std::int32_t>(0, "pixel offset"),
                               half(0x4),
                               half(0x6),
                               half(0x8),
                               half(0xA),
                               {half(0xC), half(0xE)}};
    if (std::min(texture.width, texture.height) < 1 ||
        std::max(texture.width, texture.height) > maxTextureSide) {
        entry.failAt(4, fmt::format("a texture cannot be {} by {} pixels", texture.width, texture.height));
    }
    return texture;
}

Bytes writeTextureEntry(const TextureEntry& entry) {
    Bytes bytes;
    append<std::int32_t>(bytes, entry.pixelOffset);
    for (const std::int16_t field : {entry.width, entry.height, entry.mipCount, entry.paletteBlock,
                                     entry.mipBlocks[0], entry.mipBlocks[1]}) {
        append<std::int16_t>(bytes, field);
    }
    return bytes;
}

TexturePalette readPalette(const ByteReader& gsRam, std::int64_t block) {
    TexturePalette palette;
    const ByteView stored = gsRam.view(block * gsBlockSize, 4 * palette.size(), "the palette");
    for (std::size_t color = 0; color < palette.size(); ++color) {
        const ByteView rgba = stored.subspan(4 * storedPlaceOfColor(color));
        palette[color] = {rgba[0], rgba[1], rgba[2], rgba[3]};
    }
    return palette;
}

Bytes writePalette(const TexturePalette& palette) {
    Bytes bytes;
    for (std::size_t place = 0; place < palette.size(); ++place) {
        const Color color = palette[storedPlaceOfColor(place)];
        bytes.insert(bytes.end(), {color.r, color.g, color.b, color.a});
    }
    return bytes;
}

Texture readTexture(const TextureEntry& entry, const ByteReader& pixels, const ByteReader& gsRam) {
    return {entry.width, entry.height,
            pixels.view(entry.pixelOffset, entry.width * entry.height, "the texture"),
            readPalette(gsRam, entry.paletteBlock)};
}

Bytes unswizzled(const Texture& texture) {
    Bytes plain(texture.indices.begin(), texture.indices.end());
    forSwizzledPixels(texture.width, texture.height,
                      [&](int place, int stored) { plain[place] = texture.indices[stored]; });
    return plain;
}

Bytes swizzled(ByteView indices, int width, int height) {
    Bytes bytes(indices.begin(), indices.end());
    forSwizzledPixels(width, height, [&](int place, int stored) { bytes[stored] = indices[place]; });
    return bytes;
}

} // namespace trestle::ratchet
