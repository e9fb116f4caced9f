#include "formats/totem/codec/bitmap.h"

#include "formats/totem/codec/limits.h"
#include "formats/totem/codec/pixels.h"

namespace trestle::totem {
namespace {

constexpr std::int64_t bitmapTrailerBytes = 0xB4C;

std::uint64_t tiledBytes(const Bitmap& bitmap, const PixelLayout& layout) {
    return roundUp(bitmap.width, layout.tileWidth) * roundUp(bitmap.height, layout.tileHeight) * layout.bits /
           8;
}

Color paletteColor(const Bitmap& bitmap, std::size_t index) {
    if (bitmap.paletteFormat == 3) {
        const auto word = loadUnchecked<std::uint32_t>(&bitmap.palette[4 * index], bitmap.order);
        return {channel(word, 24, 8), channel(word, 16, 8), channel(word, 8, 8), channel(word, 0, 8)};
    }
    const auto word = loadUnchecked<std::uint16_t>(&bitmap.palette[2 * index], bitmap.order);
    return bitmap.paletteFormat == 1 ? fromRgb5a3(word) : fromRgb565(word);
}

/// `index` counts pixels as they are stored.
Color storedPixel(const Bitmap& bitmap, std::size_t index) {
    const ByteView data = bitmap.pixels;
    switch (bitmap.format) {
    case 1:
        return paletteColor(bitmap, data[index / 2] >> (index % 2 == 0 ? 4 : 0) & 15);
    case 2:
        return paletteColor(bitmap, data[index]);
    case 8:
        return fromRgb565(loadUnchecked<std::uint16_t>(&data[2 * index], bitmap.order));
    case 10:
        return fromRgb5a3(loadUnchecked<std::uint16_t>(&data[2 * index], bitmap.order));
    case 12: {
        const std::size_t pair = index / 16 * 64 + index % 16 * 2;
        return {data[pair + 1], data[pair + 32], data[pair + 33], data[pair]};
    }
    default:
        return {data[3 * index + 2], data[3 * index + 1], data[3 * index]};
    }
}

bool mipsEndExactly(Reader& in, std::int64_t size, int mips) {
    try {
        for (int level = 0; level < mips; ++level) {
            size = std::max<std::int64_t>(size / 4, 1);
            in.take(size, "a mip");
        }
        if (in.next<std::uint32_t>() != 0) {
            in.take(bitmapTrailerBytes, "the trailer");
        }
    } catch (const Error&) {
        return false;
    }
    return in.left() == 0;
}

} // namespace

Bitmap readBitmap(ByteView payload, std::endian order) {
    Reader in(payload, "BITMAP", order);
    Bitmap bitmap{.order = order};
    std::uint32_t statedBytes = 0;
    std::uint8_t flags = 0;
    std::uint8_t filter = 0;
    in(bitmap.width, bitmap.height, statedBytes, bitmap.format, flags, bitmap.paletteFormat, bitmap.opacity,
       bitmap.mipCount, filter);
    if (bitmap.width > maxBitmapSide || bitmap.height > maxBitmapSide) {
        in.refuse(fmt::format("{} by {} pixels exceed the limit of {} per side", bitmap.width, bitmap.height,
                              maxBitmapSide));
    }
    const PixelLayout layout = layoutOf(bitmap.format);
    if (layout.bits == 0 && statedBytes == 0) {
        in.refuse(fmt::format("the pixel format {} is not known", bitmap.format));
    }
    const std::int64_t size =
        statedBytes != 0 ? statedBytes : std::int64_t{bitmap.width} * bitmap.height * layout.bits / 8;
    bitmap.pixels = in.take(size, "the pixels");
    bitmap.palette = in.take(4 * layout.colors, "the palette");
    bitmap.endsExactly = mipsEndExactly(in, size, bitmap.mipCount);
    return bitmap;
}

std::string whyUndecodable(const Bitmap& bitmap) {
    const PixelLayout layout = layoutOf(bitmap.format);
    if (layout.tileWidth == 0) {
        return fmt::format("the pixel format {} is not documented", bitmap.format);
    }
    if (layout.colors > 0 && (bitmap.paletteFormat < 1 || bitmap.paletteFormat > 3)) {
        return fmt::format("the palette format {} is not known", bitmap.paletteFormat);
    }
    if (bitmap.width == 0 || bitmap.height == 0 || bitmap.pixels.size() < tiledBytes(bitmap, layout)) {
        return fmt::format("{} by {} pixels do not fill whole tiles", bitmap.width, bitmap.height);
    }
    return {};
}

Image decodeBitmap(const Bitmap& bitmap) {
    expect(whyUndecodable(bitmap).empty(), "the bitmap can be decoded");
    const PixelLayout layout = layoutOf(bitmap.format);
    Image image{.width = static_cast<int>(bitmap.width), .height = static_cast<int>(bitmap.height)};
    image.pixels.reserve(std::size_t{bitmap.width} * bitmap.height);
    for (std::size_t y = 0; y < bitmap.height; ++y) {
        for (std::size_t x = 0; x < bitmap.width; ++x) {
            image.pixels.push_back(storedPixel(bitmap, storedPlace(layout, bitmap.width, x, y)));
        }
    }
    return image;
}

} // namespace trestle::totem
