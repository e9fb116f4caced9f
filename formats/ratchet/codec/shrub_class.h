#pragma once

#include "formats/ratchet/codec/strips.h"

namespace trestle::ratchet {

constexpr std::int64_t shrubNormalCount = 24;

/// In the class's own space. Its strips name places in the class entry's texture list.
StripMesh readShrubClass(const ByteReader& blob);

} // namespace trestle::ratchet
