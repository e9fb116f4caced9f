#pragma once

#include "formats/totem/codec/ids.h"
#include "formats/totem/codec/stream.h"

namespace trestle::totem {

constexpr std::size_t materialBytes = 109;
constexpr std::uint32_t collisionOnlyFlag = 0x01;

struct MaterialRecord {
    Eigen::Vector4f color = Eigen::Vector4f::Ones();
    Opaque<16> emission{};
    /// Acts on (u, v, 1).
    Matrix3 uvTransform = Matrix3::Identity();
    Opaque<20> uvParts{};
    std::uint32_t collisionMask = 0;
    std::uint32_t flags = 0;
    Opaque<5> unknown{};
    Id bitmap = 0;
    Id reflection = 0;

    static void fields(auto& io, auto& self) {
        io(self.color, self.emission, self.uvTransform, self.uvParts, self.collisionMask, self.flags,
           self.unknown, self.bitmap, self.reflection);
    }
};

MaterialRecord readMaterial(ByteView payload, std::endian order);
Bytes writeMaterial(const MaterialRecord& material, std::endian order);

/// A MATERIALANIM, as far as a still picture needs it.
struct MaterialAnim {
    Id material = 0;
    /// Whether its tracks have the known layout.
    bool endsExactly = false;
};

MaterialAnim readMaterialAnim(ByteView payload, std::endian order);

} // namespace trestle::totem
