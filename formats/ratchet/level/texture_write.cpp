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

Range growingPixelsOf(const CoreEditor& editor) {
    const Range block = editor.block(CoreBlock::Pixels);
    if (block.start == 0) {
        fail("no texture can be added: the level's core has no section for pixels");
    }
    return block;
}

void appendStoredTextures(CoreEditor& editor, CoreTable table, std::span<const StoredTexture> textures) {
    if (textures.empty()) {
        return;
    }
    const Range block = growingPixelsOf(editor);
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
    editor.appendToTable(table, entries);
}

} // namespace

StoredTexture storedFormOf(const SharedTexture& asset, Game game) {
    const Texture texture = asset->plain();
    StoredTexture stored{.entry = {0, static_cast<std::int16_t>(texture.width),
                                   static_cast<std::int16_t>(texture.height),
                                   static_cast<std::int16_t>(mipCountOf(texture))},
                         .uploads = {writePalette(texture.palette)}};
    std::vector<Bytes> mips = makeMips(texture);
    mips.emplace(mips.begin(), texture.indices.begin(), texture.indices.end());
    for (int number = 0; number < std::ssize(mips); ++number) {
        append(number < mipsInCore ? stored.pixels : stored.uploads.emplace_back(),
               game == Game::Rac4 ? swizzled(mips[number], texture.width >> number, texture.height >> number)
                                  : mips[number]);
    }
    return stored;
}

std::int32_t appendPixels(CoreEditor& editor, ByteView pixels) {
    const Range block = growingPixelsOf(editor);
    Bytes padded(roundUp(block.size, gsBlockSize) - block.size);
    append(padded, pixels);
    editor.insert(block.end(), padded);
    return static_cast<std::int32_t>(roundUp(block.size, gsBlockSize));
}

std::int16_t appendUpload(CoreEditor& editor, std::int32_t format, int width, int height, ByteView content) {
    GsRamAppender gsRam(editor);
    const std::int16_t block = gsRam.add(format, width, height, content);
    editor.appendToTable(CoreTable::GsRam, gsRam.entries);
    return block;
}

std::int16_t appendUpload(CoreEditor& editor, const TextureEntry& entry, std::size_t upload,
                          ByteView content) {
    const std::size_t mip = mipsInCore + upload - 1;
    return upload == 0
               ? appendUpload(editor, gsPaletteFormat, 0, 0, content)
               : appendUpload(editor, gsIndexedFormat, entry.width >> mip, entry.height >> mip, content);
}

void withoutFurtherUploads(CoreEditor& editor, const std::function<void()>& work) {
    if (editor.game() == Game::Rac1 || furtherUploadsOf({editor.index, "core index"}).size() == 0) {
        work();
        return;
    }
    Bytes entries;
    append(entries, furtherUploadsOf({editor.index, "core index"}).bytes());
    const std::int64_t start = loadUnchecked<std::int32_t>(&entries[8]);
    Bytes pixels;
    append(pixels, ByteReader(editor.gsRam, "GS RAM").rest(start, "the further uploads").bytes());
    const auto tableOf = [&] {
        return readCoreTable({editor.index, "core index"}, CoreTable::GsRam).bytes();
    };
    const auto placeOfTable = [&] {
        return std::pair(tableOf().data() - editor.index.data(), tableOf().size());
    };
    const auto before = placeOfTable();
    editor.gsRam.resize(start);
    work();
    // They move by as much as was put in front of them. Their offsets count from the first of them.
    const std::int64_t shift = std::ssize(editor.gsRam) - start;
    append(editor.gsRam, pixels);
    if (placeOfTable() != before) {
        for (std::size_t address = 8; address < entries.size(); address += gsEntrySize) {
            store<std::int32_t>(
                entries, address,
                static_cast<std::int32_t>(loadUnchecked<std::int32_t>(&entries[address]) + shift));
        }
        const auto count = static_cast<std::int32_t>(tableOf().size() / gsEntrySize);
        editor.appendToTable(CoreTable::GsRam, entries);
        store<std::int32_t>(editor.index, static_cast<std::size_t>(CoreTable::GsRam), count);
    }
}

void appendTextures(CoreEditor& editor, CoreTable table, std::span<const SharedTexture> textures) {
    std::vector<StoredTexture> stored;
    for (const SharedTexture& texture : textures) {
        stored.push_back(storedFormOf(texture, editor.game()));
    }
    appendStoredTextures(editor, table, stored);
}

void appendTieTextures(CoreEditor& editor, std::span<const SharedTexture> textures) {
    appendTextures(editor, CoreTable::TieTextures, textures);
}

void renumberClassTextures(CoreEditor& editor, CoreTable classes,
                           const std::function<std::size_t(std::size_t)>& numberOf) {
    const ByteReader index(editor.index, "core index");
    std::int64_t offset = readCoreTable(index, classes).bytes().data() - editor.index.data() + 0x10;
    for (const ClassEntry& entry : readClassEntries(index, classes)) {
        std::ranges::transform(entry.textures, editor.index.begin() + offset, numberOf);
        offset += strideOf(classes);
    }
}

void writeTieTextures(CoreEditor& editor, const TexturePlan& plan) {
    for (const auto& [number, texture] : plan.overwritten) {
        overwriteTexture(editor, number, storedFormOf(texture, editor.game()));
    }
    std::vector<StoredTexture> moved;
    std::ranges::transform(plan.moved, std::back_inserter(moved),
                           [&](std::size_t number) { return readStoredTexture(editor, number); });
    if (plan.cutCount > 0) {
        cutTextures(editor, plan.keptCount, plan.keptCount + plan.cutCount);
    }
    appendStoredTextures(editor, CoreTable::TieTextures, moved);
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
