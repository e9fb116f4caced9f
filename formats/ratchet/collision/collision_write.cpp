#include "core/base/detail/work_scope.h"
#include "formats/ratchet/collision/collision_mesh.h"

#include <deque>
#include <map>

namespace trestle::ratchet {
namespace {

struct LeafBytes {
    GridCell cell;
    ByteView bytes;
};

[[noreturn]] void failAsTooLarge(GridCell cell) {
    fail("the collision would exceed the {} bytes that the game can address, at {}", maxCollisionMeshBytes,
         cell.text());
}

std::uint32_t packedCorner(const Vector3& offset) {
    const auto field = [](float steps, std::uint32_t mask) {
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(steps)) & mask;
    };
    return field(offset.x() * 16, 0x3FF) | field(offset.y() * 16, 0x3FF) << 10 |
           field(offset.z() * 64, 0xFFF) << 20;
}

Bytes encodeLeaf(GridCell cell, std::vector<CollisionFace> faces) {
    cancellationPoint();
    const auto requireRoom = [&](std::size_t count, const char* what) {
        if (count > UINT8_MAX) {
            fail("collision {} would need more than the {} {} that a cell holds, for its {} faces; "
                 "move the ties there apart, or delete some of the faces",
                 cell.text(), UINT8_MAX, what, faces.size());
        }
    };
    std::ranges::stable_sort(faces, std::greater(), &CollisionFace::cornerCount);
    std::vector<std::uint32_t> vertices;
    Bytes records;
    Bytes fourths;
    for (const CollisionFace& face : faces) {
        for (int corner = 0; corner < face.cornerCount; ++corner) {
            const std::uint32_t packed = packedCorner(face.corners[corner] - cell.centre());
            const std::size_t vertex = std::ranges::find(vertices, packed) - vertices.begin();
            if (vertex == vertices.size()) {
                vertices.push_back(packed);
                requireRoom(vertices.size(), "vertices");
            }
            (corner < 3 ? records : fourths).push_back(static_cast<std::uint8_t>(vertex));
        }
        records.push_back(face.type);
    }
    requireRoom(fourths.size(), "quads");
    Bytes leaf(4 + 4 * vertices.size());
    store<std::uint16_t>(leaf, 0, faces.size());
    store<std::uint8_t>(leaf, 2, vertices.size());
    store<std::uint8_t>(leaf, 3, fourths.size());
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        store<std::uint32_t>(leaf, 4 + 4 * vertex, vertices[vertex]);
    }
    append(leaf, records);
    append(leaf, fourths);
    padTo(leaf, 16);
    requireRoom(leaf.size() / 16, "quadwords");
    return leaf;
}

/// The cells that lose or may gain faces, with the places in `change.added` of those that touch them.
std::map<GridCell, std::vector<std::uint32_t>> cellsToReview(const CollisionMesh& mesh,
                                                             const CollisionChange& change) {
    std::map<GridCell, std::vector<std::uint32_t>> cells;
    const auto isRemoved = [&](std::uint32_t number) { return change.removed[number]; };
    for (const CollisionLeaf& leaf : mesh.leaves) {
        if (change.rebuild ||
            (!change.removed.empty() && std::ranges::any_of(mesh.listedIn(leaf), isRemoved))) {
            cells.try_emplace(cells.end(), leaf.cell);
        }
    }
    std::size_t listed = 0;
    for (std::uint32_t place = 0; place < change.added.size(); ++place) {
        for (const GridCell cell : cellsTouchedBy(change.added[place])) {
            cells[cell].push_back(place);
            if (++listed > maxListedFaces) {
                failAsTooLarge(cell);
            }
        }
    }
    return cells;
}

/// Nothing if the cell ends up with the faces that it has.
std::optional<std::vector<CollisionFace>> reviewedFaces(const CollisionMesh& mesh,
                                                        const CollisionChange& change, GridCell cell,
                                                        std::span<const std::uint32_t> added) {
    const CollisionLeaf* leaf = mesh.leafOf(cell);
    const std::vector<CollisionFace> old =
        leaf != nullptr ? mesh.storedIn(*leaf) : std::vector<CollisionFace>();
    FaceSet coming;
    for (const std::uint32_t place : added) {
        coming.add(change.added[place]);
    }
    std::vector<bool> present(coming.size());
    std::vector<CollisionFace> faces;
    for (std::size_t place = 0; place < old.size(); ++place) {
        const auto again = coming.find(old[place]);
        if (again) {
            present[*again] = true;
        }
        if (again || change.removed.empty() || !change.removed[mesh.listedIn(*leaf)[place]]) {
            faces.push_back(old[place]);
        }
    }
    const std::size_t kept = faces.size();
    for (std::size_t number = 0; number < coming.size(); ++number) {
        if (!present[number]) {
            faces.push_back(coming[number]);
        }
    }
    const bool same = kept == old.size() && faces.size() == kept;
    return same && !change.rebuild ? std::nullopt : std::optional(std::move(faces));
}

