#pragma once

#include "core/io/byte_reader.h"
#include "formats/ratchet/collision/collision_grid.h"

// The collision block of a core. docs/formats/ratchet-collision.md has the layout.
namespace trestle::ratchet {

constexpr std::int64_t maxCollisionMeshBytes = 16 << 20;
/// More than a mesh of that size holds, unless its cells share leaves.
constexpr std::size_t maxListedFaces = maxCollisionMeshBytes / 4;

struct CollisionLeaf {
    GridCell cell;
    /// In the block.
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
    /// Its stretch of CollisionMesh::listed.
    std::uint32_t firstListed = 0;
    std::uint32_t faceCount = 0;
};

struct CollisionMesh {
    /// Not owned.
    ByteView block;
    /// What lies before and behind the mesh, such as the walls that only the player meets, is kept as it is.
    std::size_t meshStart = 0;
    std::size_t meshEnd = 0;
    FaceSet faces;
    /// In the order of their cells.
    std::vector<CollisionLeaf> leaves;
    /// The number of each face that a leaf stores; for half a quad, that of the quad.
    std::vector<std::uint32_t> listed;

    /// Null if the cell is empty.
    const CollisionLeaf* leafOf(GridCell cell) const;
    std::span<const std::uint32_t> listedIn(const CollisionLeaf& leaf) const {
        return std::span(listed).subspan(leaf.firstListed, leaf.faceCount);
    }
    /// As the leaf has them, halves of quads included.
    std::vector<CollisionFace> storedIn(const CollisionLeaf& leaf) const;
};

CollisionMesh readCollision(ByteView block);

struct CollisionChange {
    /// By face number; empty if none is.
    std::vector<bool> removed;
    /// From storablePieces(). A cell that has one already does not get it twice.
    std::vector<CollisionFace> added;
    /// Also encode the leaves that do not change.
    bool rebuild = false;
};

/// The block with the change, or nothing if it stays as it is. It never shrinks, and grows by multiples of
/// 0x100. Throws an Error that names the cell if one overflows.
std::optional<Bytes> writeCollision(const CollisionMesh& mesh, const CollisionChange& change);

/// A block of these rounded faces alone.
Bytes newCollisionBlock(std::span<const CollisionFace> faces);

} // namespace trestle::ratchet
