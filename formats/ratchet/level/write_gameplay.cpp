#include "formats/ratchet/level/write_gameplay.h"

#include "formats/ratchet/codec/gameplay.h"

namespace trestle::ratchet {
namespace {

/// A copy's own record, with those fields that an edit has changed.
TieInstance withEditedFields(TieInstance own, const TieInstance& opened, const TieInstance& edited) {
    const auto take = [&](auto... fields) {
        ((own.*fields = edited.*fields == opened.*fields ? own.*fields : edited.*fields), ...);
    };
    take(&TieInstance::classNumber, &TieInstance::drawDistance, &TieInstance::unknown08,
         &TieInstance::occlusionKey, &TieInstance::matrix, &TieInstance::ambient, &TieInstance::lightSelector,
         &TieInstance::uid, &TieInstance::unknownD8);
    return own;
}

std::vector<TieInstance> editedTies(const OpenedGameplay& copy, const TieTable& table) {
    const auto order = table.order();
    std::vector<TieInstance> ties;
    ties.reserve(order->rows.size());
    for (const std::uint32_t row : order->rows) {
        const TieInstance* opened = table.asOpened(row);
        ties.push_back(opened != nullptr ? withEditedFields(copy.ties[row], *opened, table[row])
                                         : table[row]);
    }
    return ties;
}

/// Mappings that no edit concerns stay as they are, even if they do not line up with the ties.
OcclusionMappings editedMappings(OcclusionMappings mappings, const std::vector<TieInstance>& ownTies,
                                 const TieTable& table) {
    const std::vector<OcclusionRecord> old = recordsOfTies(mappings.ties, ownTies);
    const auto order = table.order();
    std::vector<OcclusionRecord> records;
    for (const std::uint32_t row : order->rows) {
        const TieInstance* opened = table.asOpened(row);
        const bool keepsKey = opened != nullptr && opened->occlusionKey == table[row].occlusionKey;
        records.push_back({table.keepsOcclusion(row) ? old[row].bit : alwaysVisibleBit,
                           keepsKey ? old[row].key : table[row].occlusionKey});
    }
    if (records != old) {
        mappings.ties = std::move(records);
    }
    return mappings;
}

/// Entries that no tie used before are of unknown purpose, and stay.
std::vector<std::int32_t> editedClassList(const std::vector<std::int32_t>& list,
                                          const std::vector<TieInstance>& oldTies,
                                          const std::vector<TieInstance>& ties) {
    std::vector<std::int32_t> before = classesInUse(oldTies);
    std::vector<std::int32_t> edited = classesInUse(ties);
    if (edited == before) {
        return list;
    }
    before.insert(before.end(), edited.begin(), edited.end());
    std::ranges::sort(before);
    std::ranges::copy_if(list, std::back_inserter(edited),
                         [&](std::int32_t number) { return !std::ranges::binary_search(before, number); });
    return edited;
}

} // namespace

Bytes writeGameplay(const OpenedGameplay& copy, const TieTable& table) {
    Bytes bytes = copy.bytes;
    const std::vector<TieInstance> ties = editedTies(copy, table);
    if (ties != copy.ties) {
        const std::optional<ByteReader> old = readSection(copy.bytes, Section::Ties);
        bytes = writeSection(bytes, Section::Ties, listHeaderSize + tieInstanceSize * copy.ties.size(),
                             writeTies(ties, old ? old->bytes() : ByteView()));
    }
    if (copy.classList) {
        bytes = writeSection(bytes, Section::TieClassList, 4 + 4 * copy.classList->size(),
                             writeClassList(editedClassList(*copy.classList, copy.ties, ties)));
    }
    if (copy.mappings) {
        bytes = writeSection(bytes, Section::OcclusionMappings, copy.mappings->storedSize(),
                             writeOcclusionMappings(editedMappings(*copy.mappings, copy.ties, table)));
    }
    return bytes;
}

Bytes writeOcclusionRange(ByteView range, const OcclusionMappings& mappings,
                          const std::vector<TieInstance>& openedTies, const TieTable& table) {
    Bytes bytes = writeOcclusionMappings(editedMappings(mappings, openedTies, table));
    bytes.resize(std::max(bytes.size(), mappings.storedSize()));
    append(bytes, range.subspan(std::min(bytes.size(), range.size())));
    return bytes;
}

} // namespace trestle::ratchet
