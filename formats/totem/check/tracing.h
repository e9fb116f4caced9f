#pragma once

#include "core/document/inspection.h"
#include "formats/totem/level/handles.h"

namespace trestle::totem {

/// Through the patches of every placement, drawn or not, and the drawn triangles of meshes.
Trace traceRay(const LevelState& state, const Ray& ray);

} // namespace trestle::totem
