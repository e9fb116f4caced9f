#pragma once

#include "core/scene/model.h"
#include "formats/ratchet/level/texture_asset.h"

namespace trestle::ratchet {

using SharedTexture = std::shared_ptr<const TextureAsset>;

/// A material's texture times its colour, or a patch of the colour if it has none.
Image imageOf(const Material& material);

constexpr std::array textureSides{32, 64, 128, 256};

/// Square, with one of `textureSides` up to `longestSide`, in 256 colours. An image that is all that already
/// loses nothing but the lowest bit of its alpha.
SharedTexture encodeTexture(const Image& image, int longestSide = textureSides.back());
/// Of just that size.
SharedTexture encodeTextureAt(const Image& image, int width, int height);
SharedTexture makeTexture(std::string name, int width, int height, ByteView indices,
                          const TexturePalette& palette);

/// Whether the texture, when it is drawn, is the image.
bool showsImage(const Texture& texture, const Image& image);
bool sameTexture(const Texture& first, const Texture& second);

/// With the full size: 4 from 64 pixels up, and 3 at 32.
int mipCountOf(const Texture& texture);
/// From mip 1 on, in the texture's own palette.
std::vector<Bytes> makeMips(const Texture& texture);

} // namespace trestle::ratchet
