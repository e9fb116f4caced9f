#include "formats/totem/shape/wall_tree.h"

#include "formats/totem/codec/limits.h"

#include <utility>

namespace trestle::totem {

WallPaths wallPathsOf(const std::vector<WallBranch>& tree, std::size_t wallCount) {
    WallPaths paths{std::vector(wallCount, WallPaths::none), std::vector(tree.size(), WallPaths::none)};
    std::vector<int> level(tree.empty() ? 0 : 1, 0);
    for (int depth = 1; !level.empty(); ++depth) {
        for (const int number : std::exchange(level, {})) {
            const WallBranch& branch = tree[number];
            for (std::size_t side = 0; side < 2; ++side) {
                const bool isBranch = branch.holdsBranch(side);
                if (!isBranch && !branch.holdsWall(side)) {
                    continue;
                }
                const int child = branch.children[side];
                std::vector<int>& above = isBranch ? paths.aboveBranch : paths.aboveWall;
                if (child < 0 || child >= std::ssize(above) || above[child] != WallPaths::none ||
                    (isBranch && (child == 0 || depth == maxWallTreeDepth))) {
                    paths.sound = false;
                    continue;
                }
                above[child] = number;
                if (isBranch) {
                    level.push_back(child);
                }
            }
        }
    }
    return paths;
}

} // namespace trestle::totem
