#pragma once

#include "formats/titanfall/codec/lumps.h"
#include "formats/titanfall/codec/node_tree.h"
#include "formats/titanfall/codec/packed_box.h"

namespace trestle::titanfall {

/// A record of lump 0x45.
struct HeaderRecord {
    std::uint16_t flags = 0;           // 0
    std::uint16_t textureFlags = 0;    // 2
    std::uint16_t texture = 0;         // 4
    std::uint16_t vertexCount = 0;     // 6
    std::uint16_t triangleCount = 0;   // 8
    std::uint16_t bevelValueCount = 0; // 10
    std::uint32_t firstVertex = 0;     // 12
    std::uint32_t firstTriangle = 0;   // 16
    std::uint32_t firstNode = 0;       // 20
    std::uint32_t firstBevelWord = 0;  // 24
    /// The nodes are stored in the space p × scale + origin. The vertices are not.
    Vector3 origin = Vector3::Zero(); // 28
    float scale = 0;                  // 40

    /// Bit for bit, so that a record with a NaN equals itself.
    bool operator==(const HeaderRecord& other) const;
};

HeaderRecord readHeaderRecord(const ByteReader& record);
void appendHeaderRecord(Bytes& bytes, const HeaderRecord& record);

/// A record of lump 0x42.
struct TriangleWord {
    /// The bevel count that stands for a chain of segments.
    static constexpr std::uint32_t chain = 15;

    std::uint32_t bits = 0;

    /// Unset unless the first corner is the lowest, at most 1,023, and within 127 of the others.
    static std::optional<TriangleWord> fromCorners(const std::array<std::uint32_t, 3>& corners);

    std::array<std::uint32_t, 3> corners() const {
        const std::uint32_t first = bits & 0x3FF;
        return {first, first + (bits >> 10 & 0x7F), first + (bits >> 17 & 0x7F)};
    }
    std::uint32_t bevelCount() const { return bits >> 24 & 0xF; }
    /// 3, which is not a corner, only in a damaged word.
    std::uint32_t lowestCorner() const { return bits >> 28 & 3; }
    std::uint32_t highestCorner() const { return (1 + (bits >> 30 & 1)) & ~lowestCorner(); }

    TriangleWord withBevelCount(std::uint32_t count) const { return {(bits & ~0x0F000000U) | count << 24}; }
    TriangleWord withHeightBits(const Triangle& positions) const;
    /// Facing the other way.
    TriangleWord flipped() const {
        return {(bits & 0xFF0003FF) | (bits >> 7 & 0x1FC00) | (bits & 0x1FC00) << 7};
    }
};

/// A header with its runs of the other lumps. A run that is not all inside its lump is empty.
struct TriColl {
    HeaderRecord record;
    SharedBytes vertices;
    SharedBytes triangles;
    SharedBytes nodes;
    SharedBytes bevelStarts;
    SharedBytes bevelWords;

    bool operator==(const TriColl&) const = default;

    std::size_t vertexCount() const { return vertices.size() / vectorSize; }
    std::size_t triangleCount() const { return triangles.size() / 4; }
    std::size_t nodeCount() const { return triangles.empty() ? 0 : nodes.size() / packedBoxSize; }
    NodeTree tree() const { return NodeTree(nodeCount() == 0 ? 0 : triangleCount()); }
    bool hasGeometry() const { return !vertices.empty() && !triangles.empty(); }
    /// Whether its origin and scale give the nodes a place in the world.
    bool hasNodeSpace() const {
        return record.scale >= 1e-6F && std::isfinite(record.scale) && isUsable(record.origin / record.scale);
    }

    Vector3 vertex(std::size_t number) const { return loadVector(vertices.data() + number * vectorSize); }
    TriangleWord word(std::size_t triangle) const {
        return {loadUnchecked<std::uint32_t>(triangles.data() + 4 * triangle)};
    }
    PackedBox packedNode(std::size_t node) const {
        return loadPackedBox(nodes.data() + node * packedBoxSize);
    }
    /// Only if hasNodeSpace().
    TurnedBox nodeBox(std::size_t node) const {
        return unpackBox(packedNode(node), record.origin, record.scale);
    }

    /// Clockwise from the front. Unset if a corner is missing or unusable.
    std::optional<Triangle> corners(std::size_t triangle) const {
        const std::array<std::uint32_t, 3> numbers = word(triangle).corners();
        if (std::max(numbers[1], numbers[2]) >= vertexCount()) {
            return std::nullopt;
        }
        const Triangle positions{vertex(numbers[0]), vertex(numbers[1]), vertex(numbers[2])};
        return isUsable(positions[0]) && isUsable(positions[1]) && isUsable(positions[2])
                   ? std::optional(positions)
                   : std::nullopt;
    }

    /// Calls `visit(number, corners)` for each triangle that has corners.
    template <typename Visit>
    void forSoundTriangles(Visit&& visit) const {
        for (std::size_t triangle = 0; triangle < triangleCount(); ++triangle) {
            if (const std::optional<Triangle> positions = corners(triangle)) {
                visit(triangle, *positions);
            }
        }
    }

    /// Encloses its valid triangles.
    Box bounds() const;
};

constexpr int bevelWidthOf(std::uint32_t version) {
    return version == titanfall1Version ? 10 : 11;
}

constexpr std::size_t bevelWordCount(std::size_t values, int width) {
    return (values * width + 31) / 32;
}

/// Bevels name a header in what is left of two values after a count of 7 bits.
constexpr std::size_t mostHeaders(int width) {
    return std::size_t{1} << (2 * width - 7);
}

struct TriCollTable {
    /// The bits of a bevel value. It is 10 in a version 37 map whose bevels were never converted.
    int bevelWidth = 11;
    std::vector<TriColl> headers;
};

TriCollTable readTriColl(const Lumps& lumps);

/// Writes the headers, and packs their runs in header order if any differs from what `lumps` holds or
/// `repack` is set. The vertices must be in lump 0x03 already.
void writeTriColl(Lumps& lumps, TriCollTable table, bool repack);

} // namespace trestle::titanfall
