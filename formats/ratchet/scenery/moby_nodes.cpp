#include "formats/ratchet/scenery/moby_nodes.h"

#include "core/base/color_set.h"
#include "core/base/parallel.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/level/damage.h"
#include "formats/ratchet/level/pvar_edits.h"
#include "formats/ratchet/scenery/level_scene.h"
#include "formats/ratchet/scenery/scenery_edits.h"
#include "formats/ratchet/scenery/scenery_nodes.h"
#include "formats/ratchet/tables/handles.h"

namespace trestle::ratchet {
namespace {

/// A moby is lit in the 56 outer cells of a cube of 4 by 4 by 4 directions, which fit a Palette.
std::uint8_t mobyLightSlotOf(const Vector3& normal) {
    const Eigen::Array3i cell = (normal.array() / normal.cwiseAbs().maxCoeff() * 1.99F + 2).cast<int>();
    return cell.x() + 4 * cell.y() + 16 * cell.z();
}

Palette mobyPalette(const Lighter& lighter, Color ambient) {
    Palette palette;
    for (int slot = 0; slot < std::ssize(palette); ++slot) {
        const Vector3 direction =
            Eigen::Vector3i(slot % 4, slot / 4 % 4, slot / 16).cast<float>().array() - 1.5F;
        palette[slot] = lighter(direction.normalized(), ambient);
    }
    return palette;
}

/// How the game fades a point light is not known; this fades it evenly, and from no direction.
Color ambientOfMoby(const LevelState& state, const MobyInstance& moby, const Vector3& position) {
    const Game game = state.opened().game;
    Eigen::Array3f sum;
    for (int channel = 0; channel < 3; ++channel) {
        sum[channel] = static_cast<float>(moby.get<std::int32_t>(mobyLayout(game).ambient() + 4 * channel));
    }
    const RecordTable<Bytes>& lights = state.lists()[Section::PointLights];
    for (std::size_t row = 0; row < lights.rowCount(); ++row) {
        const PointLight light = readPointLight(lights[row], game);
        if (const float distance = (light.position - position).norm();
            lights.exists(row) && distance < light.radius) {
            sum += Eigen::Array3f(light.color.r, light.color.g, light.color.b) / 2 *
                   (1 - distance / light.radius);
        }
    }
    sum = sum.max(0).min(255);
    return {std::uint8_t(sum[0]), std::uint8_t(sum[1]), std::uint8_t(sum[2])};
}

Node litMobyNode(const LevelState& state, std::int32_t number, const Affine& transform,
                 const LightSet& lights, Color ambient) {
    const auto& classes = state.opened().scenery().mobyClasses;
    const auto found = classes.find(number);
    if (found == classes.end() || !found->second) {
        Node marker = nodeOfModel(mobyMarker(), markersLayer, transform);
        marker.color = distinctColor(static_cast<std::uint32_t>(number));
        return marker;
    }
    Node node = nodeOfModel(state.textures().appliedTo(found->second), mobysLayer, transform);
    node.palette = std::make_shared<const Palette>(mobyPalette(Lighter(lights, transform.linear()), ambient));
    return node;
}

} // namespace

std::shared_ptr<const Model> mobyModel(const MobyMesh& mesh, std::string name, const ImageLookup& imageOf) {
    Model model{.name = std::move(name), .lods = {Lod()}};
    for (const auto& [setup, corners] : mesh.corners) {
        std::shared_ptr<const Image> image = setup.texture >= 0 ? imageOf(setup.texture) : nullptr;
        Mesh& made = model.lods.front().meshes.emplace_back();
        made.material = {image ? image->name : "untextured", image,
                         image ? Material().color : Color{200, 200, 200}, setup.clampS, setup.clampT};
        made.indices.reserve(corners.size());
        std::vector<std::uint32_t> places(mesh.vertices.size(), UINT32_MAX);
        for (const std::uint32_t corner : corners) {
            if (const MobyMesh::Vertex& vertex = mesh.vertices[corner]; places[corner] == UINT32_MAX) {
                places[corner] = made.positions.size();
                made.positions.push_back(vertex.position);
                made.uvs.push_back(vertex.uv);
                made.normals.push_back(vertex.normal);
                made.paletteSlots.emplace_back().fill(mobyLightSlotOf(vertex.normal));
            }
            made.indices.push_back(places[corner]);
        }
        for (std::size_t face = 0; face < made.triangleCount(); ++face) {
            std::uint32_t* own = &made.indices[3 * face];
            if (areaNormalOf(made.triangle(face))
                    .dot(made.normals[own[0]] + made.normals[own[1]] + made.normals[own[2]]) < 0) {
                std::swap(own[0], own[2]);
            }
        }
    }
    return mesh.corners.empty() ? nullptr : finishModel(std::move(model));
}

void decodeMobyClasses(const OpenedLevel& level, Scenery& scenery) {
    const OpenedCore& core = level.core;
    if (level.looseClass) {
        scenery.mobyClasses[0] = mobyModel(readMobyClass({*core.bytes, "moby class"}), "moby_class",
                                           [](std::int32_t) { return nullptr; });
        return;
    }
    struct Job {
        const ClassEntry* entry;
        ByteReader blob;
        std::vector<SharedTexture> textures;
        std::shared_ptr<const Model> model;
        std::vector<Problem> damage;
    };
    TextureReader textures(core, CoreTable::MobyTextures, "moby", scenery.problems);
    std::vector<Job> jobs;
    std::int64_t bytesLeft = maxCoreBytes;
    for (const auto& numbered : core.mobyEntries) {
        const ClassEntry& entry = numbered.second;
        const Handle handle = mobyClassHandle(entry.number);
        const auto prepare = [&] {
            Job job{&entry, core.blockAt(entry.coreOffset, "moby class")};
            if (bytesLeft -= job.blob.size(); bytesLeft < 0) {
                job.blob.failAt(0, "the classes share their bytes, and add up to more than a core can hold");
            }
            for (const std::uint8_t number : entry.textures) {
                job.textures.push_back(textures.get(number, handle));
            }
            jobs.push_back(std::move(job));
        };
        if (entry.coreOffset != 0) {
            attempt(scenery.problems, "class-damaged", fmt::format("moby class {}", entry.number), prepare,
                    handle);
        }
    }
    parallelFor(jobs.size(), [&](std::size_t place) {
        Job& job = jobs[place];
        const auto imageOf = [&](std::int32_t own) {
            return own < std::ssize(job.textures) && job.textures[own] ? job.textures[own]->image() : nullptr;
        };
        attempt(
            job.damage, "class-damaged", fmt::format("moby class {}", job.entry->number),
            [&] {
                job.model = mobyModel(readMobyClass(job.blob),
                                      fmt::format("moby_class_{}", job.entry->number), imageOf);
            },
            mobyClassHandle(job.entry->number));
    });
    for (Job& job : jobs) {
        scenery.mobyClasses[job.entry->number] = job.model;
        std::ranges::move(job.damage, std::back_inserter(scenery.problems));
    }
}

Node mobyNode(const LevelState& state, std::size_t row) {
    if (!state.mobys().exists(row)) {
        return {};
    }
    const MobyLayout& layout = mobyLayout(state.opened().game);
    const MobyInstance& moby = state.mobys()[row];
    const Affine transform = mobyPoseOf(moby, state.opened().game).transform();
    Node node = litMobyNode(state, moby.get<std::int32_t>(layout.classNumber), transform,
                            selectLights(state.lights(), moby.get<std::int32_t>(layout.lightSelector())),
                            ambientOfMoby(state, moby, transform.translation()));
    node.object = rowHandle(mobyKind, row);
    node.visibilityBit = visibilityBitOfMoby(state, row);
    if (const auto distance = moby.get<std::int32_t>(layout.drawDistance());
        distance > 0 && node.layer == mobysLayer) {
        node.drawDistance = static_cast<float>(distance);
    }
    return node;
}

Node mobyClassNode(const LevelState& state, std::int32_t number) {
    Node node = litMobyNode(state, number, Affine::Identity(), neutralLights(), neutralAmbient);
    node.object = mobyClassHandle(number);
    return node;
}

std::vector<Overlay::Label> playerStartLabels(const LevelState& state) {
    // A level has one. More labels would bury the view.
    constexpr std::size_t mostLabels = 8;
    std::vector<Overlay::Label> labels;
    for (std::size_t row = 0; row < state.mobys().rowCount() && labels.size() < mostLabels; ++row) {
        if (state.mobys().exists(row) && nameOfMoby(state, row).classNumber == playerMobyClass) {
            const Vector3 position = mobyPoseOf(state.mobys()[row], state.opened().game).position;
            labels.push_back({position + 1.5F * Vector3::UnitZ(), "Player start", hue::white});
        }
    }
    return labels;
}

} // namespace trestle::ratchet
