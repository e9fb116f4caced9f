#pragma once

#include "core/objects/object_kind.h"
#include "formats/ratchet/document/level_document.h"
#include "formats/ratchet/tables/handles.h"

#include <utility>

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
ObjectKind mobyClasses();
ObjectKind textures();
ObjectKind pathPoints();
ObjectKind settings();
ObjectKind cameras();
ObjectKind sounds();
ObjectKind cuboids();
ObjectKind spheres();
ObjectKind cylinders();
ObjectKind paths();
ObjectKind pointLights();
} // namespace kinds

struct MatrixAccess;

/// `kind` with the frame, the transform and the matrix fix that ties and shrubs have alike.
ObjectKind withPlacementMatrix(const MatrixAccess& matrices, ObjectKind kind);

/// `keys` and, of the first `count` rows, those whose pvar differs; `pvarOf` is negative for a row without
/// one.
Keys withOwnersOfChangedPvars(Keys keys, const LevelState& state, const LevelState& before, std::size_t count,
                              const std::function<std::int32_t(std::size_t)>& pvarOf);

/// The selector of a pasted placement, unless it picks a light set that the level lacks.
inline std::int32_t lightSelectorHere(const LevelState& state, std::int32_t selector) {
    return std::cmp_less(selector & 15, state.lights().size()) ? selector : 0;
}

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
