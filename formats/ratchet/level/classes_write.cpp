#include "formats/ratchet/level/classes_write.h"

#include "formats/ratchet/level/texture_write.h"

namespace trestle::ratchet {
namespace {

constexpr std::size_t blobAlignment = 0x40;
constexpr std::size_t entryTextures = 0x10;

std::vector<ClassEntry> tieEntriesOf(const CoreEditor& editor) {
    return readClassEntries({editor.index, "core index"}, CoreTable::TieClasses);
}

std::span<std::uint8_t> tieEntryBytes(CoreEditor& editor) {
    const ByteView table = readCoreTable({editor.index, "core index"}, CoreTable::TieClasses).bytes();
    return std::span(editor.index).subspan(table.data() - editor.index.data(), table.size());
}

/// Behind the last tie class, so that they stay together. Returns its offset.
std::int32_t insertBlob(CoreEditor& editor, ByteView blob) {
    std::int64_t last = 0;
    for (const ClassEntry& entry : tieEntriesOf(editor)) {
        last = entry.coreOffset < std::ssize(editor.core) ? std::max<std::int64_t>(last, entry.coreOffset)
                                                          : last;
    }
    const std::int64_t place = last > 0 ? editor.blockAt(last).end() : std::ssize(editor.core);
    const std::int64_t start = roundUp(place, blobAlignment);
    Bytes content(start - place);
    append(content, blob);
    editor.insert(place, content);
    return static_cast<std::int32_t>(start);
}

/// Whether nothing else in the index points at the class's blob.
bool ownsItsBlock(const CoreEditor& editor, const ClassEntry& entry) {
    return std::ranges::count(readBlockStarts({editor.index, "core index"}, Game::Rac1), entry.coreOffset) ==
           1;
}

void writeOneClass(CoreEditor& editor, ClassEntry entry, ByteView blob) {
    const std::vector<ClassEntry> entries = tieEntriesOf(editor);
    const auto old = std::ranges::find(entries, entry.number, &ClassEntry::number);
    if (old != entries.end() && ownsItsBlock(editor, *old)) {
        entry.coreOffset = old->coreOffset;
        editor.fitBlock(editor.blockAt(old->coreOffset), blob);
    } else {
        entry.coreOffset = insertBlob(editor, blob);
    }
    const Bytes written = writeTieClassEntry(entry);
    if (old == entries.end()) {
        editor.appendToTable(CoreTable::TieClasses, written);
        return;
    }
    // The unknown bytes of the entry stay.
    const std::span<std::uint8_t> own =
        tieEntryBytes(editor).subspan((old - entries.begin()) * written.size());
    store<std::int32_t>(own, 0, entry.coreOffset);
    storeBytes(own, entryTextures, ByteView(written).subspan(entryTextures));
}

void dropClass(CoreEditor& editor, std::int32_t number) {
    const std::vector<ClassEntry> entries = tieEntriesOf(editor);
    if (const auto own = std::ranges::find(entries, number, &ClassEntry::number);
        own != entries.end() && own->coreOffset > 0 && ownsItsBlock(editor, *own)) {
        editor.fitBlock(editor.blockAt(own->coreOffset), {});
    }
    const ByteView table = tieEntryBytes(editor);
    const std::int64_t stride = strideOf(CoreTable::TieClasses);
    Bytes kept;
    for (std::size_t place = 0; place < entries.size(); ++place) {
        if (entries[place].number != number) {
            append(kept, table.subspan(place * stride, stride));
        }
    }
    editor.replaceTable(CoreTable::TieClasses, kept);
}

void renumberTextures(CoreEditor& editor, const TexturePlan& plan) {
    const std::span<std::uint8_t> table = tieEntryBytes(editor);
    for (std::size_t offset = entryTextures; const ClassEntry& entry : tieEntriesOf(editor)) {
        std::ranges::transform(entry.textures, table.begin() + offset,
                               [&](std::size_t number) { return plan.numberOf(number); });
        offset += strideOf(CoreTable::TieClasses);
    }
}

} // namespace

void writeImportedClasses(CoreEditor& editor, const ClassTable& classes) {
    if (classes.imported().empty()) {
        return;
    }
    const TexturePlan plan = planTextures(classes);
    writeTieTextures(editor, plan);
    renumberTextures(editor, plan);
    for (const auto& [number, imported] : classes.imported()) {
        if (imported) {
            Bytes blob = imported->blob;
            writeClassDistances(blob, classes.distancesOf(number));
            writeOneClass(editor, {0, number, classes.textureNumbersOf(imported->asset)}, blob);
        }
    }
    for (const auto& [number, imported] : classes.imported()) {
        if (!imported) {
            dropClass(editor, number);
        }
    }
}

} // namespace trestle::ratchet
