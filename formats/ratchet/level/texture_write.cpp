#include "formats/ratchet/level/texture_write.h"

#include "formats/ratchet/codec/texture_storage.h"

namespace trestle::ratchet {
namespace {

constexpr std::int32_t gsPaletteFormat = 0;
constexpr std::int32_t gsIndexedFormat = 0x13;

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
            fail("the palettes and mips would exceed the {} bytes that the graphics chip has", gsMemory);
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

/// A texture's bytes, apart from any place.
struct StoredTexture {
    /// Only its size and mip count matter.
    TextureEntry entry;
    /// As pixelRangeOf() and gsRangesOf() divide them.
    Bytes pixels;
    std::vector<Bytes> uploads;
};

StoredTexture storedFormOf(const SharedTexture& asset) {
    const Texture& texture = asset->texture();
    StoredTexture stored{.entry = {0, static_cast<std::int16_t>(texture.width),
                                   static_cast<std::int16_t>(texture.height),
                                   static_cast<std::int16_t>(mipCountOf(texture))},
                         .pixels = Bytes(texture.indices.begin(), texture.indices.end()),
                         .uploads = {writePalette(texture.palette)}};
    for (int number = 1; Bytes & mip : makeMips(texture)) {
        if (number++ < mipsInCore) {
            append(stored.pixels, mip);
        } else {
            stored.uploads.push_back(std::move(mip));
        }
    }
    return stored;
}

TextureEntry tieTextureEntry(const CoreEditor& editor, std::size_t number) {
    return readTextureEntry(readCoreTable({editor.index, "core index"}, CoreTable::TieTextures),
                            static_cast<std::int64_t>(number));
}

StoredTexture readStoredTexture(const CoreEditor& editor, std::size_t number) {
    StoredTexture stored{tieTextureEntry(editor, number)};
    const Range pixels = pixelRangeOf(stored.entry);
    append(stored.pixels,
           ByteReader(editor.core, "core")
               .view(editor.block(CoreBlock::Pixels).start + pixels.start, pixels.size, "a texture"));
    for (const Range& range : gsRangesOf(stored.entry)) {
        append(stored.uploads.emplace_back(),
               ByteReader(editor.gsRam, "GS RAM").view(range.start, range.size, "a texture"));
    }
    return stored;
}

void overwriteTexture(CoreEditor& editor, std::size_t number, const StoredTexture& stored) {
    const TextureEntry entry = tieTextureEntry(editor, number);
    storeBytes(editor.core, editor.block(CoreBlock::Pixels).start + entry.pixelOffset, stored.pixels);
    for (std::size_t upload = 0; const Range& range : gsRangesOf(entry)) {
        storeBytes(editor.gsRam, range.start, stored.uploads[upload++]);
    }
}

/// For the last textures of the table, whose bytes end the pixels and GS RAM.
void cutTextures(CoreEditor& editor, std::size_t first, std::size_t end) {
    const auto shorten = [&](CoreTable table, std::size_t count) {
        const ByteView entries = readCoreTable({editor.index, "core index"}, table).bytes();
        editor.replaceTable(table, Bytes(entries.begin(), entries.end() - count * strideOf(table)));
    };
    std::size_t uploads = 0;
    for (std::size_t number = first; number < end; ++number) {
        uploads += gsRangesOf(tieTextureEntry(editor, number)).size();
    }
    const TextureEntry entry = tieTextureEntry(editor, first);
    const Range block = editor.block(CoreBlock::Pixels);
    editor.fitBlock({block.start + entry.pixelOffset, block.size - entry.pixelOffset}, {});
    editor.gsRam.resize(gsRangesOf(entry).front().start);
    shorten(CoreTable::GsRam, uploads);
    shorten(CoreTable::TieTextures, end - first);
}

void appendStoredTextures(CoreEditor& editor, std::span<const StoredTexture> textures) {
    if (textures.empty()) {
        return;
    }
    const Range block = editor.block(CoreBlock::Pixels);
    if (block.start == 0) {
        fail("no texture can be added: the level's core has no section for pixels");
    }
    GsRamAppender gsRam(editor);
    Bytes pixels;
    Bytes entries;
    for (const StoredTexture& stored : textures) {
        pixels.resize(roundUp(block.size + pixels.size(), gsBlockSize) - block.size);
        TextureEntry entry = stored.entry;
        entry.pixelOffset = static_cast<std::int32_t>(block.size + pixels.size());
        entry.paletteBlock = gsRam.add(gsPaletteFormat, 0, 0, stored.uploads.front());
        append(pixels, stored.pixels);
        for (int place = 0; place + 1 < std::ssize(stored.uploads); ++place) {
            const int mip = mipsInCore + place;
            entry.mipBlocks[place] = gsRam.add(gsIndexedFormat, entry.width >> mip, entry.height >> mip,
                                               stored.uploads[place + 1]);
        }
        append(entries, writeTextureEntry(entry));
    }
    editor.insert(block.end(), pixels);
    editor.appendToTable(CoreTable::GsRam, gsRam.entries);
    editor.appendToTable(CoreTable::TieTextures, entries);
}

} // namespace

void appendTieTextures(CoreEditor& editor, std::span<const SharedTexture> textures) {
    std::vector<StoredTexture> stored;
    std::ranges::transform(textures, std::back_inserter(stored), storedFormOf);
    appendStoredTextures(editor, stored);
}

void writeTieTextures(CoreEditor& editor, const TexturePlan& plan) {
    for (const auto& [number, texture] : plan.overwritten) {
        overwriteTexture(editor, number, storedFormOf(texture));
    }
    std::vector<StoredTexture> moved;
    std::ranges::transform(plan.moved, std::back_inserter(moved),
                           [&](std::size_t number) { return readStoredTexture(editor, number); });
    if (plan.cutCount > 0) {
        cutTextures(editor, plan.keptCount, plan.keptCount + plan.cutCount);
    }
    appendStoredTextures(editor, moved);
    appendTieTextures(editor, plan.appended);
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
