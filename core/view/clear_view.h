#pragma once

#include "core/view/picker.h"

namespace trestle {

/// Frames objects, or parts with what lies around them. If a wall would hide them, it looks from another
/// side, or from in front of the wall. Empty if they are nowhere.
std::optional<Camera> clearViewOf(std::span<const Handle> objects, const Stage& stage, Picker& picker,
                                  const Camera& camera);

} // namespace trestle
