#pragma once

#include "formats/totem/codec/surface.h"

namespace trestle::totem {

/// The way up from each wall to the root of the wall tree.
struct WallPaths {
    static constexpr int none = -1;

    /// The branch that holds each wall, and each branch.
    std::vector<int> aboveWall;
    std::vector<int> aboveBranch;
    /// False if a child is out of range, is reached twice or lies too deep; such a child is left out.
    bool sound = true;
};

WallPaths wallPathsOf(const std::vector<WallBranch>& tree, std::size_t wallCount);

} // namespace trestle::totem
