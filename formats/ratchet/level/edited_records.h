#pragma once

#include "formats/ratchet/codec/tie_instance.h"
#include "formats/ratchet/tables/placement_table.h"

// A gameplay copy's own records, with only those fields that an edit has changed: the copies may differ.
namespace trestle::ratchet {

inline TieInstance withEditedFields(TieInstance own, const TieInstance& opened, const TieInstance& edited) {
    const auto take = [&](auto... fields) {
        ((own.*fields = edited.*fields == opened.*fields ? own.*fields : edited.*fields), ...);
    };
    take(&TieInstance::classNumber, &TieInstance::drawDistance, &TieInstance::unknown08,
         &TieInstance::occlusionKey, &TieInstance::matrix, &TieInstance::ambient, &TieInstance::lightSelector,
         &TieInstance::uid, &TieInstance::unknownD8, &TieInstance::colors);
    return own;
}

inline Bytes withEditedFields(Bytes own, const Bytes& opened, const Bytes& edited) {
    if (own == opened || edited.size() != opened.size()) {
        return edited;
    }
    for (std::size_t offset = 0; offset < own.size(); offset += 4) {
        if (const std::size_t length = std::min<std::size_t>(4, own.size() - offset);
            std::memcmp(&edited[offset], &opened[offset], length) != 0) {
            std::memcpy(&own[offset], &edited[offset], length);
        }
    }
    return own;
}

template <typename Instance>
Instance withEditedFields(Instance own, const Instance& opened, const Instance& edited) {
    for (std::size_t word = 0; word < own.words.size(); ++word) {
        own.words[word] = edited.words[word] == opened.words[word] ? own.words[word] : edited.words[word];
    }
    return own;
}

/// `table` is a PlacementTable or a RecordTable.
template <typename Instance, typename Table>
std::vector<Instance> editedInstances(const std::vector<Instance>& own, const Table& table) {
    std::vector<Instance> instances;
    instances.reserve(table.count());
    for (const std::uint32_t row : table.existingRows()) {
        const Instance* opened = table.asOpened(row);
        instances.push_back(opened != nullptr ? withEditedFields(own[row], *opened, table[row]) : table[row]);
    }
    return instances;
}

} // namespace trestle::ratchet
