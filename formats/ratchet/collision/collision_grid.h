#pragma once

#include "formats/ratchet/collision/collision_face.h"

#include <string>

// Which cells of the collision grid a face belongs in.
namespace trestle::ratchet {

constexpr float collisionCellSize = 4;
constexpr float collisionExtent = 1024;

/// Ordered as the file's tree is.
struct GridCell {
    std::uint16_t z = 0;
    std::uint16_t y = 0;
    std::uint16_t x = 0;

    Vector3 centre() const { return (Vector3(x, y, z).array() + 0.5F) * collisionCellSize; }
    /// For a message: its numbers, and where it is in the world.
    std::string text() const;

    auto operator<=>(const GridCell&) const = default;
};

bool isInsideGrid(const CollisionFace& face);
/// Throws an Error that names the corner if it is not.
void requireInsideGrid(const CollisionFace& face);

/// For a rounded face inside the grid. Contact with a cell's border counts, unless the face has to reach
/// `depth` into the cell.
std::vector<GridCell> cellsTouchedBy(const CollisionFace& face, double depth = 0);

/// What is stored for a rounded face inside the grid: itself, smaller faces if a cell could not reach its
/// corners, or nothing if rounding has left it fewer than three.
std::vector<CollisionFace> storablePieces(const CollisionFace& face);

} // namespace trestle::ratchet
