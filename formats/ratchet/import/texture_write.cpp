#include "formats/ratchet/import/texture_write.h"

namespace trestle::ratchet {
namespace {

constexpr std::int64_t gsEntrySize = 16;
constexpr std::int64_t gsPaletteSize = 0x400;
constexpr std::int32_t gsPaletteFormat = 0;
constexpr std::int32_t gsIndexedFormat = 0x13;
/// Those after these lie in GS RAM.
constexpr int mipsInCore = 2;

/// The game uploads the entries back to back, so a block's number is the sum of the sizes before it.
std::int64_t uploadedSize(const ByteReader& entries) {
    std::int64_t size = 0;
    for (std::int64_t entry = 0; entry < entries.size(); entry += gsEntrySize) {
        const std::int64_t pixels =
            entries.read<std::int16_t>(entry + 4, "width") * entries.read<std::int16_t>(entry + 6, "height");
        size += entries.read<std::int32_t>(entry, "format") == gsPaletteFormat
                    ? gsPaletteSize
                    : std::max(gsBlockSize, pixels);
    }
    return size;
}

class GsRamAppender {
public:
    /// Padding may follow the uploads, but anything else there would be in the way.
    explicit GsRamAppender(CoreEditor& editor) : gsRam_(editor.gsRam) {
        const std::int64_t size = uploadedSize(readCoreTable({editor.index, "core index"}, CoreTable::GsRam));
        if (size > std::ssize(gsRam_) || size % gsBlockSize != 0 ||
            std::any_of(gsRam_.begin() + size, gsRam_.end(), [](std::uint8_t byte) { return byte != 0; })) {
            fail("no texture can be added: the level's GS RAM has {} bytes, but its table accounts for {}",
                 gsRam_.size(), size);
        }
        gsRam_.resize(size);
    }

    /// Returns its block.
    std::int16_t add(std::int32_t format, int width, int height, ByteView content) {
        constexpr std::size_t gsMemory = 4 << 20;
        const std::size_t offset = gsRam_.size();
        if (offset + content.size() > gsMemory) {
            fail("the palettes and mips would pass the {} bytes that the graphics chip has", gsMemory);
        }
        append<std::int32_t>(entries, format);
        append<std::int16_t>(entries, width);
        append<std::int16_t>(entries, height);
        append<std::int32_t>(entries, offset);
        append<std::int32_t>(entries, offset);
        append(gsRam_, content);
        padTo(gsRam_, gsBlockSize);
        return static_cast<std::int16_t>(offset / gsBlockSize);
    }

    Bytes entries;

private:
    Bytes& gsRam_;
};

} // namespace

void appendTieTextures(CoreEditor& editor, std::span<const SharedTexture> textures) {
    if (textures.empty()) {
        return;
    }
    const Range block = editor.block(CoreBlock::Pixels);
    if (block.start == 0) {
        fail("no texture can be added: the level's core has no place for pixels");
    }
    GsRamAppender gsRam(editor);
    Bytes pixels;
    Bytes entries;
    for (const SharedTexture& asset : textures) {
        const Texture& texture = asset->texture();
        pixels.resize(roundUp(block.size + pixels.size(), gsBlockSize) - block.size);
        TextureEntry entry{
            static_cast<std::int32_t>(block.size + pixels.size()), static_cast<std::int16_t>(texture.width),
            static_cast<std::int16_t>(texture.height), static_cast<std::int16_t>(mipCountOf(texture)),
            gsRam.add(gsPaletteFormat, 0, 0, writePalette(texture.palette))};
        append(pixels, texture.indices);
        for (int number = 1; const Bytes& mip : makeMips(texture)) {
            if (number < mipsInCore) {
                append(pixels, mip);
            } else {
                entry.mipBlocks[number - mipsInCore] =
                    gsRam.add(gsIndexedFormat, texture.width >> number, texture.height >> number, mip);
            }
            ++number;
        }
        append(entries, writeTextureEntry(entry));
    }
    editor.insert(block.end(), pixels);
    editor.appendToTable(CoreTable::GsRam, gsRam.entries);
    editor.appendToTable(CoreTable::TieTextures, entries);
}

std::size_t storedSizeOf(const Texture& texture) {
    std::size_t size = textureEntrySize + gsEntrySize + gsPaletteSize;
    for (int mip = 0; mip < mipCountOf(texture); ++mip) {
        size +=
            roundUp(texture.indices.size() >> 2 * mip, gsBlockSize) + (mip < mipsInCore ? 0 : gsEntrySize);
    }
    return size;
}

} // namespace trestle::ratchet
