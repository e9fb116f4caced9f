#include "formats/exchange/model_import.h"

#include "core/base/text.h"
#include "core/io/file.h"
#include "formats/exchange/conventions.h"
#include "formats/exchange/file_sorts.h"
#include "formats/exchange/material_import.h"
#include "formats/exchange/ply_check.h"
#include "formats/exchange/welding.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

namespace trestle::exchange {
namespace {

constexpr std::size_t importedLodCount = 3;

/// Holds the files that a model names to the model's own limits, and notes a missing material library.
class ModelFiles : public Assimp::DefaultIOSystem {
public:
    Assimp::IOStream* Open(const char* name, const char* mode) override {
        const Path path = toPath(name);
        std::error_code noRegularFile;
        const bool usable = std::filesystem::file_size(path, noRegularFile) <= modelFileLimit;
        if (extensionOf(path) == ".mtl") {
            hasLibrary_ = hasLibrary_ || usable;
            library_ = library_.empty() ? toText(path.filename()) : library_;
        }
        return usable ? DefaultIOSystem::Open(name, mode) : nullptr;
    }

    std::string missingLibrary() const { return hasLibrary_ ? "" : library_; }

private:
    std::string library_;
    bool hasLibrary_ = false;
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

Eigen::Vector3d vectorFromAssimp(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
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

struct PlacedMesh {
    const aiMesh* mesh = nullptr;
    Eigen::Affine3d transform;
    std::size_t lod = 0;
};

std::vector<PlacedMesh> placedMeshes(const aiScene& scene, const Eigen::Affine3d& root) {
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
            placed.push_back({mesh, visit.transform, visit.lod.value_or(lodInName(mesh->mName).value_or(0))});
            faces += mesh->mNumFaces;
        }
        if (faces > modelTriangleLimit) {
            fail("the model is too large: the limit is {} triangles", modelTriangleLimit);
        }
        for (const aiNode* child : std::span(visit.node->mChildren, visit.node->mNumChildren)) {
            const std::optional<std::size_t> own = lodInName(child->mName);
            visits.push_back(
                {child, visit.transform * affineFromAssimp(child->mTransformation), own ? own : visit.lod});
        }
    }
    return placed;
}

struct PlacedVertices {
    std::vector<Vector3> positions;
    /// Empty where the file's is of no use.
    std::vector<std::optional<Vector3>> normals;

    explicit PlacedVertices(const PlacedMesh& placed) {
        const aiMesh& source = *placed.mesh;
        const Eigen::Matrix3d turnsNormals = placed.transform.linear().inverse().transpose();
        for (unsigned vertex = 0; vertex < source.mNumVertices; ++vertex) {
            positions.emplace_back(
                (placed.transform * vectorFromAssimp(source.mVertices[vertex])).cast<float>());
            if (source.HasNormals()) {
                const Vector3 normal =
                    (turnsNormals * vectorFromAssimp(source.mNormals[vertex])).normalized().cast<float>();
                normals.push_back(normal.allFinite() && !normal.isZero() ? std::optional(normal)
                                                                         : std::nullopt);
            }
        }
    }
};

/// Gathers the sound faces by LOD and material, and counts the others.
class ModelBuilder {
public:
    explicit ModelBuilder(MaterialReader& materials) : materials_(materials) {}

    void add(const PlacedMesh& placed) {
        const aiMesh& source = *placed.mesh;
        if (placed.lod >= importedLodCount) {
            beyondLastLod_ += source.mNumFaces;
            return;
        }
        const MaterialReader::Entry& entry = materials_.material(source.mMaterialIndex);
        const aiVector3D* uvs =
            source.mTextureCoords[source.HasTextureCoords(entry.uvChannel) ? entry.uvChannel : 0];
        Mesh& mesh = meshes_[{placed.lod, source.mMaterialIndex, source.HasNormals(), uvs != nullptr}];
        mesh.material = entry.material;
        const bool mirrored = placed.transform.linear().determinant() < 0;
        const PlacedVertices turned(placed);
        for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
            if (face.mNumIndices != 3) {
                ++noFaces_;
                continue;
            }
            const std::array vertices{face.mIndices[0], face.mIndices[mirrored ? 2 : 1],
                                      face.mIndices[mirrored ? 1 : 2]};
            const Triangle corners{turned.positions[vertices[0]], turned.positions[vertices[1]],
                                   turned.positions[vertices[2]]};
            const std::optional<Vector3> flatNormal = normalIfSound(corners);
            for (std::size_t corner = 0; flatNormal && corner < 3; ++corner) {
                mesh.indices.push_back(mesh.positions.size());
                mesh.positions.push_back(corners[corner]);
                if (source.HasNormals()) {
                    mesh.normals.push_back(turned.normals[vertices[corner]].value_or(*flatNormal));
                }
                if (uvs != nullptr) {
                    const Vector2 uv(uvs[vertices[corner]].x, 1 - uvs[vertices[corner]].y);
                    badUvs_ += uv.allFinite() ? 0 : 1;
                    mesh.uvs.push_back(uv.allFinite() ? uv : Vector2::Zero());
                }
            }
        }
    }

