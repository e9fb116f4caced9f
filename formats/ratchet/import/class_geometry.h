#pragma once

#include "core/base/progress.h"
#include "formats/ratchet/import/welded_model.h"

namespace trestle::ratchet {

/// The share of LOD 0's triangles that each further LOD keeps.
using LodRatios = std::array<float, lodCount - 1>;
constexpr LodRatios defaultLodRatios{0.5F, 0.25F};

/// The three LODs with their morphs, the normals, the scale, and distances that suit the model's size.
/// Throws an Error that names the cause if a class cannot hold the model.
TieClass buildClassGeometry(const Model& model, const MeshMaterials& meshMaterials,
                            std::vector<TieMaterial> materials, std::vector<std::string>& warnings,
                            Progress& progress, const LodRatios& ratios = defaultLodRatios);

} // namespace trestle::ratchet
