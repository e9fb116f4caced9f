#pragma once

#include "core/base/progress.h"
#include "formats/titanfall/codec/tricoll.h"
#include "formats/titanfall/import/welding.h"

namespace trestle::titanfall {

/// The most that is known to have worked in a header made outside the games' own compiler. With three
/// vertices of its own for each triangle, it still keeps within the limits of an index.
constexpr std::size_t trianglesPerNewHeader = 300;

/// Compact headers of one texture each, with height bits and nodes but no bevels. `textures` has an entry for
/// each of the model's meshes, and `cellSize` is the collision grid's.
std::vector<TriColl> splitIntoHeaders(const WeldedMesh& mesh, std::span<const std::uint16_t> textures,
                                      float cellSize, Progress& progress);
/// The same, but no header has faces of two meshes.
std::vector<TriColl> splitEachMesh(const WeldedMesh& mesh, std::span<const std::uint16_t> textures,
                                   float cellSize, Progress& progress);

} // namespace trestle::titanfall
