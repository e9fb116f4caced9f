#pragma once

#include "core/base/numbering.h"

namespace trestle::ratchet {

/// Covers triangles with strips of vertices. Each starts with a triangle that is wound as it was given,
/// since RAC1 never sets a strip's winding flag, and none holds a triangle that was not given.
/// meshoptimizer's strips are cut short for a vertex cache, and turn by means of such triangles.
std::vector<Numbers> makeStrips(const Numbers& corners, std::size_t vertexCount);

} // namespace trestle::ratchet
