#include "formats/ratchet/level/texture_storage_edits.h"

#include "formats/ratchet/codec/texture_storage.h"
#include "formats/ratchet/level/level_textures.h"
#include "formats/ratchet/level/texture_write.h"

#include <set>

namespace trestle::ratchet {
namespace {

/// The entries of all four tables as an editor has them now, and who shares bytes with whom.
class EntryEditor {
public:
    EntryEditor(CoreEditor& editor, const OpenedCore& opened)
        : editor_(editor), stashed_(stashedMobyTextures(opened)) {
        for (const TextureTable table : textureTables) {
            const ByteReader stored = readCoreTable({editor.index, "core index"}, coreTableOf(table));
            for (std::int64_t number = 0; number < stored.size() / textureEntrySize; ++number) {
                entries_[{table, static_cast<std::uint16_t>(number)}] = readTextureEntry(stored, number);
            }
        }
        const ByteReader shrubs = readCoreTable({editor.index, "core index"}, CoreTable::ShrubClasses);
        billboards_ = billboardRangesOf(shrubs);
    }

    /// `group` have the same pixels, and all get the picture.
    void replace(const std::set<TextureId>& group, const SharedTexture& picture) {
        const auto mipsOf = [&](TextureId id) { return entries_.at(id).mipCount; };
        const TextureEntry old = entries_.at(std::ranges::max(group, {}, mipsOf));
        StoredTexture stored = storedFormOf(picture, editor_.game());
        const bool keepsSize = old.width == stored.entry.width && old.height == stored.entry.height;
        TextureEntry entry = stored.entry;
        entry.mipCount =
            keepsSize ? std::clamp<std::int16_t>(old.mipCount, 1, entry.mipCount) : entry.mipCount;
        stored.pixels.resize(pixelRangeOf(entry).size);
        const std::vector<Range> oldUploads = gsRangesOf(old);
        for (std::size_t upload = 0; upload < gsRangesOf(entry).size(); ++upload) {
            std::int16_t& block = upload == 0 ? entry.paletteBlock : entry.mipBlocks.at(upload - 1);
            if ((upload == 0 || keepsSize) && upload < oldUploads.size() &&
                ownsUpload(group, oldUploads[upload])) {
                block = static_cast<std::int16_t>(oldUploads[upload].start / gsBlockSize);
                storeBytes(editor_.gsRam, oldUploads[upload].start, stored.uploads[upload]);
            } else {
                block = appendUpload(editor_, entry, upload, stored.uploads[upload]);
            }
        }
        const bool ownsOld = ownsPixels(group, pixelRangeOf(old));
        if (keepsSize && ownsOld) {
            entry.pixelOffset = old.pixelOffset;
            storeBytes(editor_.core, editor_.block(CoreBlock::Pixels).start + old.pixelOffset, stored.pixels);
        } else {
            entry.pixelOffset = appendPixels(editor_, stored.pixels);
        }
        for (const TextureId id : group) {
            const std::int16_t mips = keepsSize ? std::min(mipsOf(id), entry.mipCount) : entry.mipCount;
            (entries_[id] = entry).mipCount = mips;
        }
        if (!keepsSize && ownsOld) {
            cutPixels(pixelRangeOf(old));
        }
    }

    /// A stashed texture has no mips, and its palette may be another's.
    void replaceStashedPalette(TextureId id, const SharedTexture& picture) {
        TextureEntry& entry = entries_.at(id);
        const Bytes palette = writePalette(picture->texture().palette);
        if (const Range old = gsRangesOf(entry).front(); ownsUpload({id}, old)) {
            storeBytes(editor_.gsRam, old.start, palette);
        } else {
            entry.paletteBlock = appendUpload(editor_, entry, 0, palette);
        }
    }

    /// Its palette and small mips stay in GS RAM, where other entries' blocks depend on them.
    void remove(TextureId id) {
        const Range pixels = pixelRangeOf(entries_.at(id));
        const bool isOwn = ownsPixels({id}, pixels);
        entries_.erase(id);
        if (isOwn) {
            cutPixels(pixels);
        }
    }

