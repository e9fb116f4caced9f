#pragma once

#include "formats/ratchet/import/packed_class.h"
#include "formats/ratchet/level/level_state.h"

namespace trestle::ratchet {

/// Whether it is a RAC1 level whose core can be read.
bool takesClasses(const OpenedLevel& level);

/// For a class that is decoded, in a level that takes classes.
PackedClass wholeClass(const LevelState& state, std::int32_t number);

/// Adds the class under that number, or puts it in the place of the one that has it, whose ties then get
/// ambient colours for the new normals. A class that is the opened one again is no longer an edit.
void putClass(LevelState& state, std::int32_t number, PackedClass packed);

/// Whether the two have the same vertices and strips at each LOD.
bool haveSameShape(const TieClass& first, const TieClass& second);

/// Corrects the fields that release 0.1 wrote wrongly. For a class that is decoded.
void rewriteOutdatedClass(LevelState& state, std::int32_t number);

/// Refuses a class that still has ties.
void removeClass(LevelState& state, std::int32_t number);

} // namespace trestle::ratchet
