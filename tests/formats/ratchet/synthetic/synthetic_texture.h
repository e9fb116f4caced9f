#pragma once

#include "formats/ratchet/codec/texture.h"

namespace trestle::ratchet {

/// The four places of a level that a texture is spread over.
struct TextureBank {
    Bytes entries;
    /// For the core.
    Bytes pixels;
    Bytes gsRam;
    Bytes gsRamEntries;
};

/// Adds masonry, planks or rock with all its mips. Its look follows from `seed`.
void addSyntheticTexture(TextureBank& bank, std::uint32_t seed, std::int16_t largestSide = 256);

} // namespace trestle::ratchet
