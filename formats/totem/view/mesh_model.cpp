#include "formats/totem/view/mesh_model.h"

namespace trestle::totem {
namespace {

void addStrip(const MeshRecord& record, const Strip& strip, const Finish& finish, Mesh& mesh) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const std::uint16_t position : strip.positions) {
        mesh.positions.push_back(record.positions[position]);
    }
    for (const auto& [texcoord, normal] : strip.attributes) {
        mesh.uvs.push_back(finish.place(usableTexcoord(record.texcoords[texcoord])));
        const Vector3 direction = usableNormal(record.normals[normal]);
        mesh.normals.push_back(direction.isZero(1e-10F) ? Vector3::UnitY() : direction.normalized());
    }
    for (std::uint32_t k = 0; k + 2 < strip.positions.size(); ++k) {
        for (const std::size_t place : cornersInStrip(strip, k)) {
            mesh.indices.push_back(first + place);
        }
    }
}

} // namespace

std::shared_ptr<const Model> modelOfMesh(const MeshRecord& record, std::string name,
                                         const Finishes& finishes) {
    std::map<Id, Mesh> byMaterial;
    for (const Strip& strip : record.strips) {
        if (strip.positions.size() >= 3) {
            const Id id =
                record.materials.empty() ? 0 : record.materials[strip.material % record.materials.size()];
            addStrip(record, strip, finishes[id], byMaterial[id]);
        }
    }
    Model model{.name = std::move(name), .lods = {Lod()}};
    for (auto& [id, mesh] : byMaterial) {
        mesh.material = finishes[id].material;
        model.lods.front().meshes.push_back(std::move(mesh));
    }
    return finishModel(std::move(model));
}

} // namespace trestle::totem
