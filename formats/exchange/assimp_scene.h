#pragma once

#include "core/scene/scene.h"

#include <assimp/scene.h>

#include <map>

namespace trestle::exchange {

/// Letters, digits and a few marks only, so that a name from a level is safe in a model file and a path.
std::string plainName(std::string_view name);

/// Collects nodes, with their transforms baked in, as a scene for Assimp's exporters.
class AssimpScene {
public:
    /// Texture files are named after `stem`.
    explicit AssimpScene(std::string stem) : stem_(std::move(stem)) {}

    /// A model with fewer LODs gives its last.
    void add(std::string_view name, const Node& node, const Affine& axes, int lod, float morph);
    const aiScene& finish();

    std::size_t triangleCount() const { return triangles_; }
    /// The files that the materials name.
    const std::map<const Image*, std::string>& textures() const { return textures_; }

private:
    unsigned materialFor(const Material& material);

    std::string stem_;
    aiScene scene_;
    std::vector<std::unique_ptr<aiNode>> nodes_;
    std::vector<std::unique_ptr<aiMesh>> meshes_;
    std::vector<std::unique_ptr<aiMaterial>> materials_;
    std::map<std::tuple<std::string, const Image*, bool, bool>, unsigned> materialNumbers_;
    std::map<std::string, int> nameUses_;
    std::map<const Image*, std::string> textures_;
    std::size_t triangles_ = 0;
};

} // namespace trestle::exchange
