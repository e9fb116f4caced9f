#pragma once

#include "formats/titanfall/codec/brushes.h"

// Brushes with all that the map stores for them, as they are written again.
namespace trestle::titanfall {

constexpr std::size_t boxSides = 6;
constexpr std::size_t mostBrushPlanes = UINT8_MAX;
/// In a side's word of lump 0x5E.
constexpr std::uint16_t sideTextureMask = 0x1FF;
constexpr std::uint16_t sideHasNoFace = 0x4000;

struct BrushSide {
    std::uint16_t word = 0;
    /// Its 32 bytes of lump 0x5F; empty if the map has none.
    SharedBytes textureVectors = {};

    bool operator==(const BrushSide&) const = default;
};

struct StoredBrush {
    Brush shape;
    /// In the order of Brush::sideTextures, which repeats their textures.
    std::vector<BrushSide> sides;

    bool operator==(const StoredBrush&) const = default;

    /// In its model's space.
    Box bounds() const { return {shape.centre - shape.extents, shape.centre + shape.extents}; }
    void setSides(std::vector<BrushSide> newSides);
};

constexpr std::size_t textureVectorsSize = 32;

/// `brushes` are what readBrushes() gave.
std::vector<StoredBrush> withSides(const Lumps& lumps, std::span<const Brush> brushes);

/// Writes lumps 0x5C to 0x5F, and the brushes' planes behind those that something else may use. Returns the
/// grid's new first brush plane. Throws an Error, and changes nothing, if a brush has a fault.
std::int32_t writeBrushes(Lumps& lumps, std::int32_t firstPlane, std::span<const StoredBrush* const> brushes);

} // namespace trestle::titanfall
