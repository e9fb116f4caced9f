#pragma once

#include "core/view/picker.h"

namespace trestle {

/// Frames the points, which enclose the selection. If a wall would hide them, it looks from another side, or
/// else from before the wall.
Camera clearViewOf(std::span<const Vector3> points, const Stage& stage, Picker& picker, Camera camera);

} // namespace trestle
