#include "formats/exchange/export_items.h"

#include <assimp/Exporter.hpp>
#include <assimp/config.h>
#include <assimp/scene.h>

// OBJ and COLLADA. Each placement is baked, since no node of Blender's can hold a shear or a light of its
// own.
namespace trestle::exchange {
namespace {

/// Gives each corner a vertex of its own, with the normal of its face.
Mesh withFlatNormals(const Mesh& mesh) {
    Mesh flat;
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const Triangle corners = mesh.triangle(corner / 3);
        const Vector3 normal = areaNormalOf(corners).normalized();
        flat.indices.push_back(corner);
        flat.positions.push_back(corners[corner % 3]);
        flat.normals.push_back(normal.allFinite() && !normal.isZero() ? normal : Vector3::UnitY());
        if (!mesh.uvs.empty()) {
            flat.uvs.push_back(mesh.uvs[mesh.indices[corner]]);
        }
        if (!mesh.colors.empty()) {
            flat.colors.push_back(mesh.colors[mesh.indices[corner]]);
        }
    }
    return flat;
}

template <typename Target, typename Item, typename Convert>
Target* assimpArray(const std::vector<Item>& items, Convert convert) {
    Target* array = items.empty() ? nullptr : new Target[items.size()];
    std::ranges::transform(items, array, convert);
    return array;
}

std::unique_ptr<aiMesh> assimpMesh(const Mesh& mesh) {
    const auto vector = [](const Vector3& given) { return aiVector3D(given.x(), given.y(), given.z()); };
    auto made = std::make_unique<aiMesh>();
    made->mPrimitiveTypes = aiPrimitiveType_TRIANGLE;
    made->mNumVertices = mesh.positions.size();
    made->mVertices = assimpArray<aiVector3D>(mesh.positions, vector);
    made->mNormals = assimpArray<aiVector3D>(mesh.normals, vector);
    made->mNumUVComponents[0] = mesh.uvs.empty() ? 0 : 2;
    made->mTextureCoords[0] = assimpArray<aiVector3D>(
        mesh.uvs, [](const Vector2& uv) { return aiVector3D(uv.x(), 1 - uv.y(), 0); });
    made->mColors[0] = assimpArray<aiColor4D>(mesh.colors, [](Color light) {
        return aiColor4D(lightFactor(light.r), lightFactor(light.g), lightFactor(light.b), light.a / 255.0F);
    });
    made->mNumFaces = mesh.triangleCount();
    made->mFaces = new aiFace[made->mNumFaces];
    for (std::size_t face = 0; face < made->mNumFaces; ++face) {
        made->mFaces[face].mNumIndices = 3;
        made->mFaces[face].mIndices = new unsigned[3];
        std::copy_n(&mesh.indices[3 * face], 3, made->mFaces[face].mIndices);
    }
    return made;
}

/// Assimp frees the array and what it points to.
template <typename Item>
void handOver(std::vector<std::unique_ptr<Item>>& items, Item**& array, unsigned& count) {
    count = items.size();
    array = new Item*[count];
    std::ranges::transform(items, array, [](auto& item) { return item.release(); });
}

/// The OBJ writer would make them black.
void whitenUnlitMeshes(const std::vector<std::unique_ptr<aiMesh>>& meshes) {
    const bool anyIsLit =
        std::ranges::any_of(meshes, [](const auto& mesh) { return mesh->HasVertexColors(0); });
    for (const auto& mesh : meshes) {
        if (anyIsLit && !mesh->HasVertexColors(0)) {
            mesh->mColors[0] = new aiColor4D[mesh->mNumVertices];
            std::fill_n(mesh->mColors[0], mesh->mNumVertices, aiColor4D(1, 1, 1, 1));
        }
    }
}

/// Returns the number of triangles.
std::size_t addGeometry(aiScene& scene, const ExportJob& job, MaterialTable& materials) {
    std::vector<std::unique_ptr<aiNode>> nodes;
    std::vector<std::unique_ptr<aiMesh>> meshes;
    std::size_t triangles = 0;
    scene.mRootNode = new aiNode(job.companionStem());
    for (const ExportItem& item : job.items) {
        const Lod& lod = lodOrLast(*item.node.model, job.lod);
        aiNode& node = *nodes.emplace_back(std::make_unique<aiNode>(item.name));
        node.mParent = scene.mRootNode;
        node.mMeshes = new unsigned[lod.meshes.size()];
        for (const Mesh& mesh : lod.meshes) {
            if (mesh.indices.empty()) {
                continue;
            }
            const Mesh baked =
                bakedMesh(mesh, item.node, Affine(job.axes) * item.node.transform, job.morph, false);
            node.mMeshes[node.mNumMeshes++] = meshes.size();
            meshes.push_back(baked.normals.empty() ? assimpMesh(withFlatNormals(baked)) : assimpMesh(baked));
            meshes.back()->mName = node.mName;
            meshes.back()->mMaterialIndex = materials.numberOf(mesh.material, item.isSky);
        }
        triangles += lod.triangleCount();
    }
    whitenUnlitMeshes(meshes);
    handOver(nodes, scene.mRootNode->mChildren, scene.mRootNode->mNumChildren);
    handOver(meshes, scene.mMeshes, scene.mNumMeshes);
    return triangles;
}

void addMaterials(aiScene& scene, const MaterialTable& table,
                  const std::vector<std::pair<std::string, Bytes>>& textures) {
    std::vector<std::unique_ptr<aiMaterial>> materials;
    for (const MaterialTable::Entry& entry : table.entries()) {
        aiMaterial& made = *materials.emplace_back(std::make_unique<aiMaterial>());
        const aiString name(entry.name);
        made.AddProperty(&name, AI_MATKEY_NAME);
        const Color given = entry.material.color;
        const aiColor4D color(given.r / 255.0F, given.g / 255.0F, given.b / 255.0F, 1);
        made.AddProperty(&color, 1, AI_MATKEY_COLOR_DIFFUSE);
        if (entry.texture) {
            const aiString file(textures[*entry.texture].first);
            made.AddProperty(&file, AI_MATKEY_TEXTURE_DIFFUSE(0));
        }
    }
    handOver(materials, scene.mMaterials, scene.mNumMaterials);
}

EncodedModel encodeWithAssimp(const ExportJob& job, const char* format) {
    aiScene scene;
    MaterialTable materials;
    EncodedModel encoded{addGeometry(scene, job, materials)};
    auto textures = materials.textureFiles(job.companionStem());
    addMaterials(scene, materials, textures);
    Assimp::Exporter exporter;
    Assimp::ExportProperties properties;
    properties.SetPropertyString(AI_CONFIG_EXPORT_BLOB_NAME, job.fileName);
    const aiExportDataBlob* blob = exporter.ExportToBlob(&scene, format, 0, &properties);
    if (blob == nullptr) {
        fail("Assimp could not write it: {}", exporter.GetErrorString());
    }
    for (; blob != nullptr; blob = blob->next) {
        const auto* data = static_cast<const std::uint8_t*>(blob->data);
        encoded.files.emplace_back(blob->name.C_Str(), Bytes(data, data + blob->size));
    }
    std::ranges::move(textures, std::back_inserter(encoded.files));
    return encoded;
}

/// Assimp writes only groups, which Blender joins into one object with no name.
Bytes withObjectLines(std::string_view obj) {
    Bytes result;
    std::string_view current;
    std::size_t copied = 0;
    for (std::size_t place = 0; (place = obj.find("\ng ", place)) != std::string_view::npos; ++place) {
        const std::string_view name = obj.substr(place + 3, obj.find('\n', place + 1) - place - 3);
        if (name != current) {
            append(result, asBytes(obj.substr(copied, place - copied)));
            append(result, asBytes(fmt::format("\no {}", name)));
            current = name;
            copied = place;
        }
    }
    append(result, asBytes(obj.substr(copied)));
    return result;
}

} // namespace

EncodedModel encodeObj(const ExportJob& job) {
    EncodedModel encoded = encodeWithAssimp(job, "obj");
    encoded.files.front().second = withObjectLines(asText(encoded.files.front().second));
    return encoded;
}

EncodedModel encodeCollada(const ExportJob& job) {
    return encodeWithAssimp(job, "collada");
}

} // namespace trestle::exchange
