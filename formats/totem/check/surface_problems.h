#pragma once

#include "core/document/inspection.h"
#include "formats/totem/level/handles.h"

namespace trestle::totem {

constexpr const char* staleBoundsRule = "stale-bounds";

/// Checks a surface as it would be saved.
void checkSurface(const LevelState& state, FileIndex file, std::vector<Problem>& found);

bool hasBadIndex(const Surface& surface);

/// "patch 3", or "12 patches (3, 4, 9, ...)".
std::string listed(std::string_view one, std::string_view many, const std::vector<std::uint32_t>& numbers);

} // namespace trestle::totem
