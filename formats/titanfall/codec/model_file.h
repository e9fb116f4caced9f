#pragma once

#include "core/base/math.h"
#include "core/io/file.h"

namespace trestle::titanfall {

/// The little that a port needs from a prop's .mdl file.
struct ModelCollision {
    Box bounds;
    std::uint32_t contents = 0;
};

/// Versions 52 and 53. Throws an Error if the file is of another, is damaged or has no collision.
ModelCollision readModelCollision(const File& file);

} // namespace trestle::titanfall
