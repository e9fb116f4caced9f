#pragma once

#include "formats/ratchet/level/level_state.h"

// The four tables of textures, as a snapshot has them.
namespace trestle::ratchet {

/// In the order in which a save writes them. With `withDeleted`, the order before those are taken out.
std::vector<TextureId> texturesOf(const LevelState& state, TextureTable table, bool withDeleted = false);
/// Its present picture; null if it is damaged, or there is no such texture.
SharedTexture textureAt(const LevelState& state, TextureId texture);
/// The numbers of the classes of its table that name it.
std::vector<std::int32_t> classesUsing(const LevelState& state, TextureId texture);
/// The opened entries of any table that have its pixels, itself among them.
std::vector<TextureId> texturesSharingPixels(const OpenedLevel& level, TextureId texture);

/// In the colours and the size that this texture can have.
SharedTexture textureFromPicture(const LevelState& state, TextureId texture, const Image& picture);
/// For an opened texture. Those that share its pixels change with it.
void replaceTexture(LevelState& state, TextureId texture, const Texture& picture);
/// Refuses one that is in use, or may be.
void removeTexture(LevelState& state, TextureId texture);

} // namespace trestle::ratchet
