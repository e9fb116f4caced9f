#include "formats/totem/view/level_scene.h"

#include "core/base/parallel.h"
#include "core/scene/node_slots.h"
#include "formats/totem/shape/enclosing.h"
#include "formats/totem/view/mesh_model.h"
#include "formats/totem/view/patch_models.h"

namespace trestle::totem {
namespace {

// A chunk's two scene nodes are in the first two layers.
constexpr std::size_t surfacesLayer = 0;
constexpr std::size_t meshesLayer = 2;

using ChunkModels = std::array<std::shared_ptr<const Model>, 2>;

Sphere sphereOf(const Node& node) {
    const Box box = node.bounds();
    return box.isEmpty() ? Sphere() : Sphere{box.center(), box.sizes().norm() / 2};
}

class SceneWriter {
public:
    SceneWriter(Scene& scene, const LevelState& state, const Finishes& finishes)
        : scene_(scene), state_(state), finishes_(finishes),
          tessellator_(std::clamp(scene.steps, 1, maxSteps)) {}

    int steps() const { return tessellator_.steps(); }

    void build() {
        scene_.nodes.clear();
        scene_.slotStarts.clear();
        // Every slot is given out here, before several threads fill them.
        for (const FileIndex node : state_.catalog().nodes) {
            const Drawn& drawn = state_.catalog().drawnBy(node);
            for (const FileIndex surface : drawn.surfaces) {
                chunkSlots(node, surface);
            }
            std::ranges::transform(drawn.meshes, meshSlots(node).begin(), [&](FileIndex mesh) {
                Node placed{{nodeKind, node}, meshesLayer, finishes_.meshModel(mesh), state_.world(node)};
                placed.sphere = sphereOf(placed);
                return placed;
            });
        }
        std::vector<std::pair<FileIndex, std::size_t>> chunks;
        for (const FileIndex surface : state_.catalog().surfaces) {
            const bool placed = !state_.catalog().links[surface].placements.empty();
            for (std::size_t chunk = 0; placed && chunk < chunkCountOf(state_.surface(surface).base());
                 ++chunk) {
                chunks.emplace_back(surface, chunk);
            }
        }
        parallelFor(chunks.size(), [&](std::size_t job) {
            const auto [file, chunk] = chunks[job];
            const auto lists = chunkLists(state_.surface(file), chunk, finishes_);
            show(file, chunk, {cut(file, lists[0], {}), cut(file, lists[1], {})});
        });
    }

    void reshape(FileIndex file, const SurfaceState& before) {
        const SurfaceState& surface = state_.surface(file);
        const std::vector<FileIndex>& placements = state_.catalog().links[file].placements;
        if (placements.empty()) {
            return;
        }
        const std::vector<std::uint32_t> changed = changedPatches(surface, before);
        const std::vector<std::uint32_t>& sound = surface.topology().soundPatches;
        std::vector<std::uint32_t> chunks(changed.size());
        std::ranges::transform(changed, chunks.begin(), [&](std::uint32_t patch) {
            return static_cast<std::uint32_t>((std::ranges::lower_bound(sound, patch) - sound.begin()) /
                                              chunkPatches);
        });
        sortDistinct(chunks);
        const auto isChanged = [&](std::uint32_t patch) {
            return std::ranges::binary_search(changed, patch);
        };
        for (const std::size_t chunk : chunks) {
            const auto lists = chunkLists(surface, chunk, finishes_);
            const auto listsBefore = chunkLists(before, chunk, finishes_);
            ChunkModels models;
            for (std::size_t half = 0; half < 2; ++half) {
                models[half] = chunkSlots(placements.front(), file)[2 * chunk + half].model;
                if (lists[half] != listsBefore[half] || std::ranges::any_of(lists[half], isChanged)) {
                    models[half] = cut(file, lists[half], {models[half].get(), listsBefore[half], changed});
                }
            }
            show(file, chunk, models);
        }
    }

    void move(FileIndex node) {
        for (const FileIndex file : state_.catalog().drawnBy(node).surfaces) {
            const std::span<const Node> placed = chunkSlots(node, file);
            for (std::size_t chunk = 0; 2 * chunk < placed.size(); ++chunk) {
                showIn(node, file, chunk, {placed[2 * chunk].model, placed[2 * chunk + 1].model});
            }
        }
        for (Node& placed : meshSlots(node)) {
            placed.transform = state_.world(node);
            placed.sphere = sphereOf(placed);
        }
    }

private:
    /// Two for each chunk.
    std::span<Node> chunkSlots(FileIndex node, FileIndex surface) {
        const std::vector<FileIndex>& drawn = state_.catalog().drawnBy(node).surfaces;
        return slotsOf(scene_, node, std::ranges::find(drawn, surface) - drawn.begin(),
                       2 * chunkCountOf(state_.surface(surface).base()));
    }

    std::span<Node> meshSlots(FileIndex node) {
        const Drawn& drawn = state_.catalog().drawnBy(node);
        return slotsOf(scene_, node, drawn.surfaces.size(), drawn.meshes.size());
    }

    std::shared_ptr<const Model> cut(FileIndex file, const PatchList& patches,
                                     const EarlierModel& earlier) const {
        return modelOfPatches(state_.surface(file), patches, state_.opened().shortName(file), finishes_,
                              tessellator_, earlier);
    }

