#pragma once

#include "core/io/byte_reader.h"

#include <map>

namespace trestle::ratchet {

/// A moby class at high detail, in its bind pose. The winding of its triangles means nothing.
struct MobyMesh {
    struct Vertex {
        Vector3 position = Vector3::Zero();
        Vector2 uv = Vector2::Zero();
        Vector3 normal = Vector3::UnitZ();
    };

    struct Setup {
        /// A place in the class entry's texture list; negative for none.
        std::int32_t texture = -1;
        bool clampS = false;
        bool clampT = false;

        auto operator<=>(const Setup&) const = default;
    };

    std::vector<Vertex> vertices;
    /// Three places in `vertices` for each triangle.
    std::map<Setup, std::vector<std::uint32_t>> corners;
};

constexpr std::int64_t mobyClassHeaderSize = 0x48;

/// A class has no signature: this tests that the fields of a header agree as they do on retail.
bool looksLikeMobyClass(ByteView header, std::uint64_t fileSize);
/// For any of the games. Empty if the class has no mesh.
MobyMesh readMobyClass(const ByteReader& blob);

} // namespace trestle::ratchet
