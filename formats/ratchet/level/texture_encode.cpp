#include "formats/ratchet/level/texture_encode.h"

#include "core/base/clusters.h"
#include "core/scene/image_resize.h"

namespace trestle::ratchet {
namespace {

constexpr unsigned smallestSide = textureSides.front();
constexpr int storedOpaque = 0x80;
/// Sets what is opaque and what is clear far apart from the rest, so that no colour is a mix of two sorts.
constexpr float alphaGap = 1000;

Color withStoredAlpha(Color color) {
    color.a = (color.a + 1) / 2;
    return color;
}

Color withShownAlpha(Color color) {
    color.a = std::min(2 * color.a, 255);
    return color;
}

/// For a stored alpha.
Eigen::Vector4f colorPoint(Color color) {
    const float gap = color.a == 0 ? -alphaGap : color.a >= storedOpaque ? alphaGap : 0;
    return Eigen::Vector4f(color.r, color.g, color.b, 2 * color.a) + gap * Eigen::Vector4f::UnitW();
}

Color colorAtPoint(const Eigen::Vector4f& point) {
    const Eigen::Array4f whole = point.array().round().max(0).min(255);
    const auto alpha = std::clamp<long>(std::lround(point[3] / 2), 0, storedOpaque);
    return {static_cast<std::uint8_t>(whole[0]), static_cast<std::uint8_t>(whole[1]),
            static_cast<std::uint8_t>(whole[2]), static_cast<std::uint8_t>(alpha)};
}

Numbering numberColors(std::span<const Color> pixels) {
    std::vector<std::array<std::int32_t, 1>> keys(pixels.size());
    std::ranges::transform(pixels, keys.begin(), [](Color color) {
        return std::array{std::bit_cast<std::int32_t>(withStoredAlpha(color))};
    });
    return numberKeys(keys);
}

SharedTexture reduceToPalette(const Image& image) {
    const Numbering colors = numberColors(image.pixels);
    std::vector<WeightedPoint> points;
    for (const std::uint32_t first : colors.firsts) {
        points.push_back({colorPoint(withStoredAlpha(image.pixels[first]))});
    }
    for (const std::uint32_t number : colors.numbers) {
        points[number].weight += 1;
    }
    TexturePalette palette;
    const Clusters clusters = findClusters(points, palette.size());
    palette.fill(colorAtPoint(clusters.centres.front()));
    std::ranges::transform(clusters.centres, palette.begin(), colorAtPoint);
    Bytes indices(image.pixels.size());
    std::ranges::transform(colors.numbers, indices.begin(),
                           [&](std::uint32_t number) { return clusters.members[number]; });
    return makeTexture(image.name, image.width, image.height, indices, palette);
}

} // namespace

Image imageOf(const Material& material) {
    if (!material.texture || material.texture->pixels.empty()) {
        return {material.name, smallestSide, smallestSide,
                std::vector(smallestSide * smallestSide, material.color)};
    }
    Image image = *material.texture;
    if (const Color tint = material.color; tint != Color{255, 255, 255}) {
        const auto times = [](int first, int second) {
            return static_cast<std::uint8_t>((first * second + 127) / 255);
        };
        for (Color& pixel : image.pixels) {
            pixel = {times(pixel.r, tint.r), times(pixel.g, tint.g), times(pixel.b, tint.b),
                     times(pixel.a, tint.a)};
        }
    }
    return image;
}

SharedTexture encodeTexture(const Image& image, int longestSide) {
    const auto side = static_cast<int>(
        std::bit_ceil(std::clamp<unsigned>(std::max(image.width, image.height), smallestSide, longestSide)));
    return encodeTextureAt(image, side, side);
}

SharedTexture encodeTextureAt(const Image& image, int width, int height) {
    return reduceToPalette(resizedImage(image, width, height));
}

SharedTexture makeTexture(std::string name, int width, int height, ByteView indices,
                          const TexturePalette& palette) {
    const auto owner = std::make_shared<const Bytes>(indices.begin(), indices.end());
    return std::make_shared<const TextureAsset>(std::move(name), Texture{width, height, *owner, palette},
                                                owner);
}

bool showsImage(const Texture& texture, const Image& image) {
    const auto alike = [&](std::uint8_t index, Color pixel) {
        const Color shown = withShownAlpha(texture.palette[index]);
        // Paint programs do not keep the colour of what cannot be seen.
        return shown == pixel || (shown.a == 0 && pixel.a == 0);
    };
    return texture.width == image.width && std::ranges::equal(texture.indices, image.pixels, alike);
}

bool sameTexture(const Texture& first, const Texture& second) {
    return first.width == second.width && first.palette == second.palette &&
           sameBytes(first.indices, second.indices);
}

int mipCountOf(const Texture& texture) {
    const auto side = static_cast<unsigned>(std::min(texture.width, texture.height));
    return std::clamp(static_cast<int>(std::bit_width(side)) - 3, 1, 4);
}

std::vector<Bytes> makeMips(const Texture& texture) {
    std::vector<Eigen::Vector4f> centres;
    std::ranges::transform(texture.palette, std::back_inserter(centres), colorPoint);
    const NearestCentre nearest(centres);
    Image image{{}, texture.width, texture.height};
    for (const std::uint8_t index : texture.indices) {
        image.pixels.push_back(withShownAlpha(texture.palette[index]));
    }
    std::vector<Bytes> mips(mipCountOf(texture) - 1);
    for (Bytes& mip : mips) {
        image = resizedImage(image, image.width / 2, image.height / 2);
        for (const Color pixel : image.pixels) {
            mip.push_back(nearest(colorPoint(withStoredAlpha(pixel))));
        }
    }
    return mips;
}

} // namespace trestle::ratchet
