#pragma once

#include "core/io/bytes.h"

namespace trestle::ratchet {

/// About the average of retail's classes.
constexpr int syntheticMobyTriangles = 8 * 60;

/// A moby class of the first game: a vase of one texture, whose shape follows from the number.
Bytes syntheticMobyClass(int number, std::size_t packetTable = 0x50);

} // namespace trestle::ratchet
