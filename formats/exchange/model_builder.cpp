#include "formats/exchange/model_builder.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "formats/exchange/triangulation.h"
#include "formats/exchange/welding.h"

#include <assimp/mesh.h>

#include <map>

namespace trestle::exchange {
namespace {

constexpr std::size_t importedLodCount = 3;

Eigen::Vector3d vectorFromAssimp(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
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

class ModelBuilder {
public:
    explicit ModelBuilder(const std::function<MappedMaterial(unsigned)>& materialOf)
        : materialOf_(materialOf) {}

    void add(const PlacedMesh& placed) {
        const aiMesh& source = *placed.mesh;
        if (placed.lod >= importedLodCount) {
            beyondLastLod_ += source.mNumFaces;
            return;
        }
        const MappedMaterial& mapped = material(source.mMaterialIndex);
        const aiVector3D* uvs =
            source.mTextureCoords[source.HasTextureCoords(mapped.uvChannel) ? mapped.uvChannel : 0];
        withoutUvs_ += mapped.material.texture && uvs == nullptr ? source.mNumFaces : 0;
        Mesh& mesh =
            meshes_[{placed.lod, placed.object, source.mMaterialIndex, source.HasNormals(), uvs != nullptr}];
        mesh.material = mapped.material;
        const Transfer transfer{PlacedVertices(placed), uvs, mapped.uvTransform,
                                placed.transform.linear().determinant() < 0, mesh};
        for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
            if (face.mNumIndices < 3) {
                ++noFaces_;
            } else if (face.mNumIndices == 3) {
                addTriangle(transfer, {face.mIndices[0], face.mIndices[1], face.mIndices[2]});
            } else {
                addPolygon(transfer, {face.mIndices, face.mNumIndices});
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
    /// One placed mesh on its way into the model.
    struct Transfer {
        PlacedVertices vertices;
        const aiVector3D* uvs = nullptr;
        const Eigen::Affine2f& uvTransform;
        bool mirrored = false;
        Mesh& target;
    };

    const MappedMaterial& material(unsigned number) {
        const auto found = materials_.find(number);
        return found != materials_.end() ? found->second : materials_[number] = materialOf_(number);
    }

    void addPolygon(const Transfer& transfer, std::span<const unsigned> vertices) {
        std::vector<Vector3> outline(vertices.size());
        std::ranges::transform(vertices, outline.begin(),
                               [&](unsigned vertex) { return transfer.vertices.positions[vertex]; });
        const Triangulation cut = triangulate(outline);
        crossing_ += cut.crossesItself ? 1 : 0;
        for (const auto& corners : cut.triangles) {
            addTriangle(transfer, {vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]});
        }
    }

    void addTriangle(const Transfer& transfer, std::array<unsigned, 3> vertices) {
        if (transfer.mirrored) {
            std::swap(vertices[1], vertices[2]);
        }
        const PlacedVertices& placed = transfer.vertices;
        const std::optional<Vector3> flatNormal = normalIfValid(
            {placed.positions[vertices[0]], placed.positions[vertices[1]], placed.positions[vertices[2]]});
        if (!flatNormal) {
            return;
        }
        Mesh& mesh = transfer.target;
        for (const unsigned vertex : vertices) {
            mesh.indices.push_back(mesh.positions.size());
            mesh.positions.push_back(placed.positions[vertex]);
            if (!placed.normals.empty()) {
                mesh.normals.push_back(placed.normals[vertex].value_or(*flatNormal));
            }
            if (transfer.uvs != nullptr) {
                const Vector2 uv =
                    transfer.uvTransform * Vector2(transfer.uvs[vertex].x, 1 - transfer.uvs[vertex].y);
                badUvs_ += uv.allFinite() ? 0 : 1;
                mesh.uvs.push_back(uv.allFinite() ? uv : Vector2::Zero());
            }
        }
    }

    std::optional<Vector3> normalIfValid(const Triangle& corners) {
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
        note(notFinite_, "face", "skipped {} with a coordinate that is NaN or infinite");
        note(withoutArea_, "face", "skipped {} with zero area");
        note(noFaces_, "loose edge", "skipped {} or points");
        note(beyondLastLod_, "face", "skipped {} named as a LOD beyond _LOD2");
        note(badUvs_, "texture coordinate", "replaced {} of NaN or infinity with 0");
        note(crossing_, "face", "kept {} whose outline crosses itself, as triangles that overlap");
        note(withoutUvs_, "textured face", "kept {} without texture coordinates, in the colour of one texel");
        return lines;
    }

    const std::function<MappedMaterial(unsigned)>& materialOf_;
    std::map<unsigned, MappedMaterial> materials_;
    /// By LOD, object, material, and whether there are normals and texture coordinates.
    std::map<std::tuple<std::size_t, std::size_t, unsigned, bool, bool>, Mesh> meshes_;
    std::size_t notFinite_ = 0;
    std::size_t withoutArea_ = 0;
    std::size_t noFaces_ = 0;
    std::size_t beyondLastLod_ = 0;
    std::size_t badUvs_ = 0;
    std::size_t crossing_ = 0;
    std::size_t withoutUvs_ = 0;
};

} // namespace

Model buildModel(std::span<const PlacedMesh> meshes,
                 const std::function<MappedMaterial(unsigned)>& materialOf,
                 std::vector<std::string>& warnings) {
    ModelBuilder builder(materialOf);
    for (const PlacedMesh& placed : meshes) {
        builder.add(placed);
    }
    return builder.finish(warnings);
}

} // namespace trestle::exchange
