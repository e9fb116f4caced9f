#pragma once

#include "core/io/bytes.h"
#include "core/scene/scene.h"

#include <map>

// What the writers of model files are given, and what they share.
namespace trestle::exchange {

/// Letters, digits and a few marks only, so that a name from a level is safe in a model file and a path.
std::string plainName(std::string_view name);

/// Hands out plain names, each once.
class UniqueNames {
public:
    std::string take(std::string_view wanted);

private:
    std::map<std::string, int> uses_;
};

struct ExportItem {
    /// Plain and unique.
    std::string name;
    /// Has a model with triangles at the job's LOD.
    Node node;
    /// A class or a surface by itself, which a format that can should write with all its LODs and morphs.
    bool withEveryLod = false;
    bool isSky = false;
};

struct ExportJob {
    /// Of the model file, without its folder.
    std::string fileName;
    std::vector<ExportItem> items;
    Matrix3 axes = Matrix3::Identity();
    std::size_t lod = 0;
    float morph = 0;

    /// Plain, and the start of the name of each file beside the model.
    std::string companionStem() const;
};

struct EncodedModel {
    std::size_t triangles = 0;
    /// Names and contents, the model first.
    std::vector<std::pair<std::string, Bytes>> files;
};

/// A model with fewer LODs gives its last.
const Lod& lodOrLast(const Model& model, std::size_t lod);

/// The mesh moved and morphed, facing out even if mirrored, with the node's light as its colours.
Mesh bakedMesh(const Mesh& mesh, const Node& light, const Affine& transform, float morph, bool keepsMorph);

/// Light as a factor of the texture. Model formats have none above 1.
inline float lightFactor(std::uint8_t channel) {
    return std::min(1.0F, channel / 128.0F);
}

/// Numbers and names the materials and textures of one file.
class MaterialTable {
public:
    struct Entry {
        std::string name;
        Material material;
        std::optional<std::size_t> texture;
        bool isSky = false;
    };

    std::size_t numberOf(const Material& material, bool isSky);

    const std::vector<Entry>& entries() const { return entries_; }
    /// Each as a PNG, under a name that starts with `stem`.
    std::vector<std::pair<std::string, Bytes>> textureFiles(const std::string& stem) const;

private:
    std::vector<Entry> entries_;
    std::map<std::tuple<std::string, const Image*, std::uint32_t, bool, bool, bool>, std::size_t> numbers_;
    std::map<const Image*, std::size_t> textureNumbers_;
    std::vector<const Image*> textures_;
    UniqueNames names_;
};

// gltf_writer.cpp
EncodedModel encodeGltf(const ExportJob& job, bool asOneFile);
// assimp_writer.cpp
EncodedModel encodeObj(const ExportJob& job);
EncodedModel encodeCollada(const ExportJob& job);

} // namespace trestle::exchange
