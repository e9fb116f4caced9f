#pragma once

#include "core/base/progress.h"
#include "formats/ratchet/import/welded_model.h"

namespace trestle::ratchet {

/// The three LODs with their morphs, the normals, the scale, and distances that suit the model's size.
/// Throws an Error that names the cause if a class cannot hold the model.
TieClass buildClassGeometry(const Model& model, const MeshMaterials& meshMaterials,
                            std::vector<TieMaterial> materials, std::vector<std::string>& warnings,
                            Progress& progress);

} // namespace trestle::ratchet