    /// Writes the tables, and gives the classes the numbers that are left.
    void finish() {
        for (const TextureTable table : textureTables) {
            Bytes bytes;
            std::vector<std::uint8_t> numbers(addedTexture + 1, addedTexture);
            for (const auto& [id, entry] : entries_) {
                if (id.table == table) {
                    numbers[std::min<std::size_t>(id.number, addedTexture)] =
                        std::min<std::size_t>(bytes.size() / textureEntrySize, addedTexture);
                    append(bytes, writeTextureEntry(entry));
                }
            }
            const bool shrinks =
                std::ssize(bytes) < readCoreTable({editor_.index, "core index"}, coreTableOf(table)).size();
            if (!sameBytes(bytes, readCoreTable({editor_.index, "core index"}, coreTableOf(table)).bytes())) {
                editor_.replaceTable(coreTableOf(table), bytes);
            }
            if (shrinks) {
                renumberClassTextures(
                    editor_, table == TextureTable::Tie ? CoreTable::TieClasses : CoreTable::ShrubClasses,
                    [&](std::size_t number) { return numbers[number]; });
            }
        }
    }

    bool isStashed(TextureId id) const {
        return id.table == TextureTable::Moby && stashed_.contains(id.number);
    }

private:
    bool ownsUpload(const std::set<TextureId>& group, const Range& range) const {
        const auto overlaps = [&](const Range& other) { return range.overlaps(other); };
        return range.start >= 0 && range.end() <= std::ssize(editor_.gsRam) &&
               std::ranges::none_of(billboards_, overlaps) &&
               std::ranges::none_of(entries_, [&](const auto& other) {
                   return !group.contains(other.first) &&
                          std::ranges::any_of(gsRangesOf(other.second), overlaps);
               });
    }

    bool ownsPixels(const std::set<TextureId>& group, const Range& range) const {
        return range.start >= 0 && range.end() <= editor_.block(CoreBlock::Pixels).size &&
               std::ranges::none_of(entries_, [&](const auto& other) {
                   return !group.contains(other.first) && !isStashed(other.first) &&
                          range.overlaps(pixelRangeOf(other.second));
               });
    }

    /// Gives back the whole blocks of 0x100 bytes.
    void cutPixels(Range range) {
        const Range block = editor_.block(CoreBlock::Pixels);
        range.size = range.size / gsBlockSize * gsBlockSize;
        // An empty block could not be told from the next.
        if (range.size == 0 || range.size == block.size) {
            return;
        }
        editor_.fitBlock({block.start + range.start, range.size}, {});
        for (auto& [id, entry] : entries_) {
            if (!isStashed(id) && entry.pixelOffset >= range.end()) {
                entry.pixelOffset -= static_cast<std::int32_t>(range.size);
            }
        }
    }

    CoreEditor& editor_;
    std::set<std::size_t> stashed_;
    std::map<TextureId, TextureEntry> entries_;
    std::vector<Range> billboards_;
};

} // namespace

void writeStashedTextures(CoreEditor& editor, const LevelState& state) {
    for (const auto& [id, picture] : state.textures().all()) {
        const OpenedCore& core = state.opened().core;
        if (id.table == TextureTable::Moby && picture && stashedMobyTextures(core).contains(id.number)) {
            const Texture& opened = state.opened().textures().at(id.table).at(id.number)->texture();
            storeBytes(editor.gsRam, opened.indices.data() - core.gsRam().bytes().data(),
                       ByteView(storedFormOf(picture, editor.game()).pixels).first(opened.indices.size()));
        }
    }
}

void writeTextureEdits(CoreEditor& editor, const LevelState& state) {
    if (state.textures().all().empty()) {
        return;
    }
    // From an opened texture to its entry, which the classes' edits may have moved or taken away.
    std::map<TextureId, TextureId> entryOf;
    std::vector<TextureId> deleted;
    for (const TextureTable table : textureTables) {
        const std::vector<TextureId> kept = texturesOf(state, table);
        for (std::uint16_t number = 0; const TextureId id : texturesOf(state, table, true)) {
            entryOf[id] = {table, number++};
            if (state.textures().all().contains(id) && std::ranges::count(kept, id) == 0) {
                deleted.push_back(entryOf[id]);
            }
        }
    }
    EntryEditor entries(editor, state.opened().core);
    for (const TextureId id : deleted) {
        entries.remove(id);
    }
    std::set<TextureId> done;
    for (const auto& [id, picture] : state.textures().all()) {
        if (!picture || !entryOf.contains(id) || done.contains(id)) {
            continue;
        }
        if (entries.isStashed(id)) {
            entries.replaceStashedPalette(id, picture);
            continue;
        }
        std::set<TextureId> group;
        for (const TextureId other : texturesSharingPixels(state.opened(), id)) {
            const SharedTexture theirs = state.textures().replacementOf(other);
            if (theirs && entryOf.contains(other) && sameTexture(theirs->texture(), picture->texture())) {
                group.insert(entryOf[other]);
                done.insert(other);
            }
        }
        entries.replace(group, picture);
    }
    entries.finish();
}

} // namespace trestle::ratchet
