#pragma once

#include "formats/titanfall/codec/lumps.h"

// The game lump, and the static props in it.
namespace trestle::titanfall {

/// A prop in version 13's layout. Fields that Trestle does not use stay as bytes, since some hold NaNs.
struct Prop {
    static constexpr std::size_t size = 64;
    std::array<std::uint8_t, size> bytes{};

    Vector3 origin() const;
    Vector3 angles() const;
    float scale() const { return loadUnchecked<float>(&bytes[24]); }
    std::uint16_t model() const { return loadUnchecked<std::uint16_t>(&bytes[28]); }
    std::uint8_t solid() const { return bytes[30]; }
    std::uint32_t contentsToRemove() const { return loadUnchecked<std::uint32_t>(&bytes[60]); }
    /// Without its scale. Unset if the origin or the angles are unusable.
    std::optional<Affine> placement() const;
};

struct StaticProps {
    /// The name fields as they are stored.
    std::vector<SharedBytes> models;
    std::array<std::uint32_t, 2> countsAfterTotal{};
    std::vector<Prop> props;

    /// Empty if there is no such model.
    std::string modelName(std::size_t model) const;
};

/// Versions 12 and 13. Throws an Error if the game lump is damaged.
StaticProps readProps(const Lumps& lumps);
/// The game lump with these props, as version 13, in the place of its own.
Bytes writeProps(const Lumps& lumps, const StaticProps& props);

/// The game lump for a new place in the .bsp: its entries hold offsets from the start of the file.
Bytes movedGameLump(const Lumps& lumps, std::uint32_t newOffset);

} // namespace trestle::titanfall
