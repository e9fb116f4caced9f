#pragma once

#include "core/scene/model.h"
#include "formats/totem/codec/stream.h"

namespace trestle::totem {

/// Its views point into the payload.
struct Bitmap {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint8_t format = 0;
    std::uint8_t paletteFormat = 0;
    /// 0 opaque, 1 cut out, 2 blended.
    std::uint8_t opacity = 0;
    ByteView pixels;
    ByteView palette;
    std::endian order = gameCubeOrder;
    bool endsExactly = false;
    std::uint8_t mipCount = 0;
};

Bitmap readBitmap(ByteView payload, std::endian order);

/// Why the pixels cannot be decoded; empty if they can.
std::string whyUndecodable(const Bitmap& bitmap);
/// For a bitmap that can be decoded.
Image decodeBitmap(const Bitmap& bitmap);

/// The payload of a bitmap that can be decoded, showing a picture. Its size, formats and mip count stay.
Bytes withPicture(ByteView payload, std::endian order, const Image& picture);

} // namespace trestle::totem
