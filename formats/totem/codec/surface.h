#pragma once

#include "formats/totem/codec/ids.h"
#include "formats/totem/codec/object_header.h"

namespace trestle::totem {

/// The cubic runs start, startHandle, endHandle, end.
struct Curve {
    std::uint16_t start = 0;
    std::uint16_t end = 0;
    std::uint16_t startHandle = 0;
    std::uint16_t endHandle = 0;

    std::array<std::uint16_t, 4> points() const { return {start, startHandle, endHandle, end}; }
    static void fields(auto& io, auto& self) { io(self.start, self.end, self.startHandle, self.endHandle); }
};

/// As a cone's least distance, this switches the game's back-face test off.
constexpr float coneOff = 10001;

struct Patch {
    std::array<Vector2, 4> texcoords{Vector2::Zero(), Vector2::Zero(), Vector2::Zero(), Vector2::Zero()};
    Opaque<48> colors{};
    std::array<std::uint16_t, 4> normals{};
    std::array<std::uint16_t, 4> curves{};
    std::uint32_t curveOrder = 0;
    Opaque<12> coneApex{};
    float coneDistance = coneOff;
    Opaque<16> coneAxisAndCosine{};
    std::uint32_t zone = 0;
    Id materialAnim = 0;

    bool reversed(std::size_t side) const { return (curveOrder & (2U << side)) != 0; }
    static void fields(auto& io, auto& self) {
        io(self.texcoords, self.colors, self.normals, self.curves, self.curveOrder, self.coneApex,
           self.coneDistance, self.coneAxisAndCosine, self.zone, self.materialAnim);
    }
};

/// A wall or a ledge.
struct Barrier {
    std::uint16_t flags = 0;
    std::uint16_t curve = 0;
    Opaque<4> unknown{};
    Opaque<8> padding{};
    Sphere sphere;

    static void fields(auto& io, auto& self) {
        io(self.flags, self.curve, self.unknown);
        if (io.wide) {
            io(self.padding);
        }
        io(self.sphere);
    }
};

struct WallBranch {
    Sphere sphere;
    std::uint32_t flags = 0;
    std::array<std::int16_t, 2> children{};
    Opaque<8> padding{};

    bool holdsWall(std::size_t child) const { return (flags & (1U << child)) != 0; }
    bool holdsBranch(std::size_t child) const { return (flags & (5U << child)) == 0; }
    static void fields(auto& io, auto& self) {
        io(self.sphere, self.flags, self.children);
        if (io.wide) {
            io(self.padding);
        }
    }
};

struct GridCell {
    std::int16_t first = 0;
    std::int16_t count = 0;
    std::int16_t scratch = 0;

    static void fields(auto& io, auto& self) { io(self.first, self.count, self.scratch); }
};

/// Where the game looks for the patches to collide with.
struct Grid {
    std::vector<GridCell> cells;
    std::vector<std::int16_t> patches;
    std::uint32_t scratchBits = 0;
    Bytes scratch;
    Opaque<4> unknown{};
    Vector3 cellSize = Vector3::Ones();
    Vector3 centre = Vector3::Zero();
    /// One in each column.
    Matrix3 axes = Matrix3::Identity();
    std::array<std::int32_t, 3> counts{1, 1, 1};
    Vector3 size = Vector3::Ones();
};

/// What follows the normals, where its layout is the known one.
struct SurfaceTail {
    std::vector<PatchBounds> bounds;
    std::vector<std::uint16_t> zones;
    std::vector<WallBranch> wallTree;
    /// As stored; any value but 0 announces the grid.
    std::uint8_t hasGrid = 0;
    std::optional<Grid> grid;
    std::vector<std::uint32_t> drawOrder;
    bool wide = false;
};

struct Surface {
    ObjectHeader header;
    std::vector<Vector3> vertices;
    std::vector<Barrier> walls;
    std::vector<Barrier> ledges;
    std::vector<Patch> patches;
    std::vector<Curve> curves;
    std::vector<Vector3> normals;
    std::optional<SurfaceTail> tail;
    /// In place of a tail that is not understood.
    Bytes opaqueTail;
    /// Whether walls and ledges have the PS2's size.
    bool wide = false;
};

/// Refuses vertices that are not finite. Indices are not checked.
Surface readSurface(ByteView payload, std::endian order);
Bytes writeSurface(const Surface& surface, std::endian order);

/// Whether a tail that is not understood starts as the known one does, and ends before that is whole.
bool isCutOff(const Surface& surface, std::endian order);

} // namespace trestle::totem
