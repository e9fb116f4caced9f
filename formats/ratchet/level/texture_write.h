#pragma once

#include "formats/ratchet/codec/core_editor.h"
#include "formats/ratchet/level/texture_plan.h"

namespace trestle::ratchet {

/// A texture's bytes, apart from any place.
struct StoredTexture {
    /// Only its size and mip count matter.
    TextureEntry entry;
    /// As pixelRangeOf() and gsRangesOf() divide them.
    Bytes pixels;
    std::vector<Bytes> uploads;
};

StoredTexture storedFormOf(const SharedTexture& asset, Game game);

/// Returns their offset in the core's pixels.
std::int32_t appendPixels(CoreEditor& editor, ByteView pixels);
/// These two return its block in GS RAM. `upload` counts as StoredTexture::uploads does.
std::int16_t appendUpload(CoreEditor& editor, std::int32_t format, int width, int height, ByteView content);
std::int16_t appendUpload(CoreEditor& editor, const TextureEntry& entry, std::size_t upload,
                          ByteView content);
/// A sequel's further uploads must stay last in GS RAM and its table, so `work` is done without them.
void withoutFurtherUploads(CoreEditor& editor, const std::function<void()>& work);

void renumberClassTextures(CoreEditor& editor, CoreTable classes,
                           const std::function<std::size_t(std::size_t)>& numberOf);
void appendTextures(CoreEditor& editor, CoreTable table, std::span<const SharedTexture> textures);
/// Puts the textures and their mips at the end of the core's pixels, GS RAM and the tie texture table.
void appendTieTextures(CoreEditor& editor, std::span<const SharedTexture> textures);

void writeTieTextures(CoreEditor& editor, const TexturePlan& plan);

/// What appendTieTextures() adds for one texture, in all.
std::size_t storedSizeOf(const Texture& texture);

} // namespace trestle::ratchet
