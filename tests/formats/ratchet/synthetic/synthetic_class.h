#pragma once

#include "formats/ratchet/codec/tie_class.h"

namespace trestle::ratchet {

/// A tower, boulder, arch, wall or tree whose form follows from its number. Each LOD has a quarter of the
/// triangles of the one before, and that one morphs onto it.
TieClass syntheticClass(std::int32_t number);

} // namespace trestle::ratchet
