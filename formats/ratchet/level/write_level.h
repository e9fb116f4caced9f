#pragma once

#include "core/document/output.h"
#include "formats/ratchet/level/level_state.h"

namespace trestle::ratchet {

struct WrittenLevel {
    /// A part that no edit reaches is the opened one.
    LevelParts parts;
    std::vector<std::string> warnings;
};

WrittenLevel writeLevel(const LevelState& state, const SaveOptions& options, Progress& progress);

/// The decompressed core with the edits to its classes. For a level whose core was readable.
Bytes writeCore(const LevelState& state);

} // namespace trestle::ratchet
