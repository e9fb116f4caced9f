#include "formats/totem/level/surface_refresh.h"

#include "formats/totem/shape/enclosing.h"
#include "formats/totem/shape/grid.h"
#include "formats/totem/shape/wall_tree.h"

namespace trestle::totem {
namespace {

/// What the moved points reach.
struct Touched {
    std::vector<std::uint32_t> patches;
    std::vector<bool> curves;
};

Touched writeEdits(const SurfaceState& state, Surface& surface) {
    const SurfaceTables& now = state.tables();
    const SurfaceTables& before = state.base().tables;
    Touched touched{.curves = std::vector<bool>(surface.curves.size())};
    for (const std::size_t point : now.points.differences(before.points)) {
        surface.vertices[point] = now.points[point];
        std::ranges::copy(state.topology().patchesOfPoint[point], std::back_inserter(touched.patches));
        for (const std::uint32_t curve : state.topology().curvesOfPoint[point]) {
            touched.curves[curve] = true;
        }
    }
    for (const std::size_t normal : now.normals.differences(before.normals)) {
        surface.normals[normal] = now.normals[normal];
    }
    for (const std::size_t patch : now.looks.differences(before.looks)) {
        surface.patches[patch].materialAnim = now.looks[patch].materialAnim;
        for (std::size_t corner = 0; corner < 4; ++corner) {
            if (now.looks[patch].texcoords[corner] != before.looks[patch].texcoords[corner]) {
                surface.patches[patch].texcoords[corner] = now.looks[patch].texcoords[corner];
            }
        }
    }
    return touched;
}

void refreshBarriers(const Surface& surface, std::vector<Barrier>& barriers, std::vector<WallBranch>& tree,
                     const Touched& touched, const std::vector<std::uint32_t>& stale) {
    const WallPaths paths = wallPathsOf(tree, barriers.size());
    for (std::uint32_t index = 0; index < barriers.size(); ++index) {
        Barrier& barrier = barriers[index];
        if (!isSoundCurve(surface, barrier.curve) ||
            !(touched.curves[barrier.curve] || std::ranges::binary_search(stale, index))) {
            continue;
        }
        barrier.sphere = sphereRound(cubicOf(surface.curves[barrier.curve], surface.vertices));
        const Sphere* inner = &barrier.sphere;
        for (int at = paths.aboveWall[index]; at != WallPaths::none; at = paths.aboveBranch[at]) {
            grow(tree[at].sphere, *inner);
            inner = &tree[at].sphere;
        }
    }
}

void refreshHeader(const SurfaceState& state, const Staleness& stale, RefreshedSurface& result) {
    const std::vector<Vector3> points = netPoints(state);
    ObjectHeader& header = result.record.header;
    grow(header.sphere, points);
    if (stale.headerBox || encloses(header.box, cornerPoints(state.base().record, state.topology()))) {
        grow(header.box, points);
    } else {
        result.warnings.emplace_back(
            "the box in its header did not fit it before the edit, and was not changed");
    }
}

void refreshGrid(const SurfaceState& state, Grid& grid) {
    std::vector<Box> boxes(state.base().record.patches.size());
    for (const std::uint32_t patch : state.topology().soundPatches) {
        boxes[patch] = padded(boxOf(state.net(patch)));
    }
    rebuildGrid(grid, boxes);
}

void refreshPatches(const SurfaceState& state, RefreshedSurface& result) {
    Surface& surface = result.record;
    if (surface.tail && state.refits() && surface.tail->bounds.size() < surface.patches.size()) {
        surface.tail->bounds.resize(surface.patches.size());
    }
    for (const std::uint32_t patch : result.refitted) {
        surface.patches[patch].coneDistance = coneOff;
        if (surface.tail && patch < surface.tail->bounds.size()) {
            refit(surface.tail->bounds[patch], state.net(patch));
        }
    }
}

} // namespace

RefreshedSurface refreshSurface(const SurfaceState& state, std::endian order) {
    RefreshedSurface result{state.base().record};
    Surface& surface = result.record;
    const Touched touched = writeEdits(state, surface);
    const Staleness stale = state.refits() ? findStale(surface, state.topology()) : Staleness();
    result.refitted = touched.patches;
    result.refitted.insert(result.refitted.end(), stale.patches.begin(), stale.patches.end());
    sortDistinct(result.refitted);
    refreshPatches(state, result);

    std::vector<WallBranch> noTree;
    refreshBarriers(surface, surface.walls, surface.tail ? surface.tail->wallTree : noTree, touched,
                    stale.walls);
    refreshBarriers(surface, surface.ledges, noTree, touched, stale.ledges);
    const bool reshaped = !touched.patches.empty();
    if (reshaped || stale.headerSphere || stale.headerBox) {
        refreshHeader(state, stale, result);
    }
    if (surface.tail && surface.tail->grid && (reshaped || stale.brokenGrid || !stale.unfiled.empty())) {
        refreshGrid(state, *surface.tail->grid);
    }
    if (!surface.tail && std::ranges::count(touched.curves, true) > 0) {
        result.warnings.emplace_back("its patch bounds, grid and wall tree could not be updated, because "
                                     "what follows its normals is not understood");
    }
    result.payload = writeSurface(surface, order);
    return result;
}

std::vector<Vector3> netPoints(const SurfaceState& state) {
    std::vector<Vector3> points;
    points.reserve(16 * state.topology().soundPatches.size());
    for (const std::uint32_t patch : state.topology().soundPatches) {
        std::ranges::copy(state.net(patch), std::back_inserter(points));
    }
    return points;
}

} // namespace trestle::totem
