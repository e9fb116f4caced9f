#pragma once

#include "formats/titanfall/map/map_state.h"

#include <set>

// Edits of some of a header's triangles and vertices.
namespace trestle::titanfall {

using TriangleNumbers = std::set<std::uint32_t>;

/// The others keep their order. A header cannot be empty, and so goes with its last triangle.
void removeTriangles(MapState& state, std::uint32_t key, const TriangleNumbers& triangles);

/// The header with those triangles facing the other way.
Header withTrianglesFlipped(Header header, const TriangleNumbers& triangles);

/// The other vertices, of any header of the same model, that are where one of these is.
std::vector<Handle> coincidentVertices(const MapState& state, std::span<const Handle> vertices);

} // namespace trestle::titanfall
