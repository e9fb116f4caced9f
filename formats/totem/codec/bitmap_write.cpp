#include "core/base/clusters.h"
#include "core/scene/image_resize.h"
#include "formats/totem/codec/bitmap.h"
#include "formats/totem/codec/pixels.h"

namespace trestle::totem {
namespace {

constexpr std::size_t opacityOffset = 0x0F;

std::uint32_t narrowed(std::uint8_t level, int bits) {
    return (level * ((1U << bits) - 1) + 127) / 255;
}

std::uint16_t toRgb565(Color color) {
    return narrowed(color.r, 5) << 11 | narrowed(color.g, 6) << 5 | narrowed(color.b, 5);
}

std::uint16_t toRgb5a3(Color color) {
    const auto opaque = static_cast<std::uint16_t>(0x8000 | narrowed(color.r, 5) << 10 |
                                                   narrowed(color.g, 5) << 5 | narrowed(color.b, 5));
    const auto blended = static_cast<std::uint16_t>(narrowed(color.a, 3) << 12 | narrowed(color.r, 4) << 8 |
                                                    narrowed(color.g, 4) << 4 | narrowed(color.b, 4));
    // Both forms can be opaque, and each has colours that the other lacks.
    return narrowed(color.a, 3) < 7 || (fromRgb5a3(blended) == color && fromRgb5a3(opaque) != color) ? blended
                                                                                                     : opaque;
}

Eigen::Vector4f pointOfColor(Color color) {
    // Keeps what is clear and what is opaque in colours of their own.
    const float gap = color.a == 0 ? -1000 : color.a == 255 ? 1000 : 0;
    return Eigen::Vector4f(color.r, color.g, color.b, color.a) + gap * Eigen::Vector4f::UnitW();
}

class BitmapEncoder {
public:
    explicit BitmapEncoder(const Bitmap& bitmap) : bitmap_(bitmap), layout_(layoutOf(bitmap.format)) {}

    bool hasAlpha() const {
        return layout_.colors > 0 ? bitmap_.paletteFormat != 2 : bitmap_.format == 10 || bitmap_.format == 12;
    }

    /// Entries that the picture does not need keep their bytes.
    void choosePalette(const Image& image, std::span<std::uint8_t> stored) {
        if (layout_.colors == 0) {
            return;
        }
        std::vector<std::array<std::int32_t, 1>> keys(image.pixels.size());
        std::ranges::transform(image.pixels, keys.begin(), [&](Color color) {
            return std::array{std::bit_cast<std::int32_t>(storable(color))};
        });
        const Numbering colors = numberKeys(keys);
        std::vector<WeightedPoint> points;
        for (const std::uint32_t first : colors.firsts) {
            points.push_back({pointOfColor(storable(image.pixels[first]))});
        }
        for (const std::uint32_t number : colors.numbers) {
            points[number].weight += 1;
        }
        std::vector<Eigen::Vector4f> centres = findClusters(points, layout_.colors).centres;
        for (std::size_t index = 0; index < centres.size(); ++index) {
            const Eigen::Array4<std::uint8_t> levels =
                centres[index].array().round().max(0).min(255).cast<std::uint8_t>();
            const Color color = storable({levels[0], levels[1], levels[2], levels[3]});
            centres[index] = pointOfColor(color);
            if (bitmap_.paletteFormat == 3) {
                store<std::uint32_t>(stored, 4 * index,
                                     std::uint32_t{color.r} << 24 | color.g << 16 | color.b << 8 | color.a,
                                     bitmap_.order);
            } else {
                store<std::uint16_t>(stored, 2 * index,
                                     bitmap_.paletteFormat == 1 ? toRgb5a3(color) : toRgb565(color),
                                     bitmap_.order);
            }
        }
        nearest_.emplace(centres);
    }

    /// As much as `stored` holds: the smallest mips are shorter than a tile.
    void writePixels(const Image& image, std::span<std::uint8_t> stored) const {
        const std::size_t width = roundUp(image.width, layout_.tileWidth);
        const std::size_t height = roundUp(image.height, layout_.tileHeight);
        Bytes tiles(width * height * layout_.bits / 8);
        for (std::size_t y = 0; y < height; ++y) {
            for (std::size_t x = 0; x < width; ++x) {
                putPixel(tiles, storedPlace(layout_, width, x, y),
                         image.pixels[y % image.height * image.width + x % image.width]);
            }
        }
        std::copy_n(tiles.begin(), std::min(tiles.size(), stored.size()), stored.begin());
    }

private:
    Color storable(Color color) const {
        return bitmap_.paletteFormat == 1   ? fromRgb5a3(toRgb5a3(color))
               : bitmap_.paletteFormat == 2 ? fromRgb565(toRgb565(color))
                                            : color;
    }

    void putPixel(Bytes& tiles, std::size_t place, Color color) const {
        const std::uint8_t index = nearest_ ? (*nearest_)(pointOfColor(storable(color))) : 0;
        switch (bitmap_.format) {
        case 1:
            tiles[place / 2] |= place % 2 == 0 ? index << 4 : index;
            break;
        case 2:
            tiles[place] = index;
            break;
        case 8:
        case 10:
            store<std::uint16_t>(tiles, 2 * place, bitmap_.format == 8 ? toRgb565(color) : toRgb5a3(color),
                                 bitmap_.order);
            break;
        case 12:
            std::ranges::copy(std::array{color.a, color.r}, &tiles[place / 16 * 64 + place % 16 * 2]);
            std::ranges::copy(std::array{color.g, color.b}, &tiles[place / 16 * 64 + place % 16 * 2 + 32]);
            break;
        default:
            std::ranges::copy(std::array{color.b, color.g, color.r}, &tiles[3 * place]);
        }
    }

    const Bitmap& bitmap_;
    PixelLayout layout_;
    std::optional<NearestCentre> nearest_;
};

} // namespace

Bytes withPicture(ByteView payload, std::endian order, const Image& picture) {
    const Bitmap bitmap = readBitmap(payload, order);
    if (const std::string why = whyUndecodable(bitmap); !why.empty()) {
        fail("a picture cannot replace this bitmap: {}", why);
    }
    BitmapEncoder encoder(bitmap);
    Image image = resizedImage(picture, static_cast<int>(bitmap.width), static_cast<int>(bitmap.height));
    Bytes bytes(payload.begin(), payload.end());
    for (Color& pixel : image.pixels) {
        pixel.a = encoder.hasAlpha() ? pixel.a : 255;
        bytes[opacityOffset] = std::max<std::uint8_t>(bytes[opacityOffset], pixel.a == 255 ? 0
                                                                            : pixel.a == 0 ? 1
                                                                                           : 2);
    }
    std::span rest = std::span(bytes).subspan(bitmap.pixels.data() - payload.data());
    encoder.choosePalette(image, rest.subspan(bitmap.pixels.size(), bitmap.palette.size()));
    std::size_t size = bitmap.pixels.size();
    encoder.writePixels(image, rest.first(size));
    rest = rest.subspan(size + bitmap.palette.size());
    for (int mip = 0; bitmap.endsExactly && mip < bitmap.mipCount; ++mip) {
        size = std::max<std::size_t>(size / 4, 1);
        image = resizedImage(image, std::max(image.width / 2, 1), std::max(image.height / 2, 1));
        encoder.writePixels(image, rest.first(size));
        rest = rest.subspan(size);
    }
    return bytes;
}

} // namespace trestle::totem
