#pragma once

#include "formats/ratchet/collision/collision_face.h"
#include "formats/ratchet/level/texture_encode.h"

namespace trestle::ratchet {

constexpr std::size_t maxClassMaterials = 15;

/// A class with all that it takes to put it into any level of its game.
struct PackedClass {
    std::int32_t number = 0;
    /// The ties of the class that it replaces take their collision from it.
    bool newCollision = false;
    Bytes blob;
    /// For each material, its place among the textures of the level that it came from.
    std::vector<std::uint8_t> textureNumbers;
    /// For each of those; null where it could not be read.
    std::vector<SharedTexture> textures;
    Game game = Game::Rac1;
    /// As in ImportedClass.
    std::optional<std::vector<CollisionFace>> faces = {};
};

Bytes packClass(const PackedClass& packed);
bool isPackedClass(ByteView bytes);
/// Checks all but the inside of the blob.
PackedClass unpackClass(ByteView bytes);

/// Takes null.
Bytes packTexture(const SharedTexture& asset);
/// `table` is for its name.
SharedTexture unpackTexture(ByteView bytes, std::string_view table);

} // namespace trestle::ratchet
