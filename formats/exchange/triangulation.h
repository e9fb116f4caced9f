#pragma once

#include "core/base/math.h"

#include <span>
#include <vector>

namespace trestle::exchange {

struct Triangulation {
    /// Places in the outline, wound as it is.
    std::vector<std::array<std::uint32_t, 3>> triangles;
    /// The outline crosses itself, so the triangles overlap.
    bool crossesItself = false;
};

/// Cuts a face of three corners or more, which may be concave or reach a hole along a doubled edge. Assimp
/// 5.2 covers the notch of a face whose inner corner lies on a diagonal.
Triangulation triangulate(std::span<const Vector3> outline);

} // namespace trestle::exchange
