#include "formats/exchange/assimp_scene.h"

#include <fmt/format.h>

#include <cctype>

namespace trestle::exchange {
namespace {

aiVector3D assimpVector(const Vector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/// Each corner gets a vertex of its own, which a flat normal needs; the OBJ writer joins equal ones.
std::unique_ptr<aiMesh> bakeMesh(const Mesh& mesh, const Affine& transform, float morph) {
    const bool mirrored = transform.linear().determinant() < 0;
    const Matrix3 turnsNormals = transform.linear().inverse().transpose();
    auto baked = std::make_unique<aiMesh>();
    baked->mPrimitiveTypes = aiPrimitiveType_TRIANGLE;
    baked->mNumVertices = mesh.indices.size();
    baked->mVertices = new aiVector3D[baked->mNumVertices];
    baked->mNormals = new aiVector3D[baked->mNumVertices];
    if (!mesh.uvs.empty()) {
        baked->mNumUVComponents[0] = 2;
        baked->mTextureCoords[0] = new aiVector3D[baked->mNumVertices];
    }
    baked->mNumFaces = mesh.triangleCount();
    baked->mFaces = new aiFace[baked->mNumFaces];
    for (unsigned face = 0; face < baked->mNumFaces; ++face) {
        const Triangle corners = mesh.triangle(face, morph);
        const Vector3 flatNormal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        const unsigned first = 3 * face;
        for (unsigned corner = 0; corner < 3; ++corner) {
            const std::uint32_t vertex = mesh.indices[first + corner];
            const Vector3 normal =
                (turnsNormals * (mesh.normals.empty() ? flatNormal : mesh.normals[vertex])).normalized();
            baked->mVertices[first + corner] = assimpVector(transform * corners[corner]);
            baked->mNormals[first + corner] =
                assimpVector(normal.allFinite() && !normal.isZero() ? normal : Vector3::UnitY());
            if (!mesh.uvs.empty()) {
                baked->mTextureCoords[0][first + corner] = {mesh.uvs[vertex].x(), 1 - mesh.uvs[vertex].y(),
                                                            0};
            }
        }
        baked->mFaces[face].mNumIndices = 3;
        baked->mFaces[face].mIndices =
            new unsigned[3]{first, first + (mirrored ? 2 : 1), first + (mirrored ? 1 : 2)};
    }
    return baked;
}

/// Assimp frees the array and what it points to.
template <typename Item>
void handOver(std::vector<std::unique_ptr<Item>>& items, Item**& array, unsigned& count) {
    count = items.size();
    array = new Item*[count];
    std::ranges::transform(items, array, [](auto& item) { return item.release(); });
}

} // namespace

std::string plainName(std::string_view name) {
    constexpr std::size_t lengthLimit = 120;
    std::string plain(name.substr(0, lengthLimit));
    std::ranges::replace_if(
        plain,
        [](unsigned char letter) { return (letter > 127 || std::isalnum(letter) == 0) && letter != '-'; },
        '_');
    return plain.empty() ? "unnamed" : plain;
}

void AssimpScene::add(std::string_view name, const Node& node, const Affine& axes, int lod, float morph) {
    if (node.model->lods.empty()) {
        return;
    }
    const std::vector<Mesh>& meshes =
        node.model->lods[std::min<std::size_t>(lod, node.model->lods.size() - 1)].meshes;
    aiNode& added = *nodes_.emplace_back(std::make_unique<aiNode>(plainName(name)));
    added.mMeshes = new unsigned[meshes.size()];
    for (const Mesh& mesh : meshes) {
        if (mesh.triangleCount() > 0) {
            added.mMeshes[added.mNumMeshes++] = meshes_.size();
            meshes_.push_back(bakeMesh(mesh, axes * node.transform, morph));
            meshes_.back()->mName = added.mName;
            meshes_.back()->mMaterialIndex = materialFor(mesh.material);
            triangles_ += mesh.triangleCount();
        }
    }
}

const aiScene& AssimpScene::finish() {
    scene_.mRootNode = new aiNode(stem_);
    for (const auto& node : nodes_) {
        node->mParent = scene_.mRootNode;
    }
    handOver(nodes_, scene_.mRootNode->mChildren, scene_.mRootNode->mNumChildren);
    handOver(meshes_, scene_.mMeshes, scene_.mNumMeshes);
    handOver(materials_, scene_.mMaterials, scene_.mNumMaterials);
    return scene_;
}

unsigned AssimpScene::materialFor(const Material& material) {
    const auto [entry, isNew] = materialNumbers_.try_emplace(
        {material.name, material.texture.get(), material.clampU, material.clampV}, materials_.size());
    if (!isNew) {
        return entry->second;
    }
    aiMaterial& made = *materials_.emplace_back(std::make_unique<aiMaterial>());
    const std::string plain = plainName(material.name);
    const int uses = nameUses_[plain]++;
    const aiString name(uses == 0 ? plain : fmt::format("{}.{}", plain, uses));
    made.AddProperty(&name, AI_MATKEY_NAME);
    const aiColor3D color(material.color.r / 255.0F, material.color.g / 255.0F, material.color.b / 255.0F);
    made.AddProperty(&color, 1, AI_MATKEY_COLOR_DIFFUSE);
    if (material.texture) {
        const std::string fileName = fmt::format("{}_texture_{}.png", stem_, textures_.size());
        const aiString file(textures_.try_emplace(material.texture.get(), fileName).first->second);
        made.AddProperty(&file, AI_MATKEY_TEXTURE_DIFFUSE(0));
    }
    return entry->second;
}

} // namespace trestle::exchange
