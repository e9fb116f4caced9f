#pragma once

#include "core/document/inspection.h"
#include "formats/totem/level/handles.h"
#include "formats/totem/level/payloads.h"

namespace trestle::totem {

std::vector<Problem> findProblems(const LevelState& state, const Payloads& payloads, Progress& progress);

/// Of release 0.1; see packaging/compat. False for a rule that has no fix on that object.
bool mend(LevelState& state, std::string_view rule, Handle object);

} // namespace trestle::totem
