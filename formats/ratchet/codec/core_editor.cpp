#include "formats/ratchet/codec/core_editor.h"

#include "formats/ratchet/codec/limits.h"

namespace trestle::ratchet {
namespace {

/// Keeps the alignment of blobs and of pixels.
constexpr std::int64_t coreShiftStep = 0x100;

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
    const ByteReader reader(index, "core index");
    for (const std::int64_t field : coreOffsetFields(reader, game_, DamagedTables::Refuse)) {
        const std::int64_t start = reader.read<std::int32_t>(field, "core offset");
        if (start != 0 && start >= offset && start <= std::ssize(core)) {
            store<std::int32_t>(index, field, static_cast<std::int32_t>(start + shift));
        }
    }
    core.insert(core.begin() + offset, shift, 0);
    storeBytes(core, offset, content);
}

void CoreEditor::appendToTable(CoreTable table, ByteView entries) {
    const auto field = static_cast<std::size_t>(table);
    const ByteView old = readCoreTable({index, "core index"}, table).bytes();
    Bytes grown(old.begin(), old.end());
    append(grown, entries);
    if (!old.empty() && old.data() + old.size() == index.data() + index.size()) {
        index.resize(index.size() - old.size());
    }
    padTo(index, 16);
    store<std::int32_t>(index, field, static_cast<std::int32_t>(std::ssize(grown) / strideOf(table)));
    store<std::int32_t>(index, field + 4, static_cast<std::int32_t>(index.size()));
    append(index, grown);
}

} // namespace trestle::ratchet
