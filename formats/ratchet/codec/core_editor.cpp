#include "formats/ratchet/codec/core_editor.h"

#include "formats/ratchet/codec/limits.h"

namespace trestle::ratchet {
namespace {

/// Keeps the alignment of blobs and of pixels.
constexpr std::int64_t coreShiftStep = 0x100;

Range tableRange(ByteView index, CoreTable table) {
    const ByteView entries = readCoreTable({index, "core index"}, table).bytes();
    return {entries.data() - index.data(), std::ssize(entries)};
}

/// The table and those after it, if nothing follows it in the index but tables that a save moves.
std::vector<CoreTable> lastTablesOf(ByteView index, CoreTable table) {
    constexpr std::array movable{CoreTable::GsRam, CoreTable::TieTextures, CoreTable::TieClasses,
                                 CoreTable::ShrubTextures, CoreTable::ShrubClasses};
    const Range own = tableRange(index, table);
    if (own.size == 0) {
        return {};
    }
    std::vector tables{table};
    for (std::int64_t end = own.end(); end < std::ssize(index);
         end = tableRange(index, tables.back()).end()) {
        const auto* const next = std::ranges::find_if(movable, [&](CoreTable other) {
            const Range range = tableRange(index, other);
            return range.size > 0 && range.start == end;
        });
        if (next == movable.end()) {
            return {};
        }
        tables.push_back(*next);
    }
    return tables;
}

} // namespace

CoreEditor::CoreEditor(ByteView openedCore, ByteView openedIndex, ByteView openedGsRam, Game game)
    : index(openedIndex.begin(), openedIndex.end()), gsRam(openedGsRam.begin(), openedGsRam.end()),
      game_(game) {
    // So that a block can grow without a second copy of the core.
    core.reserve(openedCore.size() + openedCore.size() / 8);
    append(core, openedCore);
}

Range CoreEditor::blockAt(std::int64_t offset) const {
    if (offset < 0 || offset > std::ssize(core)) {
        throw Error("core", std::nullopt, fmt::format("no block can start at {}", offset));
    }
    return ratchet::blockAt(readBlockStarts({index, "core index"}, game_), offset, std::ssize(core));
}

Range CoreEditor::block(CoreBlock which) const {
    const std::optional<std::int64_t> offset = readBlockOffset({index, "core index"}, which);
    return offset ? blockAt(*offset) : Range();
}

void CoreEditor::replaceBlock(const Range& old, ByteView content) {
    expect(old.size > 0, "the block exists");
    if (std::ssize(content) > old.size) {
        insert(old.end(), content.subspan(old.size));
    }
    std::fill_n(core.begin() + old.start, old.size, 0);
    storeBytes(core, old.start, content);
}

void CoreEditor::insert(std::int64_t offset, ByteView content) {
    expect(offset >= 0 && offset <= std::ssize(core), "the place is inside the core");
    const auto shift = static_cast<std::int64_t>(roundUp(content.size(), coreShiftStep));
    if (std::ssize(core) + shift > maxCoreBytes) {
        fail("the core would be larger than the limit of {} bytes", maxCoreBytes);
    }
    shiftOffsets(offset, shift);
    core.insert(core.begin() + offset, shift, 0);
    storeBytes(core, offset, content);
}

void CoreEditor::fitBlock(const Range& old, ByteView content) {
    replaceBlock(old, content);
    if (const std::int64_t spare = (old.size - std::ssize(content)) / coreShiftStep * coreShiftStep;
        spare > 0) {
        shiftOffsets(old.end(), -spare);
        core.erase(core.begin() + old.end() - spare, core.begin() + old.end());
    }
}

void CoreEditor::shiftOffsets(std::int64_t from, std::int64_t shift) {
    const ByteReader reader(index, "core index");
    for (const std::int64_t field : coreOffsetFields(reader, game_, DamagedTables::Refuse)) {
        const std::int64_t start = reader.read<std::int32_t>(field, "core offset");
        if (start != 0 && start >= from && start <= std::ssize(core)) {
            store<std::int32_t>(index, field, static_cast<std::int32_t>(start + shift));
        }
    }
}

void CoreEditor::replaceTable(CoreTable table, ByteView entries) {
    const auto storeCount = [&](CoreTable which, std::size_t size) {
        store<std::int32_t>(index, static_cast<std::size_t>(which),
                            static_cast<std::int32_t>(size / strideOf(which)));
    };
    std::vector<CoreTable> last = lastTablesOf(index, table);
    if (const Range old = tableRange(index, table); last.empty() && std::ssize(entries) <= old.size) {
        storeBytes(index, old.start, entries);
        storeCount(table, entries.size());
        return;
    }
    const Bytes before = index;
    if (last.empty()) {
        last.push_back(table);
    } else {
        index.resize(tableRange(before, table).start);
    }
    for (const CoreTable which : last) {
        const ByteView content =
            which == table ? entries : readCoreTable({before, "core index"}, which).bytes();
        padTo(index, 16);
        storeCount(which, content.size());
        store<std::int32_t>(index, static_cast<std::size_t>(which) + 4,
                            static_cast<std::int32_t>(index.size()));
        append(index, content);
    }
}

void CoreEditor::appendToTable(CoreTable table, ByteView entries) {
    const ByteView old = readCoreTable({index, "core index"}, table).bytes();
    Bytes grown(old.begin(), old.end());
    append(grown, entries);
    replaceTable(table, grown);
}

} // namespace trestle::ratchet
