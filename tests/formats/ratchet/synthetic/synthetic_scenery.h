#pragma once

#include "formats/ratchet/codec/placements.h"

// The blocks of a generated level beside its ties. All of it stands on a square of land from the origin.
namespace trestle::ratchet {

float groundHeight(const Vector2& spot);

struct SyntheticTerrain {
    Bytes block;
    int fragmentCount = 0;
};

SyntheticTerrain syntheticTerrain(float side, int textureCount);
/// A tuft of leaves with one texture.
Bytes syntheticShrubClass(std::uint32_t seed);
/// One shell in vertex colours.
Bytes syntheticSky();
Bytes syntheticVisibilityGrid(float side);

} // namespace trestle::ratchet