    void show(FileIndex file, std::size_t chunk, const ChunkModels& models) {
        for (const FileIndex node : state_.catalog().links[file].placements) {
            showIn(node, file, chunk, models);
        }
    }

    void showIn(FileIndex node, FileIndex file, std::size_t chunk, const ChunkModels& models) {
        const SurfaceState& surface = state_.surface(file);
        const Affine world = state_.world(node);
        const float size = patchSizeOf(surface, patchesOfChunk(surface, chunk), world.linear());
        for (std::size_t half = 0; half < 2; ++half) {
            Node& placed = chunkSlots(node, file)[2 * chunk + half];
            placed = {{nodeKind, node}, surfacesLayer + half, models[half], world};
            placed.sphere = sphereOf(placed);
            placed.patchSize = size;
        }
    }

    Scene& scene_;
    const LevelState& state_;
    const Finishes& finishes_;
    Tessellator tessellator_;
};

void extendBySurface(Box& bounds, const SurfaceState& surface, const Affine& world,
                     const Tessellator& tessellator) {
    std::vector<Vector3> placed(surface.tables().points.size());
    for (std::size_t point = 0; point < placed.size(); ++point) {
        placed[point] = world * surface.tables().points[point];
    }
    const Topology& topology = surface.topology();
    // Corners first, after which few patches can reach further.
    for (const std::uint32_t patch : topology.soundPatches) {
        bounds.extend(placed[topology.rims[patch]->front()]);
    }
    std::vector<Vector3> points;
    for (const std::uint32_t patch : topology.soundPatches) {
        if (const Net net = netOf(*topology.rims[patch], placed); !bounds.contains(boxOf(net))) {
            tessellator.sample(net, points);
            bounds.extend(boxOf(points));
        }
    }
}

} // namespace

std::vector<Layer> levelLayers() {
    return {{.name = "surfaces", .title = "Surfaces", .instanced = true},
            {.name = "collision-only",
             .title = "Collision-only surfaces",
             .instanced = true,
             .shownAtFirst = false,
             .partOf = "surfaces"},
            {.name = "meshes", .title = "Meshes", .instanced = true}};
}

void updateLevelScene(Scene& scene, const LevelState& state, const LevelState* shown,
                      const Finishes& finishes) {
    SceneWriter writer(scene, state, finishes);
    const int steps = state.catalog().surfaces.empty() ? 0 : writer.steps();
    if (shown == nullptr) {
        scene.upAxis = 1;
        scene.layers = levelLayers();
    }
    if (shown == nullptr || &shown->catalog() != &state.catalog() || scene.builtSteps != steps) {
        writer.build();
        scene.builtSteps = steps;
        return;
    }
    for (const std::size_t changed : state.differences(*shown)) {
        const auto file = static_cast<FileIndex>(changed);
        if (state.isSurface(file)) {
            writer.reshape(file, shown->surface(file));
        } else {
            writer.move(file);
        }
    }
}

Node wholeSurfaceNode(const LevelState& state, FileIndex surface, int steps, const Finishes& finishes) {
    const PatchList patches = wholeList(state.surface(surface));
    Node node{{surfaceKind, surface},
              surfacesLayer,
              modelOfPatches(state.surface(surface), patches, state.opened().shortName(surface), finishes,
                             Tessellator(std::clamp(steps, 1, maxSteps)))};
    if (!node.model) {
        node.model = finishModel({.lods = {Lod()}});
    }
    node.sphere = sphereOf(node);
    node.patchSize = patchSizeOf(state.surface(surface), patches, Matrix3::Identity());
    return node;
}

Node rigidMeshNode(const LevelState& state, FileIndex mesh, const Finishes& finishes) {
    Node node{{fileKind, mesh},
              meshesLayer,
              modelOfMesh(*state.asset(mesh).as<MeshRecord>(), state.opened().shortName(mesh), finishes)};
    node.sphere = sphereOf(node);
    return node;
}

Handle faceAtOrdinal(const LevelState& state, FileIndex node, std::size_t ordinal, const Finishes& finishes) {
    for (const FileIndex file : state.catalog().drawnBy(node).surfaces) {
        const SurfaceState& surface = state.surface(file);
        if (const std::size_t count = surface.topology().soundPatches.size(); ordinal >= count) {
            ordinal -= count;
            continue;
        }
        const auto lists = chunkLists(surface, ordinal / chunkPatches, finishes);
        const std::size_t place = ordinal % chunkPatches;
        const std::uint32_t patch =
            place < lists[0].size() ? lists[0][place] : lists[1][place - lists[0].size()];
        return nodePartOf(state, node, {patchKind, file, patch});
    }
    return {};
}

Box levelBounds(const LevelState& state) {
    const Tessellator tessellator(checkSteps);
    Box bounds;
    for (const FileIndex node : state.catalog().nodes) {
        const Affine world = state.world(node);
        for (const FileIndex surface : state.catalog().drawnBy(node).surfaces) {
            extendBySurface(bounds, state.surface(surface), world, tessellator);
        }
        for (const FileIndex mesh : state.catalog().drawnBy(node).meshes) {
            bounds.extend(transformed(boxOf(state.asset(mesh).as<MeshRecord>()->positions), world));
        }
    }
    return bounds;
}

} // namespace trestle::totem
