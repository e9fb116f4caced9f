#pragma once

#include "formats/ratchet/import/welded_model.h"
#include "formats/ratchet/level/texture_encode.h"

namespace trestle::ratchet {

struct ClassMaterials {
    MeshMaterials ofMeshes;
    std::vector<TieMaterial> materials;
    /// For each material.
    std::vector<SharedTexture> textures;
};

/// Meshes that look alike share a material. An image that one of `known` shows is not encoded again; the
/// earliest is taken, and some may be null. Throws if there are more materials than a class can have.
ClassMaterials chooseMaterials(const Model& model, std::span<const SharedTexture> known,
                               std::vector<std::string>& warnings, int longestSide = textureSides.back());

} // namespace trestle::ratchet
