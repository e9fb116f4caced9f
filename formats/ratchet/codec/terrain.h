#pragma once

#include "formats/ratchet/codec/strips.h"

namespace trestle::ratchet {

constexpr std::int64_t fragmentHeaderSize = 0x40;

/// A tfrag at full detail, in world space. Its strips name the level's terrain textures.
struct TerrainFragment {
    struct Shade {
        /// 5:5:5:1.
        std::uint16_t ambient = 0;
        std::uint16_t lightSelector = 0;
    };
    StripMesh mesh;
    /// For each of the mesh's normals.
    std::vector<Shade> shades;
    /// As its header gives it, which is also the key of its occlusion record.
    int statedTriangles = 0;
    /// The place of its occlusion record, on a level that has chunks.
    int recordNumber = 0;
};

std::int64_t readFragmentCount(const ByteReader& terrain);
TerrainFragment readTerrainFragment(const ByteReader& terrain, std::int64_t number);

} // namespace trestle::ratchet
