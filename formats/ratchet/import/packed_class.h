#pragma once

#include "formats/ratchet/level/texture_encode.h"

namespace trestle::ratchet {

constexpr std::size_t maxClassMaterials = 15;

/// A class with all that it takes to put it into any RAC1 level.
struct PackedClass {
    std::int32_t number = 0;
    /// The ties of the class that it replaces take their collision from it.
    bool newCollision = false;
    Bytes blob;
    /// For each material, its place among the textures of the level that it came from.
    std::vector<std::uint8_t> textureNumbers;
    /// For each of those; null where it could not be read.
    std::vector<SharedTexture> textures;
};

Bytes packClass(const PackedClass& packed);
bool isPackedClass(ByteView bytes);
/// Checks all but the inside of the blob.
PackedClass unpackClass(ByteView bytes);

} // namespace trestle::ratchet
