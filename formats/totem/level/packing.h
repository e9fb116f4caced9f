#pragma once

#include "formats/totem/level/level_state.h"

// A packed node or surface is its payload before the edits, and then the edits, so that putting it back
// is exact.
namespace trestle::totem {

Bytes packNode(const LevelState& state, FileIndex file);
Bytes packSurface(const LevelState& state, FileIndex file);
void unpackNode(LevelState& state, FileIndex file, ByteView packed);
void unpackSurface(LevelState& state, FileIndex file, ByteView packed);

/// Refuses a payload on which the game's parser would stop anywhere but at its end.
void replacePayload(LevelState& state, FileIndex file, ByteView payload);

} // namespace trestle::totem
