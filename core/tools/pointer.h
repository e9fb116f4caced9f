#pragma once

#include "core/base/math.h"

namespace trestle {

enum class Button { None, Left, Middle, Right };

/// The mouse and the modifier keys at one moment.
struct Pointer {
    Vector2 pixel = Vector2::Zero();
    bool shift = false;
    bool control = false;
    bool alt = false;
};

} // namespace trestle
