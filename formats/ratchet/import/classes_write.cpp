#include "formats/ratchet/import/classes_write.h"

#include "formats/ratchet/import/texture_write.h"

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

void writeOneClass(CoreEditor& editor, ClassEntry entry, ByteView blob) {
    const std::vector<ClassEntry> entries = tieEntriesOf(editor);
    const auto old = std::ranges::find(entries, entry.number, &ClassEntry::number);
    if (old != entries.end() && std::ranges::count(entries, old->coreOffset, &ClassEntry::coreOffset) == 1) {
        entry.coreOffset = old->coreOffset;
        editor.replaceBlock(editor.blockAt(old->coreOffset), blob);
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

/// Its blob stays, as the unused end of the block before it.
void dropEntry(CoreEditor& editor, std::int32_t number) {
    const std::vector<ClassEntry> entries = tieEntriesOf(editor);
    const std::span<std::uint8_t> table = tieEntryBytes(editor);
    const std::int64_t stride = strideOf(CoreTable::TieClasses);
    Bytes kept;
    for (std::size_t place = 0; place < entries.size(); ++place) {
        if (entries[place].number != number) {
            append(kept, ByteView(table).subspan(place * stride, stride));
        }
    }
    storeBytes(table, 0, kept);
    store<std::int32_t>(editor.index, static_cast<std::size_t>(CoreTable::TieClasses), kept.size() / stride);
}

} // namespace

void writeImportedClasses(CoreEditor& editor, const ClassTable& classes) {
    appendTieTextures(editor, classes.addedTextures());
    for (const auto& [number, imported] : classes.imported()) {
        if (imported) {
            Bytes blob = imported->blob;
            writeClassDistances(blob, classes.distancesOf(number));
            writeOneClass(editor, {0, number, classes.textureNumbersOf(imported->asset)}, blob);
        }
    }
    for (const auto& [number, imported] : classes.imported()) {
        if (!imported) {
            dropEntry(editor, number);
        }
    }
}

} // namespace trestle::ratchet
