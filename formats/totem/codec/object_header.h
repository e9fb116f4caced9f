#pragma once

#include "formats/totem/codec/stream.h"

namespace trestle::totem {

/// A box, as the matrix that takes it to the cube from -1 to 1.
struct StoredBox {
    Matrix4 toCube = Matrix4::Identity();
    Vector3 inverseReach = Vector3::Ones();
    Opaque<4> unknown{};

    static void fields(auto& io, auto& self) { io(self.toCube, self.inverseReach, self.unknown); }
};

constexpr std::size_t objectHeaderBytes = 100;
constexpr std::size_t objectClassOffset = 0x60;
constexpr std::uint16_t surfaceClass = 1;
constexpr std::uint16_t deformableFlag = 0x04;

/// Opens a SURFACE, MESH, LOD or SKIN.
struct ObjectHeader {
    Sphere sphere;
    StoredBox box;
    std::uint16_t objectClass = 0;
    std::uint16_t flags = 0;

    bool deformable() const { return (flags & deformableFlag) != 0; }
    static void fields(auto& io, auto& self) { io(self.sphere, self.box, self.objectClass, self.flags); }
};

struct PatchBounds {
    Sphere sphere;
    StoredBox box;
    std::uint16_t cacheSlot = 0xFFFF;
    Opaque<6> unknown{};
    Opaque<8> padding{};

    static void fields(auto& io, auto& self) {
        io(self.sphere, self.box, self.cacheSlot, self.unknown);
        if (io.wide) {
            io(self.padding);
        }
    }
};

constexpr std::int64_t patchBoundsBytes(bool wide) {
    return wide ? 112 : 104;
}

} // namespace trestle::totem
