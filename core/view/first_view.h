#pragma once

#include "core/view/picker.h"

namespace trestle {

/// Points that enclose the playable part of what is shown: all of it, unless the scene has far scenery.
std::vector<Vector3> playablePoints(const Stage& stage);

/// Frames the playable part or, if walls hide that from outside, looks over it from behind a spawn.
Camera firstView(const Stage& stage, Picker& picker, Camera camera);

} // namespace trestle
