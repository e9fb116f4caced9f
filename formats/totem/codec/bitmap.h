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
};

Bitmap readBitmap(ByteView payload, std::endian order);

/// Why the pixels cannot be decoded; empty if they can.
std::string whyUndecodable(const Bitmap& bitmap);
/// For a bitmap that can be decoded.
Image decodeBitmap(const Bitmap& bitmap);

} // namespace trestle::totem
