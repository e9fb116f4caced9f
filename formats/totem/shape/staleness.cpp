#include "formats/totem/shape/staleness.h"

#include "formats/totem/shape/enclosing.h"
#include "formats/totem/shape/grid.h"
#include "formats/totem/shape/tessellator.h"
#include "formats/totem/shape/wall_tree.h"

namespace trestle::totem {
namespace {

std::vector<std::uint32_t> staleBarriers(const Surface& surface, const std::vector<Barrier>& barriers,
                                         const std::vector<WallBranch>& tree) {
    const WallPaths paths = wallPathsOf(tree, barriers.size());
    std::vector<std::uint32_t> stale;
    for (std::uint32_t index = 0; index < barriers.size(); ++index) {
        if (!isSoundCurve(surface, barriers[index].curve)) {
            continue;
        }
        const Cubic cubic = cubicOf(surface.curves[barriers[index].curve], surface.vertices);
        std::array<Vector3, checkSteps + 1> points;
        for (int step = 0; step <= checkSteps; ++step) {
            points[step] = pointOn(cubic, static_cast<float>(step) / checkSteps);
        }
        bool enclosed = encloses(barriers[index].sphere, points);
        for (int at = paths.aboveWall[index]; at != WallPaths::none; at = paths.aboveBranch[at]) {
            enclosed = enclosed && encloses(tree[at].sphere, points);
        }
        if (!enclosed) {
            stale.push_back(index);
        }
    }
    return stale;
}

} // namespace

Staleness findStale(const Surface& surface, const Topology& topology) {
    Staleness stale;
    std::optional<GridLookup> lookup;
    if (surface.tail) {
        stale.patches = stalePatches(surface.tail->bounds, surface, topology);
        if (surface.tail->grid && isSoundGrid(*surface.tail->grid, surface.patches.size())) {
            lookup.emplace(*surface.tail->grid, surface.patches.size());
        }
        stale.brokenGrid = surface.tail->grid && !lookup && !topology.soundPatches.empty();
    }
    const bool checksBox = !runsBackwards(surface.header.box, cornerPoints(surface, topology));
    const Tessellator tessellator(checkSteps);
    std::vector<Vector3> points;
    for (const std::uint32_t patch : topology.soundPatches) {
        tessellator.sample(netOf(*topology.rims[patch], surface.vertices), points);
        stale.headerSphere = stale.headerSphere || !encloses(surface.header.sphere, points);
        stale.headerBox = stale.headerBox || (checksBox && !encloses(surface.header.box, points));
        if (lookup &&
            !std::ranges::all_of(points, [&](const Vector3& point) { return lookup->finds(patch, point); })) {
            stale.unfiled.push_back(patch);
        }
    }
    const std::vector<WallBranch> noTree;
    stale.walls = staleBarriers(surface, surface.walls, surface.tail ? surface.tail->wallTree : noTree);
    stale.ledges = staleBarriers(surface, surface.ledges, noTree);
    return stale;
}

std::vector<std::uint32_t> stalePatches(const std::vector<PatchBounds>& bounds, const Surface& surface,
                                        const Topology& topology) {
    const Tessellator tessellator(checkSteps);
    std::vector<Vector3> points;
    std::vector<std::uint32_t> stale;
    for (const std::uint32_t patch : topology.soundPatches) {
        const Net net = netOf(*topology.rims[patch], surface.vertices);
        if (patch < bounds.size() && encloses(bounds[patch], net)) {
            continue;
        }
        tessellator.sample(net, points);
        if (patch >= bounds.size() || !encloses(bounds[patch], points)) {
            stale.push_back(patch);
        }
    }
    return stale;
}

std::vector<Vector3> cornerPoints(const Surface& surface, const Topology& topology) {
    std::vector<Vector3> points;
    for (const std::uint32_t patch : topology.soundPatches) {
        for (std::size_t corner = 0; corner < 4; ++corner) {
            points.push_back(surface.vertices[(*topology.rims[patch])[3 * corner]]);
        }
    }
    return points;
}

} // namespace trestle::totem
