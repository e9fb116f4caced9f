#pragma once

#include "formats/ratchet/codec/range.h"
#include "formats/ratchet/codec/texture.h"

// Where the bytes of a RAC1 texture lie.
namespace trestle::ratchet {

constexpr std::int64_t gsEntrySize = 16;
constexpr std::int64_t gsPaletteSize = 0x400;
/// Those after these lie in GS RAM.
constexpr int mipsInCore = 2;

/// From the start of the core's pixels: the full size and mip 1.
inline Range pixelRangeOf(const TextureEntry& entry) {
    const std::int64_t pixels = std::int64_t{entry.width} * entry.height;
    return {entry.pixelOffset, pixels + (entry.mipCount > 1 ? pixels / 4 : 0)};
}

/// In GS RAM, in bytes: the palette, then mips 2 and 3 if it has them. Each is one upload.
inline std::vector<Range> gsRangesOf(const TextureEntry& entry) {
    std::vector<Range> ranges{{entry.paletteBlock * gsBlockSize, gsPaletteSize}};
    for (int mip = mipsInCore; mip < std::min<int>(entry.mipCount, 4); ++mip) {
        const std::int64_t pixels = std::int64_t{entry.width >> mip} * (entry.height >> mip);
        ranges.push_back({entry.mipBlocks[mip - mipsInCore] * gsBlockSize, std::max(gsBlockSize, pixels)});
    }
    return ranges;
}

/// A shrub class's entry ends in the blocks of its billboard's palette and four images. Gives their starts.
inline std::vector<Range> billboardRangesOf(const ByteReader& shrubEntries) {
    std::vector<Range> ranges;
    for (std::int64_t entry = 0; entry < shrubEntries.size(); entry += 0x30) {
        const bool hasOne = shrubEntries.read<std::int16_t>(entry + 0x20, "a billboard's width") > 0;
        for (std::int64_t field = 0x26; hasOne && field < 0x30; field += 2) {
            ranges.push_back(
                {shrubEntries.read<std::int16_t>(entry + field, "a block") * gsBlockSize, gsBlockSize});
        }
    }
    return ranges;
}

} // namespace trestle::ratchet
