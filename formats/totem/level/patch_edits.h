#pragma once

#include "core/document/edit.h"
#include "formats/totem/level/level_state.h"

// Adding and removing the patches of a level. Each function takes patches and faces alike.
namespace trestle::totem {

/// What an Insert of a face takes, from the fields of `add`.
Bytes packExtrusion(const Document& level, const LevelState& state, const Record& fields);
/// Returns the new patch, as a face if a node was named.
Handle insertExtrusion(LevelState& state, ByteView packed);

/// One Insert for each border side.
std::vector<Edit> editsToExtrude(const LevelState& state, std::span<const Handle> patches);

void removePatchObjects(LevelState& state, std::span<const Handle> patches);

} // namespace trestle::totem