/// Appends a node whose entries are still 0, and returns where the entry of cell 0 would be.
std::int64_t appendNode(Bytes& tree, int first, int last, std::int64_t entrySize) {
    append<std::uint16_t>(tree, first);
    append<std::uint16_t>(tree, last - first + 1);
    const std::int64_t origin = std::ssize(tree) - first * entrySize;
    tree.resize(roundUp(origin + (last + 1) * entrySize, 4));
    return origin;
}

/// Calls `visit(first, last)` for each run of leaves in one layer, or in one row.
template <typename Visit>
void forEachLeafRun(std::span<const LeafBytes> leaves, bool rows, Visit&& visit) {
    for (std::size_t first = 0, last = 0; first < leaves.size(); first = ++last) {
        while (last + 1 < leaves.size() && leaves[last + 1].cell.z == leaves[first].cell.z &&
               (!rows || leaves[last + 1].cell.y == leaves[first].cell.y)) {
            ++last;
        }
        visit(first, last);
    }
}

Bytes encodeTree(std::span<const LeafBytes> leaves) {
    if (leaves.empty()) {
        return Bytes(4);
    }
    Bytes tree;
    // Where each leaf's entry is in the level of the tree that was written last.
    std::vector<std::int64_t> entries(leaves.size());
    const std::int64_t zOrigin = appendNode(tree, leaves.front().cell.z, leaves.back().cell.z, 2);
    forEachLeafRun(leaves, false, [&](std::size_t first, std::size_t last) {
        if (tree.size() / 4 > UINT16_MAX) {
            fail("the collision spreads over more rows than the game can address, at {}",
                 leaves[first].cell.text());
        }
        store<std::uint16_t>(tree, zOrigin + 2 * leaves[first].cell.z, tree.size() / 4);
        const std::int64_t origin = appendNode(tree, leaves[first].cell.y, leaves[last].cell.y, 4);
        for (std::size_t leaf = first; leaf <= last; ++leaf) {
            entries[leaf] = origin + 4 * leaves[leaf].cell.y;
        }
    });
    forEachLeafRun(leaves, true, [&](std::size_t first, std::size_t last) {
        store<std::uint32_t>(tree, entries[first], tree.size());
        const std::int64_t origin = appendNode(tree, leaves[first].cell.x, leaves[last].cell.x, 4);
        for (std::size_t leaf = first; leaf <= last; ++leaf) {
            entries[leaf] = origin + 4 * leaves[leaf].cell.x;
        }
    });
    padTo(tree, 16);
    for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) {
        if (std::ssize(tree) + std::ssize(leaves[leaf].bytes) > maxCollisionMeshBytes) {
            failAsTooLarge(leaves[leaf].cell);
        }
        store<std::uint32_t>(tree, entries[leaf], tree.size() << 8 | leaves[leaf].bytes.size() / 16);
        append(tree, leaves[leaf].bytes);
    }
    return tree;
}

Bytes blockWithTree(const CollisionMesh& mesh, const Bytes& tree) {
    const std::size_t room = mesh.meshEnd - mesh.meshStart;
    const std::size_t growth = tree.size() > room ? roundUp(tree.size() - room, 0x100) : 0;
    Bytes block(mesh.block.size() + growth);
    std::ranges::copy(mesh.block.first(mesh.meshStart), block.begin());
    std::ranges::copy(tree, block.data() + mesh.meshStart);
    std::ranges::copy(mesh.block.subspan(mesh.meshEnd), block.data() + mesh.meshEnd + growth);
    if (loadUnchecked<std::uint32_t>(&block[4]) == mesh.meshEnd) {
        store<std::uint32_t>(block, 4, mesh.meshEnd + growth);
    }
    return block;
}

} // namespace

std::optional<Bytes> writeCollision(const CollisionMesh& mesh, const CollisionChange& change) {
    std::deque<Bytes> encoded;
    std::vector<LeafBytes> leaves;
    leaves.reserve(mesh.leaves.size());
    auto next = mesh.leaves.begin();
    const auto copyLeavesBefore = [&](GridCell end) {
        for (; next != mesh.leaves.end() && next->cell < end; ++next) {
            leaves.push_back({next->cell, mesh.block.subspan(next->offset, next->size)});
        }
    };
    bool changed = false;
    for (const auto& [cell, added] : cellsToReview(mesh, change)) {
        if (auto faces = reviewedFaces(mesh, change, cell, added)) {
            changed = true;
            copyLeavesBefore(cell);
            if (next != mesh.leaves.end() && next->cell == cell) {
                ++next;
            }
            if (!faces->empty()) {
                leaves.push_back({cell, encoded.emplace_back(encodeLeaf(cell, std::move(*faces)))});
            }
        }
    }
    copyLeavesBefore({UINT16_MAX, UINT16_MAX, UINT16_MAX});
    return changed ? std::optional(blockWithTree(mesh, encodeTree(leaves))) : std::nullopt;
}

Bytes newCollisionBlock(std::span<const CollisionFace> faces) {
    Bytes empty(0x100);
    store<std::int32_t>(empty, 0, 0x40);
    CollisionChange change;
    for (const CollisionFace& face : faces) {
        requireInsideGrid(face);
        std::ranges::copy(storablePieces(face), std::back_inserter(change.added));
    }
    return writeCollision(readCollision(empty), change).value_or(empty);
}

} // namespace trestle::ratchet
