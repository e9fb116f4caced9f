#pragma once

#include "core/document/import.h"
#include "formats/ratchet/level/level_state.h"

namespace trestle::ratchet {

std::optional<ImportOffer> classImportOffer(const LevelState& state);

/// An Insert of the packed class, and a Place if it is a new one.
Import prepareClassImport(const LevelState& state, const ImportRequest& request, Progress& progress);

} // namespace trestle::ratchet
