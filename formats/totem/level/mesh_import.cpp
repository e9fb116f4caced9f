#include "formats/totem/level/mesh_import.h"

#include "core/base/numbering.h"
#include "core/base/text.h"
#include "formats/totem/codec/limits.h"
#include "formats/totem/level/handles.h"
#include "formats/totem/shape/enclosing.h"

#include <meshoptimizer.h>

namespace trestle::totem {
namespace {

/// A SKIN weights its meshes' vertices by their numbers.
bool isRigidMesh(const LevelState& state, FileIndex file) {
    const auto* mesh = state.asset(file).as<MeshRecord>();
    if (mesh == nullptr || mesh->header.deformable() || !mesh->endsExactly) {
        return false;
    }
    const std::vector<ArchiveEntry>& entries = state.opened().archive.entries;
    for (FileIndex other = 0; other < entries.size(); ++other) {
        const auto* skin = entries[other].type == skinType ? state.asset(other).as<Group>() : nullptr;
        if (skin != nullptr && std::ranges::count(skin->members, entries[file].name) > 0) {
            return false;
        }
    }
    return true;
}

/// Stores each distinct value once, and returns the place of each.
template <typename Vector>
Numbers storeDistinct(const std::vector<Vector>& values, std::vector<Vector>& stored, std::string_view what) {
    std::vector<std::array<std::int32_t, Vector::RowsAtCompileTime>> keys(values.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (!withinLimits(values[index])) {
            fail("one of its {} is larger than {}", what, maxCoordinate);
        }
        std::memcpy(keys[index].data(), values[index].data(), sizeof(keys[index]));
    }
    Numbering numbering = numberKeys(keys);
    if (numbering.firsts.size() > maxVertices) {
        fail("it has {} different {}, and a mesh holds {}", numbering.firsts.size(), what, maxVertices);
    }
    for (const std::uint32_t first : numbering.firsts) {
        stored.push_back(values[first]);
    }
    return std::move(numbering.numbers);
}

class MeshBuilder {
public:
    MeshBuilder(const LevelState& state, const MeshRecord& before) : state_(state), before_(before) {}

    void add(const Mesh& mesh, const Vector3& offset) {
        const Id material = materialFor(mesh.material);
        // The game applies the material's transform to what is stored.
        const auto* record = state_.find<MaterialRecord>(material);
        Eigen::Affine2f undo(record != nullptr ? record->uvTransform : Matrix3::Identity());
        undo.makeAffine();
        undo = withinLimits(undo.inverse().matrix()) ? undo.inverse() : Eigen::Affine2f::Identity();
        for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
            const std::uint32_t vertex = mesh.indices[corner];
            cornersOf_[material].push_back(static_cast<std::uint32_t>(positions_.size()));
            positions_.emplace_back(mesh.positions[vertex] + offset);
            texcoords_.emplace_back(mesh.uvs.empty() ? Vector2::Zero() : Vector2(undo * mesh.uvs[vertex]));
            normals_.emplace_back(mesh.normals.empty()
                                      ? areaNormalOf(mesh.triangle(corner / 3)).stableNormalized()
                                      : mesh.normals[vertex]);
        }
    }

    MeshRecord finish() const {
        MeshRecord mesh{before_.header};
        const Numbers positions = storeDistinct(positions_, mesh.positions, "positions");
        const Numbers texcoords = storeDistinct(texcoords_, mesh.texcoords, "texture coordinates");
        const Numbers normals = storeDistinct(normals_, mesh.normals, "normals");
        std::vector<std::array<std::int32_t, 3>> corners(positions.size());
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            corners[corner] = {static_cast<std::int32_t>(positions[corner]),
                               static_cast<std::int32_t>(texcoords[corner]),
                               static_cast<std::int32_t>(normals[corner])};
        }
        const Numbering vertices = numberKeys(corners);
        for (const auto& [material, own] : cornersOf_) {
            Numbers indices(own.size());
            std::ranges::transform(own, indices.begin(),
                                   [&](std::uint32_t corner) { return vertices.numbers[corner]; });
            for (const auto& [order, run] : stripsOf(indices, vertices.firsts.size())) {
                Strip& strip = mesh.strips.emplace_back(
                    Strip{.material = static_cast<std::uint32_t>(mesh.materials.size()), .order = order});
                for (const std::uint32_t vertex : run) {
                    const std::uint32_t corner = vertices.firsts[vertex];
                    strip.positions.push_back(positions[corner]);
                    strip.attributes.push_back({static_cast<std::uint16_t>(texcoords[corner]),
                                                static_cast<std::uint16_t>(normals[corner])});
                }
            }
            mesh.materials.push_back(material);
        }
        // They only grow, because they hold the collision shapes too.
        grow(mesh.header.sphere, mesh.positions);
        if (encloses(mesh.header.box, before_.positions)) {
            grow(mesh.header.box, mesh.positions);
        }
        return mesh;
    }

