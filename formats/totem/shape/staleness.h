#pragma once

#include "formats/totem/shape/topology.h"

namespace trestle::totem {

/// Bounds are held against a surface cut this finely, not against its control points, which a
/// bound need not enclose.
constexpr int checkSteps = 8;

/// The bounds of a surface that miss a part of what they stand for.
struct Staleness {
    std::vector<std::uint32_t> patches;
    /// Patches that some cell of the grid omits.
    std::vector<std::uint32_t> unfiled;
    /// Those whose own sphere, or one above it in the tree, is stale.
    std::vector<std::uint32_t> walls;
    std::vector<std::uint32_t> ledges;
    bool headerSphere = false;
    bool headerBox = false;
    bool brokenGrid = false;

    bool any() const {
        return !patches.empty() || !unfiled.empty() || !walls.empty() || !ledges.empty() || headerSphere ||
               headerBox || brokenGrid;
    }
};

Staleness findStale(const Surface& surface, const Topology& topology);
/// The valid patches whose record among `bounds` is stale or missing.
std::vector<std::uint32_t> stalePatches(const std::vector<PatchBounds>& bounds, const Surface& surface,
                                        const Topology& topology);
/// The corners of the valid patches.
std::vector<Vector3> cornerPoints(const Surface& surface, const Topology& topology);

} // namespace trestle::totem
