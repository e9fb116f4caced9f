#include "formats/ratchet/scenery/scenery_models.h"

#include <map>

namespace trestle::ratchet {
namespace {

Material sceneryMaterial(std::shared_ptr<const Image> image, bool clampU, bool clampV) {
    std::string name = image ? image->name : "untextured";
    return {.name = std::move(name), .texture = std::move(image), .clampU = clampU, .clampV = clampV};
}

/// Turns a triangle to face the way of its normals.
void faceNormals(std::array<std::uint32_t, 3>& corners, const StripMesh& source) {
    const auto at = [&](std::size_t corner) -> const StripVertex& {
        return source.vertices[corners[corner]];
    };
    const Vector3 facing = areaNormalOf({at(0).position, at(1).position, at(2).position});
    if (facing.dot(source.normals[at(0).normal] + source.normals[at(1).normal] +
                   source.normals[at(2).normal]) < 0) {
        std::swap(corners[0], corners[2]);
    }
}

/// A mesh for each material. `addLight` gives a mesh's newest vertex its light, by the vertex's normal.
std::shared_ptr<const Model> modelOfStrips(const StripMesh& source, std::string name,
                                           const ImageLookup& imageOf,
                                           const std::function<void(Mesh&, std::uint8_t)>& addLight) {
    std::map<std::tuple<std::int32_t, bool, bool>, Mesh> meshes;
    std::vector<std::pair<const Mesh*, std::uint32_t>> added(source.vertices.size());
    for (const Strip& strip : source.strips) {
        for (std::uint32_t last = 2; last < strip.count; last += strip.plainList ? 3 : 1) {
            Mesh& mesh = meshes[{strip.texture, strip.clampS, strip.clampT}];
            std::array<std::uint32_t, 3> corners{};
            std::copy_n(&source.corners[strip.first + last - 2], 3, corners.begin());
            faceNormals(corners, source);
            for (const std::uint32_t corner : corners) {
                if (added[corner].first != &mesh) {
                    const StripVertex& vertex = source.vertices[corner];
                    const Vector3& normal = source.normals[vertex.normal];
                    added[corner] = {&mesh, static_cast<std::uint32_t>(mesh.positions.size())};
                    mesh.positions.push_back(vertex.position);
                    mesh.uvs.push_back(vertex.uv);
                    mesh.normals.push_back(normal.isZero(0) ? Vector3::UnitZ() : normal.normalized());
                    addLight(mesh, vertex.normal);
                }
                mesh.indices.push_back(added[corner].second);
            }
        }
    }
    Model model{.name = std::move(name), .lods = {Lod()}};
    for (auto& [key, mesh] : meshes) {
        const auto [texture, clampS, clampT] = key;
        mesh.material = sceneryMaterial(texture >= 0 ? imageOf(texture) : nullptr, clampS, clampT);
        // A copy has no spare room, which adds up over a level.
        model.lods.front().meshes.push_back(mesh);
    }
    return finishModel(std::move(model));
}

void addSkyCorner(Mesh& mesh, const SkyCluster::Vertex& vertex, bool textured) {
    const auto doubled = [](int alpha) { return static_cast<std::uint8_t>(std::clamp(2 * alpha, 0, 255)); };
    const auto halved = [](int channel) { return static_cast<std::uint8_t>((channel + 1) / 2); };
    const std::array<std::uint8_t, 4>& stored = vertex.attribute;
    mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
    mesh.positions.push_back(vertex.position);
    if (textured) {
        mesh.uvs.emplace_back(
            Vector2(loadUnchecked<std::uint16_t>(stored.data()), loadUnchecked<std::uint16_t>(&stored[2])) /
            4096);
        mesh.colors.push_back({128, 128, 128, doubled(vertex.alpha)});
    } else {
        // These are the pixel's own colours, and 128 leaves white as it is.
        mesh.colors.push_back({halved(stored[0]), halved(stored[1]), halved(stored[2]), doubled(stored[3])});
    }
}

} // namespace

std::shared_ptr<const Model> terrainModel(const TerrainFragment& fragment, std::string name,
                                          const std::vector<LightSet>& lights, const ImageLookup& imageOf) {
    std::vector<Color> lit;
    for (std::size_t number = 0; const TerrainFragment::Shade& shade : fragment.shades) {
        lit.push_back(Lighter(selectLights(lights, shade.lightSelector))(fragment.mesh.normals[number++],
                                                                         ambientColor(shade.ambient)));
    }
    return modelOfStrips(fragment.mesh, std::move(name), imageOf,
                         [&](Mesh& mesh, std::uint8_t normal) { mesh.colors.push_back(lit[normal]); });
}

std::shared_ptr<const Model> shrubModel(const StripMesh& shrub, std::string name,
                                        const ImageLookup& imageOf) {
    return modelOfStrips(shrub, std::move(name), imageOf, [](Mesh& mesh, std::uint8_t normal) {
        mesh.paletteSlots.push_back({normal, normal, normal});
    });
}

std::shared_ptr<const Model> skyShellModel(const std::vector<SkyCluster>& shell, std::string name,
                                           const ImageLookup& imageOf) {
    Model model{.name = std::move(name), .lods = {Lod()}};
    std::vector<Mesh>& meshes = model.lods.front().meshes;
    std::map<std::uint8_t, std::size_t> meshOfTexture;
    for (const SkyCluster& cluster : shell) {
        for (const SkyCluster::Face& face : cluster.faces) {
            const bool textured = face.texture != SkyCluster::noTexture;
            const auto [place, isNew] = meshOfTexture.try_emplace(face.texture, meshes.size());
            if (isNew) {
                meshes.push_back({.material = sceneryMaterial(textured ? imageOf(face.texture) : nullptr,
                                                              textured, textured)});
            }
            for (const std::uint8_t corner : face.corners) {
                addSkyCorner(meshes[place->second], cluster.vertices[corner], textured);
            }
        }
    }
    return finishModel(std::move(model));
}

std::shared_ptr<const Model> mobyMarker() {
    static const std::shared_ptr<const Model> marker = [] {
        const std::array<Vector3, 6> points{
            {{0.75F, 0, 0.7F}, {0, 0.3F, 0.7F}, {-0.3F, 0, 0.7F}, {0, -0.3F, 0.7F}, {0, 0, 1}, {0, 0, 0}}};
        Mesh mesh{.material = {.name = "moby_marker"}};
        for (std::size_t side = 0; side < 4; ++side) {
            const std::size_t next = (side + 1) % 4;
            for (const Triangle& face : {Triangle{points[side], points[next], points[4]},
                                         Triangle{points[next], points[side], points[5]}}) {
                for (const Vector3& corner : face) {
                    mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
                    mesh.positions.push_back(corner);
                    mesh.normals.push_back(areaNormalOf(face).normalized());
                }
            }
        }
        return finishModel({.name = "moby_marker", .lods = {Lod{{mesh}}}});
    }();
    return marker;
}

} // namespace trestle::ratchet
