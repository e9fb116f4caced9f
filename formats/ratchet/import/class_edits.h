#pragma once

#include "formats/ratchet/import/packed_class.h"
#include "formats/ratchet/level/level_state.h"

namespace trestle::ratchet {

/// Whether it is a level whose core can be read.
bool takesClasses(const OpenedLevel& level);

/// Whether the game allows the number, and the level has never had a class with it.
bool isFreeClassNumber(const LevelState& state, std::int32_t number);
/// The one after the highest, or else the lowest that is free.
std::int32_t unusedClassNumber(const LevelState& state);
/// The opened tie textures that a class can name, with their present pictures.
std::vector<SharedTexture> presentTieTextures(const LevelState& state);

/// Takes null.
bool areTexturesAlike(const SharedTexture& first, const SharedTexture& second);
/// A blob that is read from a core ends in any number of zeros.
bool sameButForPadding(ByteView first, ByteView second);
/// A class of the level that differs at most in its number and its distances.
std::optional<std::int32_t> findClassLike(const LevelState& state, const PackedClass& packed);

/// For a class that is decoded. It has the present pictures of its textures.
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
