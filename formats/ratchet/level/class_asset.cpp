#include "formats/ratchet/level/class_asset.h"

#include <map>

namespace trestle::ratchet {
namespace {

Material materialOf(const ClassAsset& asset, std::size_t number, const TieMaterial& stored) {
    // On white, any light above 128 would hide the shape of a loose class.
    const Color color = asset.textures.empty() ? Color{200, 200, 200} : Material().color;
    return {.name = fmt::format("tie_{}_material_{}", asset.entry.number, number),
            .texture = number < asset.textures.size() && asset.textures[number]
                           ? asset.textures[number]->image()
                           : nullptr,
            .color = color,
            .clampU = stored.clampS,
            .clampV = stored.clampT};
}

std::vector<Vector3> unitNormalsOf(const SlotNormals& normals) {
    std::vector<Vector3> units(normals.rows());
    for (Eigen::Index slot = 0; slot < normals.rows(); ++slot) {
        const Vector3 normal = normals.row(slot);
        units[slot] = normal.isZero(0) ? Vector3::UnitZ() : normal.normalized();
    }
    return units;
}

std::uint32_t appendMeshVertex(Mesh& mesh, const TieClass& tieClass, const std::vector<Vector3>& normals,
                               const TieVertex& vertex) {
    mesh.positions.push_back(tieClass.toClassSpace(vertex.position));
    mesh.morphDeltas.push_back(tieClass.toClassSpace(vertex.delta));
    mesh.normals.push_back(normals[vertex.lightSlots[0]]);
    mesh.uvs.emplace_back(Vector2(vertex.uv[0], vertex.uv[1]) / 4096);
    mesh.paletteSlots.push_back(vertex.lightSlots);
    return static_cast<std::uint32_t>(mesh.positions.size() - 1);
}

/// For the mesh's last vertex, in a sequel's class.
void applyBlend(Mesh& mesh, const TieClass& tieClass, std::uint16_t blend) {
    Vector3 sum = Vector3::Zero();
    for (const std::uint16_t slot : tieClass.blends[blend]) {
        if (slot < tieClass.sequelSlots.size()) {
            sum += tieClass.sequelSlots[slot].normal;
        }
    }
    mesh.normals.back() = sum.isZero() ? Vector3::UnitZ() : sum.normalized();
    mesh.colorIndices.push_back(blend);
}

Lod buildLod(const ClassAsset& asset, const TieClass& tieClass, std::size_t level) {
    struct Added {
        const Mesh* mesh = nullptr;
        std::uint32_t index = 0;
    };
    std::map<std::size_t, Mesh> meshOfMaterial;
    const std::vector<Vector3> normals = unitNormalsOf(asset.normals);
    std::vector<Added> added;
    std::size_t firstVertex = 0;
    for (const TiePacket& packet : tieClass.lods[level]) {
        added.assign(packet.vertices.size(), {});
        for (const TieStrip& strip : packet.strips) {
            for (std::size_t last = 2; last < strip.count; ++last) {
                Mesh& mesh = meshOfMaterial[strip.material];
                for (const std::uint16_t vertex : packet.triangle(strip, last)) {
                    if (added[vertex].mesh != &mesh) {
                        added[vertex] = {&mesh,
                                         appendMeshVertex(mesh, tieClass, normals, packet.vertices[vertex])};
                        if (!tieClass.blends.empty()) {
                            applyBlend(mesh, tieClass, tieClass.vertexBlends[level][firstVertex + vertex]);
                        }
                    }
                    mesh.indices.push_back(added[vertex].index);
                }
            }
        }
        firstVertex += packet.vertices.size();
    }
    Lod lod;
    for (auto& [number, mesh] : meshOfMaterial) {
        mesh.material = materialOf(asset, number, tieClass.materials[number]);
        lod.meshes.push_back(std::move(mesh));
    }
    return lod;
}

/// An octahedron in a colour that no scenery has.
Mesh placeholderMesh() {
    Mesh mesh{.material = {.name = "missing_tie_class", .color = {255, 0, 255}}};
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {1.0F, -1.0F}) {
            mesh.normals.emplace_back(side * Vector3::Unit(axis));
            mesh.positions.emplace_back(mesh.normals.back() / 2);
        }
    }
    mesh.indices = {0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};
    return mesh;
}

} // namespace

std::shared_ptr<const Model> ClassAsset::model() const {
    return lazyModel.get([&] {
        if (!decoded) {
            return placeholderModel();
        }
        Model built{.name = fmt::format("tie_class_{}", entry.number)};
        for (std::size_t lod = 0; lod < lodCount; ++lod) {
            built.lods.push_back(buildLod(*this, *decoded, lod));
        }
        const std::shared_ptr<const Model> finished = finishModel(std::move(built));
        return finished->bounds.isEmpty() ? placeholderModel() : finished;
    });
}

std::shared_ptr<const Model> placeholderModel() {
    static const std::shared_ptr<const Model> model =
        finishModel({.name = "missing_tie_class", .lods = std::vector(lodCount, Lod{{placeholderMesh()}})});
    return model;
}

} // namespace trestle::ratchet
