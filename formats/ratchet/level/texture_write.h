#pragma once

#include "formats/ratchet/codec/core_editor.h"
#include "formats/ratchet/level/texture_plan.h"

namespace trestle::ratchet {

/// Puts the textures and their mips at the end of the core's pixels, GS RAM and the tie texture table.
void appendTieTextures(CoreEditor& editor, std::span<const SharedTexture> textures);

void writeTieTextures(CoreEditor& editor, const TexturePlan& plan);

/// What appendTieTextures() adds for one texture, in all.
std::size_t storedSizeOf(const Texture& texture);

} // namespace trestle::ratchet
