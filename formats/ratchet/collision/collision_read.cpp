#include "formats/ratchet/collision/collision_mesh.h"

namespace trestle::ratchet {
namespace {

/// Calls `visit(cell number, entry)` for each entry of a node that is not 0.
template <typename Entry, typename Visit>
void forEachNodeEntry(const ByteReader& mesh, std::int64_t offset, const char* name, Visit&& visit) {
    // Twice what the game's coordinates need. It bounds the work on a tree whose nodes are shared.
    constexpr int cellLimit = 512;
    const int first = mesh.read<std::uint16_t>(offset, name);
    const int count = mesh.read<std::uint16_t>(offset + 2, name);
    if (count > 0 && first + count > cellLimit) {
        mesh.failAt(offset, fmt::format("{} runs to cell {}, beyond the limit of {}", name, first + count - 1,
                                        cellLimit - 1));
    }
    const ByteView entries = mesh.view(offset + 4, count * std::int64_t{sizeof(Entry)}, name);
    for (int place = 0; place < count; ++place) {
        if (const auto entry = loadUnchecked<Entry>(&entries[place * sizeof(Entry)]); entry != 0) {
            visit(static_cast<std::uint16_t>(first + place), std::int64_t{entry});
        }
    }
}

Vector3 unpackedCorner(std::uint32_t bits) {
    const auto field = [&](int shift, int width) {
        return static_cast<float>(static_cast<std::int32_t>(bits << (32 - shift - width)) >> (32 - width));
    };
    return {field(0, 10) / 16, field(10, 10) / 16, field(20, 12) / 64};
}

template <typename Visit>
void forEachStoredFace(const ByteReader& block, const CollisionLeaf& leaf, Visit&& visit) {
    const ByteView bytes = block.view(leaf.offset, leaf.size, "a leaf");
    const std::size_t vertices = bytes[2];
    const std::size_t quads = bytes[3];
    const std::size_t records = 4 + 4 * vertices;
    const std::size_t fourths = records + 4 * std::size_t{leaf.faceCount};
    if (quads > leaf.faceCount || fourths + quads > bytes.size()) {
        block.failAt(leaf.offset,
                     fmt::format("{} has {} faces, {} of them quads, and {} vertices in {} bytes",
                                 leaf.cell.text(), leaf.faceCount, quads, vertices, leaf.size));
    }
    const Vector3 centre = leaf.cell.centre();
    for (std::size_t place = 0; place < leaf.faceCount; ++place) {
        const std::size_t record = records + 4 * place;
        CollisionFace face{.cornerCount = static_cast<std::uint8_t>(place < quads ? 4 : 3),
                           .type = bytes[record + 3]};
        for (std::size_t corner = 0; corner < face.cornerCount; ++corner) {
            const std::size_t vertex = bytes[corner < 3 ? record + corner : fourths + place];
            if (vertex >= vertices) {
                block.failAt(leaf.offset + record,
                             fmt::format("a face of {} refers to vertex {}, but there are only {}",
                                         leaf.cell.text(), vertex, vertices));
            }
            face.corners[corner] =
                centre + unpackedCorner(loadUnchecked<std::uint32_t>(&bytes[4 + 4 * vertex]));
        }
        visit(face);
    }
}

void findLeaves(CollisionMesh& mesh, const ByteReader& tree) {
    constexpr std::size_t leafLimit = maxCollisionMeshBytes / 16;
    std::size_t listed = 0;
    const auto addLeaf = [&](GridCell cell, std::int64_t entry) {
        const std::int64_t offset = entry >> 8;
        const ByteView bytes = tree.view(offset, (entry & 0xFF) * 16, "a leaf");
        if (bytes.empty()) {
            tree.failAt(offset, cell.text() + " has a leaf of size 0");
        }
        mesh.leaves.push_back({cell, static_cast<std::uint32_t>(mesh.meshStart + offset),
                               static_cast<std::uint32_t>(bytes.size()), static_cast<std::uint32_t>(listed),
                               loadUnchecked<std::uint16_t>(bytes.data())});
        listed += mesh.leaves.back().faceCount;
        if (listed > maxListedFaces || mesh.leaves.size() > leafLimit) {
            tree.failAt(offset, fmt::format("it exceeds the limit of {} cells or of {} faces in them",
                                            leafLimit, maxListedFaces));
        }
    };
    forEachNodeEntry<std::uint16_t>(tree, 0, "the Z node", [&](std::uint16_t z, std::int64_t yNode) {
        forEachNodeEntry<std::uint32_t>(
            tree, 4 * yNode, "a Y node", [&](std::uint16_t y, std::int64_t xNode) {
                forEachNodeEntry<std::uint32_t>(tree, xNode, "an X node",
                                                [&](std::uint16_t x, std::int64_t leaf) {
                                                    addLeaf({z, y, x}, leaf);
                                                });
            });
    });
    mesh.listed.reserve(listed);
}

void dropHalfQuads(CollisionMesh& mesh) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> halvesAndQuads;
    std::vector<bool> isHalf(mesh.faces.size());
    for (std::uint32_t quad = 0; quad < mesh.faces.size(); ++quad) {
        for (int which = 0; mesh.faces[quad].cornerCount == 4 && which < 2; ++which) {
            if (const auto half = mesh.faces.find(mesh.faces[quad].half(which))) {
                halvesAndQuads.emplace_back(*half, quad);
                isHalf[*half] = true;
            }
        }
    }
    if (halvesAndQuads.empty()) {
        return;
    }
    FaceSet whole;
    std::vector<std::uint32_t> numbers(mesh.faces.size());
    for (std::size_t old = 0; old < numbers.size(); ++old) {
        numbers[old] = isHalf[old] ? 0 : whole.add(mesh.faces[old]);
    }
    for (const auto& [half, quad] : halvesAndQuads) {
        numbers[half] = numbers[quad];
    }
    for (std::uint32_t& number : mesh.listed) {
        number = numbers[number];
    }
    mesh.faces = std::move(whole);
}

} // namespace

const CollisionLeaf* CollisionMesh::leafOf(GridCell cell) const {
    const auto found = std::ranges::lower_bound(leaves, cell, {}, &CollisionLeaf::cell);
    return found != leaves.end() && found->cell == cell ? &*found : nullptr;
}

std::vector<CollisionFace> CollisionMesh::storedIn(const CollisionLeaf& leaf) const {
    std::vector<CollisionFace> stored;
    stored.reserve(leaf.faceCount);
    forEachStoredFace({block, "collision"}, leaf, [&](const CollisionFace& face) { stored.push_back(face); });
    return stored;
}

CollisionMesh readCollision(ByteView block) {
    const ByteReader reader(block, "collision");
    const std::int64_t start = reader.read<std::int32_t>(0, "the offset of the mesh");
    const std::int64_t walls = reader.read<std::int32_t>(4, "the offset of the player's walls");
    if (start < 8 || walls < 0 || walls > reader.size()) {
        reader.failAt(0, fmt::format("its mesh is at {} and its walls at {}, in {} bytes", start, walls,
                                     reader.size()));
    }
    const std::int64_t end = walls > start ? walls : reader.size();
    CollisionMesh mesh{block, static_cast<std::size_t>(start), static_cast<std::size_t>(end)};
    findLeaves(mesh, reader.part(start, end - start, "collision mesh"));
    for (const CollisionLeaf& leaf : mesh.leaves) {
        forEachStoredFace(reader, leaf,
                          [&](const CollisionFace& face) { mesh.listed.push_back(mesh.faces.add(face)); });
    }
    dropHalfQuads(mesh);
    return mesh;
}

} // namespace trestle::ratchet
