#pragma once

#include "formats/totem/codec/ids.h"
#include "formats/totem/codec/object_header.h"

namespace trestle::totem {

struct Strip {
    std::vector<std::uint16_t> positions;
    /// A texture coordinate and a normal for each position, or nothing.
    std::vector<std::array<std::uint16_t, 2>> attributes;
    std::uint32_t material = 0;
    /// 1 or 2: which way the first triangle winds.
    std::uint32_t order = 1;
};

/// The places in the strip of its triangle number `k`, counter-clockwise.
inline std::array<std::size_t, 3> cornersInStrip(const Strip& strip, std::size_t k) {
    const std::size_t second = k % 2 == 0 ? 3 - strip.order : strip.order;
    return {k, k + second, k + 3 - second};
}

struct MeshRecord {
    ObjectHeader header;
    std::vector<Vector3> positions;
    std::vector<Vector2> texcoords;
    std::vector<Vector3> normals;
    std::vector<Strip> strips;
    std::vector<Id> materials;
    /// Whether the collision shapes after these end with the payload.
    bool endsExactly = false;
    /// Where those shapes start in the payload.
    std::size_t shapesOffset = 0;
    /// A strip's order takes one byte, and not four.
    bool hasShortOrders = false;
};

/// Every index of a strip but its material is in range, and every position is a number.
MeshRecord readMesh(ByteView payload, std::endian order);

/// For a rigid mesh that ends exactly: its payload with the header and the geometry of `mesh`. The shapes
/// stay.
Bytes withGeometry(ByteView payload, const MeshRecord& mesh, std::endian order);

/// A LOD or a SKIN, as far as it names what to draw.
struct Group {
    ObjectHeader header;
    std::vector<Id> members;
};

Group readLod(ByteView payload, std::endian order);
Group readSkin(ByteView payload, std::endian order);

/// A payload that opens with an object header, with another in its place.
Bytes withHeader(ByteView payload, const ObjectHeader& header, std::endian order);

} // namespace trestle::totem