    std::set<std::string> unknownMaterials;

private:
    /// Each with its order. A strip ends where it would need a triangle without area.
    static std::vector<std::pair<std::uint32_t, Numbers>> stripsOf(Numbers indices, std::size_t vertexCount) {
        meshopt_optimizeVertexCacheStrip(indices.data(), indices.data(), indices.size(), vertexCount);
        Numbers joined(meshopt_stripifyBound(indices.size()));
        joined.resize(meshopt_stripify(joined.data(), indices.data(), indices.size(), vertexCount, 0));
        std::vector<std::pair<std::uint32_t, Numbers>> strips;
        bool continues = false;
        for (std::size_t k = 0; k + 2 < joined.size(); ++k) {
            const bool hasArea =
                joined[k] != joined[k + 1] && joined[k] != joined[k + 2] && joined[k + 1] != joined[k + 2];
            if (hasArea && !continues) {
                strips.emplace_back(k % 2 == 0 ? 2 : 1, Numbers{joined[k], joined[k + 1]});
            }
            if (hasArea) {
                strips.back().second.push_back(joined[k + 2]);
            }
            continues = hasArea;
        }
        return strips;
    }

    Id materialFor(const Material& material) {
        const OpenedArchive& opened = state_.opened();
        // Blender numbers the names that repeat: "WOOD.001".
        const std::string name = lowerCase(material.name.substr(0, material.name.find('.')));
        for (FileIndex file = 0; file < state_.fileCount(); ++file) {
            if (opened.archive.entries[file].type == materialType && opened.isLoaded(file) &&
                lowerCase(opened.shortName(file)) == name) {
                return opened.archive.entries[file].name;
            }
        }
        unknownMaterials.insert(printable(material.name));
        return before_.materials.empty() ? 0 : before_.materials.front();
    }

    const LevelState& state_;
    const MeshRecord& before_;
    /// One for each corner of each triangle.
    std::vector<Vector3> positions_;
    std::vector<Vector2> texcoords_;
    std::vector<Vector3> normals_;
    std::map<Id, Numbers> cornersOf_;
};

} // namespace

std::vector<Handle> rigidMeshes(const LevelState& state) {
    std::vector<Handle> meshes;
    for (FileIndex file = 0; file < state.fileCount(); ++file) {
        if (state.opened().isLoaded(file) && isRigidMesh(state, file)) {
            meshes.push_back({fileKind, file});
        }
    }
    return meshes;
}

ImportedMesh meshWithModel(const LevelState& state, FileIndex file, const Model& model,
                           const Vector3& offset) {
    if (!isRigidMesh(state, file)) {
        fail("a model can only replace a rigid MESH whose layout is known, and {} is not one",
             state.opened().keys[file]);
    }
    MeshBuilder builder(state, *state.asset(file).as<MeshRecord>());
    for (const Mesh& mesh : model.lods.front().meshes) {
        builder.add(mesh, offset);
    }
    const MeshRecord mesh = builder.finish();
    if (mesh.strips.empty()) {
        fail("it has no face with an area");
    }
    ImportedMesh imported{withGeometry(state.asset(file).payload, mesh, state.order()),
                          {"only what is drawn changes: the mesh's collision shapes stay as they are"}};
    if (!builder.unknownMaterials.empty()) {
        imported.warnings.push_back(
            fmt::format("the archive has no material named \"{}\", so the mesh's first is used there; the "
                        "model's own textures are not imported",
                        fmt::join(builder.unknownMaterials, "\" or \"")));
    }
    return imported;
}

} // namespace trestle::totem
