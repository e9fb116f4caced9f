#include "formats/totem/view/patch_models.h"

#include "formats/totem/shape/enclosing.h"

namespace trestle::totem {
namespace {

void sortByMaterial(const SurfaceState& surface, PatchList& patches) {
    std::ranges::stable_sort(patches, {},
                             [&](std::uint32_t patch) { return surface.tables().looks[patch].materialAnim; });
}

PatchShape shapeOf(const SurfaceState& surface, std::uint32_t patch, const Net& net, const Finish& finish) {
    const SurfaceTables& tables = surface.tables();
    PatchShape shape{net};
    for (std::size_t corner = 0; corner < 4; ++corner) {
        const std::uint16_t normal = surface.base().record.patches[patch].normals[corner];
        if (normal < tables.normals.size()) {
            shape.normals[corner] = tables.normals[normal];
        } else {
            shape.normals[corner] = cornerNormal(*surface.topology().rims[patch], corner, tables.points)
                                        .normalized()
                                        .cast<float>();
        }
        shape.uvs[corner] = finish.place(tables.looks[patch].texcoords[corner]);
    }
    return shape;
}

/// The mesh and the slot of each patch that can be copied.
using Reusable = std::map<std::uint32_t, std::pair<const Mesh*, std::size_t>>;

Reusable reusableOf(const EarlierModel& earlier, const Tessellator& tessellator) {
    Reusable reusable;
    if (earlier.model == nullptr) {
        return reusable;
    }
    std::size_t next = 0;
    for (const Mesh& mesh : earlier.model->lods.front().meshes) {
        for (std::size_t slot = 0; slot < mesh.positions.size() / tessellator.vertexCount(); ++slot) {
            const std::uint32_t patch = earlier.patches.at(next++);
            if (!std::ranges::binary_search(earlier.changed, patch)) {
                reusable[patch] = {&mesh, slot};
            }
        }
    }
    return reusable;
}

} // namespace

std::span<const std::uint32_t> patchesOfChunk(const SurfaceState& surface, std::size_t chunk) {
    const auto rest = std::span(surface.topology().soundPatches).subspan(chunk * chunkPatches);
    return rest.first(std::min(rest.size(), chunkPatches));
}

std::array<PatchList, 2> chunkLists(const SurfaceState& surface, std::size_t chunk,
                                    const Finishes& finishes) {
    std::array<PatchList, 2> lists;
    for (const std::uint32_t patch : patchesOfChunk(surface, chunk)) {
        lists[finishes[surface.tables().looks[patch].materialAnim].collisionOnly ? 1 : 0].push_back(patch);
    }
    sortByMaterial(surface, lists[0]);
    sortByMaterial(surface, lists[1]);
    return lists;
}

PatchList wholeList(const SurfaceState& surface) {
    PatchList patches = surface.topology().soundPatches;
    sortByMaterial(surface, patches);
    return patches;
}

std::vector<std::uint32_t> changedPatches(const SurfaceState& now, const SurfaceState& before) {
    const Topology& topology = now.topology();
    std::vector<std::uint32_t> patches;
    for (const std::size_t point : now.tables().points.differences(before.tables().points)) {
        std::ranges::copy(topology.patchesOfPoint[point], std::back_inserter(patches));
    }
    for (const std::size_t normal : now.tables().normals.differences(before.tables().normals)) {
        for (const std::uint32_t use : topology.cornersOfNormal[normal]) {
            patches.push_back(use / 4);
        }
    }
    for (const std::size_t patch : now.tables().looks.differences(before.tables().looks)) {
        if (topology.rims[patch]) {
            patches.push_back(static_cast<std::uint32_t>(patch));
        }
    }
    sortDistinct(patches);
    return patches;
}

std::shared_ptr<const Model> modelOfPatches(const SurfaceState& surface, const PatchList& patches,
                                            std::string name, const Finishes& finishes,
                                            const Tessellator& tessellator, const EarlierModel& earlier) {
    if (patches.empty()) {
        return nullptr;
    }
    const Reusable reusable = reusableOf(earlier, tessellator);
    const auto materialOf = [&](std::uint32_t patch) { return surface.tables().looks[patch].materialAnim; };
    Model model{.name = std::move(name), .lods = {Lod()}};
    for (auto run = patches.begin(); run != patches.end();) {
        const Id id = materialOf(*run);
        const auto end =
            std::find_if(run, patches.end(), [&](std::uint32_t patch) { return materialOf(patch) != id; });
        const Finish& finish = finishes[id];
        Mesh& mesh = model.lods.front().meshes.emplace_back(Mesh{finish.material});
        tessellator.prepare(mesh, end - run);
        for (std::size_t slot = 0; run != end; ++run, ++slot) {
            const Net net = surface.net(*run);
            // The net encloses the patch at any steps and morph, and is far less to look through.
            model.bounds.extend(boxOf(net));
            if (const auto found = reusable.find(*run); found != reusable.end()) {
                tessellator.copy(*found->second.first, found->second.second, mesh, slot);
            } else {
                tessellator.cut(shapeOf(surface, *run, net, finish), mesh, slot);
            }
        }
    }
    model.bounds = padded(model.bounds);
    return std::make_shared<const Model>(std::move(model));
}

float patchSizeOf(const SurfaceState& surface, std::span<const std::uint32_t> patches,
                  const Matrix3& linear) {
    // A few patches tell enough.
    const std::size_t stride = patches.size() / 16 + 1;
    float sum = 0;
    float sides = 0;
    for (std::size_t i = 0; i < patches.size(); i += stride) {
        const Rim& rim = *surface.topology().rims[patches[i]];
        for (std::size_t side = 0; side < 4; ++side) {
            const auto& points = surface.tables().points;
            sum += (linear * (points[rim[3 * side]] - points[rim[(3 * side + 3) % 12]])).norm();
            sides += 1;
        }
    }
    return std::max(sum / std::max(sides, 1.0F), 1e-6F);
}

} // namespace trestle::totem
