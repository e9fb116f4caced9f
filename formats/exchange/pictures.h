#pragma once

#include "core/io/bytes.h"
#include "core/scene/model.h"

namespace trestle::exchange {

constexpr int pictureSideLimit = 8192;
constexpr std::uint64_t pictureFileLimit = 256 << 20;

Bytes encodePng(const Image& image);
/// PNG, JPEG, BMP or TGA. Refuses more than `pixelLimit` pixels before it allocates them.
Image decodePicture(ByteView bytes, std::size_t pixelLimit);

/// Between the values of a picture and the linear ones of glTF, both from 0 to 1.
float linearFromSrgb(float value);
float srgbFromLinear(float value);

} // namespace trestle::exchange
