#pragma once

#include "formats/totem/codec/surface.h"

namespace trestle::totem {

/// Rolling hills of `side` by `side` patches, each 4 units wide, with every curve order and valid bounds.
/// Its first vertices are the corners, row by row.
Surface syntheticSurface(int side, std::span<const Id> materials);

/// A GameCube data file with that surface, a node that places it, and four materials.
Bytes syntheticArchive(int side);

} // namespace trestle::totem
