#pragma once

#include "core/document/output.h"
#include "formats/totem/level/payloads.h"

namespace trestle::totem {

/// `target` is either file of a pair.
Report saveLevel(const LevelState& state, const Payloads& payloads, const Path& target,
                 const SaveOptions& options, Progress& progress);

} // namespace trestle::totem
