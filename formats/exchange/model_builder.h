#pragma once

#include "formats/exchange/material_source.h"

#include <span>

struct aiMesh;

namespace trestle::exchange {

struct PlacedMesh {
    const aiMesh* mesh = nullptr;
    Eigen::Affine3d transform;
    std::size_t lod = 0;
    /// Meshes that differ in this are not joined.
    std::size_t object = 0;
};

/// A material, and how its texture lies on a mesh.
struct MappedMaterial {
    Material material;
    unsigned uvChannel = 0;
    Eigen::Affine2f uvTransform = Eigen::Affine2f::Identity();
};

/// Gathers the valid faces as triangles, by LOD and material, and counts the others in `warnings`.
/// `materialOf` takes Assimp's number, and is asked once for each material in use.
Model buildModel(std::span<const PlacedMesh> meshes,
                 const std::function<MappedMaterial(unsigned)>& materialOf,
                 std::vector<std::string>& warnings);

} // namespace trestle::exchange
