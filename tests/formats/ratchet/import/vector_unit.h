#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

// What VU program 13507 does with a packet, as the published notes tell it. It includes nothing of Trestle's,
// so that a mistake in the encoder cannot be repeated here. Unlike the reader, it finds the end of each phase
// by its marker, and runs in the unit's own memory.
namespace vector_unit {

struct DrawnVertex {
    std::array<int, 3> position{};
    std::array<int, 3> delta{};
    std::array<int, 2> uv{};
    std::array<int, 3> lightSlots{};
    bool fat = false;
};

struct DrawnTriangle {
    int material = 0;
    std::array<DrawnVertex, 3> corners;
};

struct DrawnLod {
    std::vector<DrawnTriangle> triangles;
    int packets = 0;
    int doubleWrites = 0;
};

/// Throws std::runtime_error for whatever would go wrong on the console.
DrawnLod draw(std::span<const std::uint8_t> classBlob, int lod);

} // namespace vector_unit
