#include "formats/exchange/model_import.h"

#include "core/base/text.h"
#include "core/io/file.h"
#include "formats/exchange/conventions.h"
#include "formats/exchange/file_sorts.h"
#include "formats/exchange/material_builder.h"
#include "formats/exchange/model_builder.h"
#include "formats/exchange/model_source.h"
#include "formats/exchange/model_text.h"
#include "formats/exchange/named_files.h"
#include "formats/exchange/ply_check.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

namespace trestle::exchange {
namespace {

/// Gives Assimp the prepared content for the model, and holds the files that it names to the model's limit.
class ModelFiles : public Assimp::DefaultIOSystem {
public:
    ModelFiles(Path model, std::string_view content) : model_(std::move(model)), content_(content) {}

    bool Exists(const char* name) const override {
        return name == toText(model_.filename()) || findNamedFile(model_, name);
    }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        if (name == toText(model_.filename())) {
            return new Assimp::MemoryIOStream(asBytes(content_).data(), content_.size());
        }
        const std::optional<Path> path = findNamedFile(model_, name);
        if (!path || stampOf(*path).size > modelFileLimit) {
            return nullptr;
        }
        const auto [read, isNew] = named_.try_emplace(*path);
        if (isNew) {
            read->second = readFile(*path, modelFileLimit);
        }
        return new Assimp::MemoryIOStream(read->second.data(), read->second.size());
    }

private:
    Path model_;
    std::string_view content_;
    std::map<Path, Bytes> named_;
};

/// The N of "rock_LODN", whatever an editor has put after it, such as Blender's ".001".
std::optional<std::size_t> lodInName(const aiString& name) {
    const std::string text = lowerCase(name.C_Str());
    const std::size_t marker = text.rfind("_lod");
    if (marker == std::string::npos) {
        return std::nullopt;
    }
    const std::string rest = text.substr(marker + 4);
    return parseInteger(rest.substr(0, rest.find_first_not_of("0123456789")));
}

Eigen::Affine3d affineFromAssimp(const aiMatrix4x4& matrix) {
    Eigen::Affine3d affine = Eigen::Affine3d::Identity();
    for (unsigned row = 0; row < 3; ++row) {
        for (unsigned column = 0; column < 4; ++column) {
            affine(row, column) = matrix[row][column];
        }
    }
    return affine;
}

/// From an FBX file's own axes and unit to Y up and metres, which is what Blender makes of it.
Eigen::Affine3d fbxRoot(const aiMetadata& settings, bool nativeAxes, std::vector<std::string>& warnings) {
    Eigen::Matrix3d axes = Eigen::Matrix3d::Zero();
    for (int row = 0; const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        std::int32_t axis = row;
        std::int32_t sign = 1;
        settings.Get(name, axis);
        settings.Get(name + "Sign", sign);
        axes(row++, std::clamp(axis, 0, 2)) = sign < 0 ? -1 : 1;
    }
    Eigen::Affine3d root = Eigen::Affine3d::Identity();
    if (!nativeAxes && axes.determinant() != 0) {
        root.linear() = axes;
    }
    aiString generator;
    float centimetres = 100;
    settings.Get(AI_METADATA_SOURCE_GENERATOR, generator);
    const std::string_view program = generator.C_Str();
    // Assimp's own writer says centimetres whatever it was given.
    if (program.find("Assimp") == std::string_view::npos && settings.Get("UnitScaleFactor", centimetres) &&
        centimetres > 0 && centimetres != 100) {
        root.linear() *= centimetres / 100.0;
        if (!program.starts_with("Blender")) {
            warnings.push_back(fmt::format(
                "the file's unit is {} cm, and a metre became one unit of the level", centimetres));
        }
    }
    return root;
}

/// Blender leaves a texture out of an FBX file without a word if vertex colours multiply it.
bool hasUvsWithoutTexture(const aiScene& scene) {
    return std::ranges::any_of(std::span(scene.mMeshes, scene.mNumMeshes), [&](const aiMesh* mesh) {
        const aiMaterial& material = *scene.mMaterials[mesh->mMaterialIndex];
        return mesh->HasTextureCoords(0) && material.GetTextureCount(aiTextureType_DIFFUSE) == 0 &&
               material.GetTextureCount(aiTextureType_BASE_COLOR) == 0;
    });
}

void warnOfUnusedParts(const aiScene& scene, std::vector<std::string>& warnings) {
    const std::span meshes(scene.mMeshes, scene.mNumMeshes);
    if (scene.HasAnimations() || std::ranges::any_of(meshes, &aiMesh::HasBones)) {
        warnings.emplace_back("ignored the model's animation and skinning; it keeps its rest pose");
    }
    // With a texture they are taken for light, which an export of ours writes there.
    if (std::ranges::any_of(meshes, [](const aiMesh* mesh) {
            return mesh->HasVertexColors(0) && !mesh->HasTextureCoords(0);
        })) {
        warnings.emplace_back("ignored the vertex colours; bake them into a texture to keep them");
    }
}

std::size_t triangleCountOf(const aiMesh& mesh) {
    std::size_t count = 0;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        count += std::max(face.mNumIndices, 3U) - 2;
    }
    return count;
}

