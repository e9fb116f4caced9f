#pragma once

#include "formats/totem/check/surface_problems.h"
#include "formats/totem/level/handles.h"

namespace trestle::totem {

constexpr const char* staleMatrixRule = "stale-matrix";

void rebuildMatrices(LevelState& state, Handle node);
void refitNodeBounds(LevelState& state, Handle node);
void refitSurfaceBounds(LevelState& state, Handle surface);

} // namespace trestle::totem
