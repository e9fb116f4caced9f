#include "formats/ratchet/level/classes_write.h"

#include "formats/ratchet/level/texture_write.h"

namespace trestle::ratchet {
namespace {

constexpr std::size_t blobAlignment = 0x40;
constexpr std::size_t entryTextures = 0x10;

/// The tie or the shrub classes of an editor.
class ClassWriter {
public:
    ClassWriter(CoreEditor& editor, CoreTable table) : editor_(editor), table_(table) {}

    /// `entry` is as in the index, and gets its offset here.
    void put(Bytes entry, ByteView blob) {
        const std::vector<ClassEntry> all = entries();
        const auto old = std::ranges::find(all, loadUnchecked<std::int32_t>(&entry[4]), &ClassEntry::number);
        if (old != all.end() && ownsItsBlock(*old)) {
            store<std::int32_t>(entry, 0, old->coreOffset);
            editor_.fitBlock(editor_.blockAt(old->coreOffset), blob);
        } else {
            store<std::int32_t>(entry, 0, insertBlob(blob));
        }
        if (old == all.end()) {
            editor_.appendToTable(table_, entry);
            return;
        }
        // The unknown bytes of the entry stay.
        const std::span<std::uint8_t> own = entryBytes().subspan((old - all.begin()) * entry.size());
        storeBytes(own, 0, ByteView(entry).first(4));
        storeBytes(own, entryTextures, ByteView(entry).subspan(entryTextures));
    }

    void drop(std::int32_t number) {
        const std::vector<ClassEntry> all = entries();
        if (const auto own = std::ranges::find(all, number, &ClassEntry::number);
            own != all.end() && own->coreOffset > 0 && ownsItsBlock(*own)) {
            editor_.fitBlock(editor_.blockAt(own->coreOffset), {});
        }
        const ByteView table = entryBytes();
        const std::int64_t stride = strideOf(table_);
        Bytes kept;
        for (std::size_t place = 0; place < all.size(); ++place) {
            if (all[place].number != number) {
                append(kept, table.subspan(place * stride, stride));
            }
        }
        editor_.replaceTable(table_, kept);
    }

private:
    std::vector<ClassEntry> entries() const {
        return readClassEntries({editor_.index, "core index"}, table_);
    }

    std::span<std::uint8_t> entryBytes() {
        const ByteView table = readCoreTable({editor_.index, "core index"}, table_).bytes();
        return std::span(editor_.index).subspan(table.data() - editor_.index.data(), table.size());
    }

    /// Behind the last class of the table, so that they stay together. Returns its offset.
    std::int32_t insertBlob(ByteView blob) {
        std::int64_t last = 0;
        for (const ClassEntry& entry : entries()) {
            last = entry.coreOffset < std::ssize(editor_.core)
                       ? std::max<std::int64_t>(last, entry.coreOffset)
                       : last;
        }
        const std::int64_t place = last > 0 ? editor_.blockAt(last).end() : std::ssize(editor_.core);
        const std::int64_t start = roundUp(place, blobAlignment);
        Bytes content(start - place);
        append(content, blob);
        editor_.insert(place, content);
        return static_cast<std::int32_t>(start);
    }

    /// Whether nothing else in the index points at the class's blob.
    bool ownsItsBlock(const ClassEntry& entry) const {
        return std::ranges::count(readBlockStarts({editor_.index, "core index"}, editor_.game()),
                                  entry.coreOffset) == 1;
    }

    CoreEditor& editor_;
    CoreTable table_;
};

} // namespace

void writeImportedClasses(CoreEditor& editor, const ClassTable& classes) {
    if (classes.imported().empty()) {
        return;
    }
    const TexturePlan& plan = classes.plan();
    writeTieTextures(editor, plan);
    renumberClassTextures(editor, CoreTable::TieClasses,
                          [&](std::size_t number) { return plan.numberOf(number); });
    ClassWriter writer(editor, CoreTable::TieClasses);
    for (const auto& [number, imported] : classes.imported()) {
        if (imported) {
            Bytes blob = imported->blob;
            writeClassDistances(blob, classes.distancesOf(number));
            writer.put(writeTieClassEntry({0, number, classes.textureNumbersOf(imported->asset)}), blob);
        }
    }
    for (const auto& [number, imported] : classes.imported()) {
        if (!imported) {
            writer.drop(number);
        }
    }
}

void writeShrubClasses(CoreEditor& editor, const ShrubClasses& classes) {
    if (classes.edited().empty()) {
        return;
    }
    const std::vector<SharedTexture> added = classes.addedTextures();
    const std::int64_t firstAdded =
        readCoreTable({editor.index, "core index"}, CoreTable::ShrubTextures).size() / textureEntrySize;
    appendTextures(editor, CoreTable::ShrubTextures, added);
    ClassWriter writer(editor, CoreTable::ShrubClasses);
    for (const auto& [number, whole] : classes.edited()) {
        if (!whole) {
            writer.drop(number);
            continue;
        }
        Bytes entry = whole->entry;
        for (std::size_t place = 0; place < whole->textures.size(); ++place) {
            if (std::uint8_t& texture = entry[entryTextures + place]; texture == addedTexture) {
                texture = firstAdded + (std::ranges::find(added, whole->textures[place]) - added.begin());
            }
        }
        for (std::size_t place = 0; place < whole->billboard.size(); ++place) {
            if (const ByteReader upload(whole->billboard[place], "billboard"); upload.size() > 0) {
                store<std::int16_t>(entry, billboardBlocksField + 2 * place,
                                    appendUpload(editor, upload.read<std::int32_t>(0, "format"),
                                                 upload.read<std::int16_t>(4, "width"),
                                                 upload.read<std::int16_t>(6, "height"),
                                                 upload.rest(8, "pixels").bytes()));
            }
        }
        writer.put(std::move(entry), whole->blob);
    }
}

} // namespace trestle::ratchet
