#pragma once

#include "core/scene/model.h"

// What an export and an import must agree on.
namespace trestle::exchange {

/// Turns a level's axes into a model file's.
inline Matrix3 fileAxes(int upAxis, bool nativeAxes) {
    Matrix3 axes = Matrix3::Identity();
    if (!nativeAxes && upAxis == 2) {
        axes << 1, 0, 0, 0, 0, 1, 0, -1, 0;
    }
    return axes;
}

/// Where the window cuts a texture out.
constexpr float exportedAlphaCutoff = 0.25F;

/// Ends the name of a material that clamps. OBJ and COLLADA have no other place for that which Blender keeps.
inline const char* clampSuffix(bool clampU, bool clampV) {
    return clampU ? (clampV ? "_clamp_uv" : "_clamp_u") : (clampV ? "_clamp_v" : "");
}

} // namespace trestle::exchange
