#pragma once

#include "core/objects/object_kind.h"
#include "formats/ratchet/document/level_document.h"
#include "formats/ratchet/tables/handles.h"

template <>
struct trestle::LevelAccess<trestle::ratchet::LevelState> {
    static const ratchet::LevelState& read(const Document& document) { return ratchet::stateOf(document); }
    static ratchet::LevelState& change(Document& document) { return ratchet::stateOf(document); }
};

namespace trestle::ratchet {

const KindList& levelKindList();

namespace kinds {
ObjectKind ties();
ObjectKind tieClasses();
ObjectKind shrubs();
ObjectKind shrubClasses();
ObjectKind mobys();
ObjectKind collisionBlocks();
ObjectKind collisionFaces();
} // namespace kinds

struct MatrixAccess;

/// `kind` with the frame, the transform and the matrix fix that ties and shrubs have alike.
ObjectKind withPlacementMatrix(const MatrixAccess& matrices, ObjectKind kind);

/// A kind that is the records of one of the gameplay's lists. They can be changed, but not added or deleted.
ObjectKind listKind(Kind description, GameplayList list, const std::vector<RecordField>& fields);

inline std::optional<std::size_t> rowOf(Handle replaces) {
    return replaces ? std::optional<std::size_t>(replaces.key) : std::nullopt;
}

template <typename Instance>
std::size_t countOfClass(const PlacementTable<Instance>& table, Handle someClass) {
    std::size_t count = 0;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        count += runOf(table[row]) == classNumberOf(someClass) && table.exists(row) ? 1 : 0;
    }
    return count;
}

} // namespace trestle::ratchet