std::vector<PlacedMesh> placedMeshes(const aiScene& scene, const Eigen::Affine3d& root, bool byObject) {
    struct Visit {
        const aiNode* node;
        Eigen::Affine3d transform;
        std::optional<std::size_t> lod;
    };
    std::vector<PlacedMesh> placed;
    std::size_t faces = 0;
    // A root with no meshes has the name of the file, which says nothing about its parts.
    const bool rootIsFile = scene.mRootNode->mNumMeshes == 0;
    std::vector<Visit> visits{
        {scene.mRootNode, root, rootIsFile ? std::nullopt : lodInName(scene.mRootNode->mName)}};
    for (std::size_t next = 0; next < visits.size(); ++next) {
        const Visit visit = visits[next];
        for (const unsigned number : std::span(visit.node->mMeshes, visit.node->mNumMeshes)) {
            const aiMesh* mesh = scene.mMeshes[number];
            placed.push_back({mesh, visit.transform, visit.lod.value_or(lodInName(mesh->mName).value_or(0)),
                              byObject ? next : 0});
            faces += triangleCountOf(*mesh);
            if (faces > modelTriangleLimit) {
                fail("the model is too large: the limit is {} triangles", modelTriangleLimit);
            }
        }
        for (const aiNode* child : std::span(visit.node->mChildren, visit.node->mNumChildren)) {
            const std::optional<std::size_t> own = lodInName(child->mName);
            visits.push_back(
                {child, visit.transform * affineFromAssimp(child->mTransformation), own ? own : visit.lod});
        }
    }
    return placed;
}

std::string modelBytes(const Path& path) {
    if (!isModelFile(path)) {
        fail("the name of a model must end in one of {}", fmt::join(modelExtensions(), ", "));
    }
    const File file(path);
    if (file.size() == 0) {
        fail("the file is empty");
    }
    if (file.size() > modelFileLimit) {
        fail("has {} bytes, and the limit for a model is {}", file.size(), modelFileLimit);
    }
    std::string bytes(file.size(), '\0');
    file.readInto(0, {reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()}, "content");
    return bytes;
}

ModelSource modelSourceOf(const Path& path) {
    std::string bytes = modelBytes(path);
    const std::string extension = extensionOf(path);
    ModelSource source = extension == ".obj"            ? prepareObj(path, std::move(bytes))
                         : extension == ".stl"          ? prepareStl(std::move(bytes))
                         : extension.starts_with(".gl") ? prepareGltf(std::move(bytes))
                                                        : ModelSource{decodeModelText(std::move(bytes))};
    if (source.content.empty()) {
        fail("the file is empty");
    }
    if (extension == ".ply") {
        requireWholePlyContent(source.content);
    }
    return source;
}

const aiScene& loadScene(Assimp::Importer& importer, const Path& path, bool nativeAxes) {
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, nativeAxes);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    // Without its folder, in which Assimp would rewrite the separators.
    const aiScene* scene = importer.ReadFile(toText(path.filename()), aiProcess_ValidateDataStructure);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        const std::string_view cause = trimmed(importer.GetErrorString());
        if (cause.ends_with("contains no faces") || cause.find("mNumMeshes is 0") != std::string_view::npos) {
            fail("the model has no faces");
        }
        fail("cannot be read as a model: {}", printable(cause));
    }
    return *scene;
}

ImportedModel readModelFile(const Path& path, int upAxis, bool nativeAxes, bool byObject) {
    return namingFile(path, [&] {
        ModelSource source = modelSourceOf(path);
        Assimp::Importer importer;
        // The importer frees it.
        importer.SetIOHandler(new ModelFiles(path, source.content));
        const aiScene& scene = loadScene(importer, path, nativeAxes);
        ImportedModel result{.warnings = std::move(source.warnings)};
        warnOfUnusedParts(scene, result.warnings);
        const bool isFbx = extensionOf(path) == ".fbx";
        if (isFbx && hasUvsWithoutTexture(scene)) {
            result.warnings.emplace_back("a mesh has texture coordinates but no texture, and gets a plain "
                                         "colour; if it had one, export it as glTF");
        }
        Eigen::Affine3d root = isFbx && scene.mMetaData != nullptr
                                   ? fbxRoot(*scene.mMetaData, nativeAxes, result.warnings)
                                   : affineFromAssimp(scene.mRootNode->mTransformation);
        root.prerotate(Eigen::Matrix3d(fileAxes(upAxis, nativeAxes).transpose().cast<double>()));
        MaterialBuilder materials(scene, path, result.warnings);
        const auto materialOf = [&](unsigned number) {
            const MaterialSource loaded = materialSourceOf(*scene.mMaterials[number], extensionOf(path));
            const auto own = source.materials.find(loaded.name);
            const MaterialSource& chosen = own != source.materials.end() ? own->second : loaded;
            return MappedMaterial{materials.build(chosen), chosen.uvChannel, chosen.uvTransform};
        };
        Model model = buildModel(placedMeshes(scene, root, byObject), materialOf, result.warnings);
        materials.reportUnusedMaps();
        model.name = printable(toText(path.stem()));
        result.model = finishModel(std::move(model));
        return result;
    });
}

} // namespace

ImportedModel readModel(const Path& path, int upAxis, bool nativeAxes) {
    return readModelFile(path, upAxis, nativeAxes, false);
}

ImportedModel readModelByObject(const Path& path, int upAxis, bool nativeAxes) {
    return readModelFile(path, upAxis, nativeAxes, true);
}

} // namespace trestle::exchange
