#pragma once

#include "core/io/byte_reader.h"

// What terrain and shrubs are made of.
namespace trestle::ratchet {

struct StripVertex {
    Vector3 position = Vector3::Zero();
    Vector2 uv = Vector2::Zero();
    /// Its place in the owner's normals.
    std::uint8_t normal = 0;
};

struct Strip {
    /// Negative if none has been set yet.
    std::int32_t texture = -1;
    bool clampS = false;
    bool clampT = false;
    /// Three corners to a triangle, none of them shared.
    bool plainList = false;
    /// Its stretch of StripMesh::corners.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// The winding of its triangles means nothing.
struct StripMesh {
    std::vector<StripVertex> vertices;
    std::vector<Vector3> normals;
    std::vector<Strip> strips;
    /// Places in `vertices`.
    std::vector<std::uint32_t> corners;
};

} // namespace trestle::ratchet
