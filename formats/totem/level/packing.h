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

/// A node with its descendants, for pasting.
Bytes packTree(const LevelState& state, FileIndex top);
/// Takes a packed node or tree. A node whose name is in use is added as a copy, unless it replaces one.
FileIndex insertNode(LevelState& state, ByteView packed, Handle replaces);

/// The file's asset for a payload that an edit has made.
AssetPointer editedAsset(const LevelState& state, FileIndex file, ByteView payload);
/// What replacePayload() takes for an edit, which the LODs around the mesh follow.
Bytes packEditedMesh(ByteView payload);

} // namespace trestle::totem
