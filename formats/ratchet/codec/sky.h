#pragma once

#include "formats/ratchet/codec/texture.h"

namespace trestle::ratchet {

struct SkyCluster {
    static constexpr std::uint8_t noTexture = 0xFF;
    struct Vertex {
        Vector3 position = Vector3::Zero();
        /// 0x80 is opaque.
        std::int16_t alpha = 0;
        /// RGBA for a face without a texture; otherwise u16 s and t in 1/4096.
        std::array<std::uint8_t, 4> attribute{};
    };
    struct Face {
        std::array<std::uint8_t, 3> corners{};
        std::uint8_t texture = noTexture;
    };
    std::vector<Vertex> vertices;
    std::vector<Face> faces;
};

/// All its indices are in range.
struct Sky {
    std::vector<Texture> textures;
    /// In drawing order.
    std::vector<std::vector<SkyCluster>> shells;
};

Sky readSky(const ByteReader& block);

} // namespace trestle::ratchet
