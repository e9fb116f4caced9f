#pragma once

#include "formats/totem/shape/topology.h"

namespace trestle::totem {

/// Whether its counts, its frame and every index make sense.
bool isSoundGrid(const Grid& grid, std::size_t patchCount);

/// Answers as the game's collision search does. The grid must be valid, and outlive this.
class GridLookup {
public:
    GridLookup(const Grid& grid, std::size_t patchCount);

    /// Whether the cell at the point, or one that only rounding parts from it, lists the patch.
    bool finds(std::uint32_t patch, const Vector3& point) const;

private:
    bool lists(std::uint32_t patch, const Eigen::Array3f& place) const;

    const Grid& grid_;
    Adjacency entriesOfPatch_;
};

/// Files each patch by its box (empty: nowhere), in as many cells as before if the indices reach that far.
/// Some box must not be empty.
void rebuildGrid(Grid& grid, std::span<const Box> boxes);

} // namespace trestle::totem
