#pragma once

#include "formats/ratchet/codec/core_index.h"

namespace trestle::ratchet {

/// A level file of generated scenery, always the same for the same numbers. The defaults are a retail level's
/// averages. It has no code or sounds, so it would not load in the game. With moby classes it has five mobys
/// for each.
Bytes syntheticLevel(int classes = 95, int instances = 2350, int mobyClasses = 0);

/// One tie of four triangles and one shrub, with at most one more block, as small as that can be.
Bytes smallestLevel(std::optional<CoreBlock> with = {});

} // namespace trestle::ratchet
