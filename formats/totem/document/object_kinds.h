#pragma once

#include "core/objects/object_kind.h"
#include "formats/totem/codec/limits.h"
#include "formats/totem/document/archive_document.h"

template <>
struct trestle::LevelAccess<trestle::totem::LevelState> {
    static const totem::LevelState& read(const Document& document) { return totem::stateOf(document); }
    static totem::LevelState& change(Document& document) { return totem::stateToChange(document); }
};

namespace trestle::totem {

const KindList& archiveKindList();

namespace kinds {
ObjectKind nodes();
ObjectKind surfaces();
ObjectKind points();
ObjectKind patches();
ObjectKind grips();
ObjectKind faces();
ObjectKind files();
ObjectKind bitmaps();
} // namespace kinds

/// For nodes, surfaces, files and bitmaps, whose keys are all places in the archive.
KeyScheme fileKeys(std::uint32_t kind);
/// For a surface, or for a file that may hold one.
std::optional<Node> curvedNodeOf(const ArchiveDocument& archive, Handle object, int steps);

inline Property asCoordinates(Property property) {
    return withRange(-maxCoordinate, maxCoordinate, std::move(property));
}

} // namespace trestle::totem
