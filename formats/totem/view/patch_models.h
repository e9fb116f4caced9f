#pragma once

#include "formats/totem/shape/tessellator.h"
#include "formats/totem/view/finishes.h"

namespace trestle::totem {

/// Patches in the order in which their triangles are numbered: by material, and then by index.
using PatchList = std::vector<std::uint32_t>;

/// The patches of one chunk: those that are drawn, and those that only collide.
std::array<PatchList, 2> chunkLists(const SurfaceState& surface, std::size_t chunk, const Finishes& finishes);
PatchList wholeList(const SurfaceState& surface);

/// The sorted patches whose triangles differ between two states of one asset.
std::vector<std::uint32_t> changedPatches(const SurfaceState& now, const SurfaceState& before);

/// A model of the same steps, from which the triangles of unchanged patches are copied.
struct EarlierModel {
    const Model* model = nullptr;
    PatchList patches;
    std::span<const std::uint32_t> changed;
};

/// Null for no patches.
std::shared_ptr<const Model> modelOfPatches(const SurfaceState& surface, const PatchList& patches,
                                            std::string name, const Finishes& finishes,
                                            const Tessellator& tessellator, const EarlierModel& earlier = {});

/// The mean distance between neighbouring corners, once placed. Above 0.
float patchSizeOf(const SurfaceState& surface, std::span<const std::uint32_t> patches, const Matrix3& linear);
std::span<const std::uint32_t> patchesOfChunk(const SurfaceState& surface, std::size_t chunk);

} // namespace trestle::totem
