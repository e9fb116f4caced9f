#pragma once

#include "formats/ratchet/codec/core_editor.h"
#include "formats/ratchet/level/level_state.h"

// Writing replaced and deleted textures into a core.
namespace trestle::ratchet {

/// Those of a sequel's mobys that lie in GS RAM. For an editor that still has all of it.
void writeStashedTextures(CoreEditor& editor, const LevelState& state);
/// All others. For an editor that has the classes' edits.
void writeTextureEdits(CoreEditor& editor, const LevelState& state);

} // namespace trestle::ratchet
