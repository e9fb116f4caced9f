#pragma once

#include "core/io/byte_reader.h"
#include "core/scene/scene.h"

namespace trestle::ratchet {

constexpr float visibilityCellSize = 4;

/// For each cell that the camera can be in, the mask of what is drawn from there.
struct VisibilityGrid {
    struct Cell {
        /// Z, Y, X.
        std::array<std::int32_t, 3> place{};
        std::uint16_t mask = 0;
    };
    /// Ordered by place.
    std::vector<Cell> cells;
    std::vector<std::bitset<1024>> masks;
    /// Encloses all cells.
    Box bounds;

    std::optional<Visibility> at(const Vector3& point) const;
};

VisibilityGrid readVisibilityGrid(const ByteReader& block);

} // namespace trestle::ratchet