    Model finish(std::vector<std::string>& warnings) {
        Model model;
        for (auto& [key, mesh] : meshes_) {
            if (!mesh.indices.empty()) {
                weld(mesh);
                model.lods.resize(std::get<0>(key) + 1);
                model.lods.back().meshes.push_back(std::move(mesh));
            }
        }
        const std::vector<std::string> losses = describeLosses();
        if (model.lods.empty()) {
            fail("the model has no faces{}{}",
                 losses.empty() ? "" : " that can be used: ", fmt::join(losses, "; "));
        }
        warnings.insert(warnings.end(), losses.begin(), losses.end());
        if (model.lods.front().meshes.empty()) {
            warnings.emplace_back("every mesh is named as a lower LOD, so the finest of them became LOD 0");
            std::erase_if(model.lods, [](const Lod& lod) { return lod.meshes.empty(); });
        }
        return model;
    }

private:
    std::optional<Vector3> normalIfSound(const Triangle& corners) {
        if (!corners[0].allFinite() || !corners[1].allFinite() || !corners[2].allFinite()) {
            ++notFinite_;
            return std::nullopt;
        }
        const Eigen::Vector3d origin = corners[0].cast<double>();
        const Eigen::Vector3d normal =
            (corners[1].cast<double>() - origin).cross(corners[2].cast<double>() - origin);
        if (normal.isZero(0)) {
            ++withoutArea_;
            return std::nullopt;
        }
        return normal.normalized().cast<float>();
    }

    std::vector<std::string> describeLosses() const {
        std::vector<std::string> lines;
        const auto note = [&](std::size_t count, std::string_view noun,
                              fmt::format_string<std::string> line) {
            if (count > 0) {
                lines.push_back(fmt::format(line, counted(count, noun)));
            }
        };
        note(notFinite_, "face", "left out {} with a coordinate that is NaN or infinite");
        note(withoutArea_, "face", "left out {} of no area");
        note(noFaces_, "loose edge", "left out {} or points");
        note(beyondLastLod_, "face", "left out {} named as a LOD beyond _LOD2");
        note(badUvs_, "texture coordinate", "took {} of NaN or infinity as 0");
        return lines;
    }

    MaterialReader& materials_;
    /// By LOD, material, and whether there are normals and texture coordinates.
    std::map<std::tuple<std::size_t, unsigned, bool, bool>, Mesh> meshes_;
    std::size_t notFinite_ = 0;
    std::size_t withoutArea_ = 0;
    std::size_t noFaces_ = 0;
    std::size_t beyondLastLod_ = 0;
    std::size_t badUvs_ = 0;
};

void requireReadableModel(const Path& path) {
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
    if (extensionOf(path) == ".ply") {
        requireWholePly(file);
    }
}

const aiScene& loadScene(Assimp::Importer& importer, const Path& path, bool nativeAxes) {
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, nativeAxes);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    const aiScene* scene = importer.ReadFile(
        toText(path), aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_TransformUVCoords);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        const std::string_view cause = trimmed(importer.GetErrorString());
        if (cause.ends_with("contains no faces") || cause.find("mNumMeshes is 0") != std::string_view::npos) {
            fail("the model has no faces");
        }
        fail("cannot be read as a model: {}", printable(cause));
    }
    return *scene;
}

} // namespace

ImportedModel readModel(const Path& path, int upAxis, bool nativeAxes) {
    return namingFile(path, [&] {
        requireReadableModel(path);
        Assimp::Importer importer;
        // The importer frees it.
        auto* files = new ModelFiles;
        importer.SetIOHandler(files);
        const aiScene& scene = loadScene(importer, path, nativeAxes);
        ImportedModel result;
        if (!files->missingLibrary().empty()) {
            result.warnings.push_back(
                fmt::format("the material file \"{}\" is missing, and with it the textures",
                            printable(files->missingLibrary())));
        }
        const bool isFbx = extensionOf(path) == ".fbx";
        if (isFbx && hasUvsWithoutTexture(scene)) {
            result.warnings.emplace_back("a mesh has texture coordinates but no texture, and gets a plain "
                                         "colour; if it had one, export it as glTF");
        }
        Eigen::Affine3d root = isFbx && scene.mMetaData != nullptr
                                   ? fbxRoot(*scene.mMetaData, nativeAxes, result.warnings)
                                   : affineFromAssimp(scene.mRootNode->mTransformation);
        root.prerotate(Eigen::Matrix3d(fileAxes(upAxis, nativeAxes).transpose().cast<double>()));
        MaterialReader materials(scene, path, result.warnings);
        ModelBuilder builder(materials);
        for (const PlacedMesh& placed : placedMeshes(scene, root)) {
            builder.add(placed);
        }
        Model model = builder.finish(result.warnings);
        model.name = printable(toText(path.stem()));
        result.model = finishModel(std::move(model));
        return result;
    });
}

} // namespace trestle::exchange
