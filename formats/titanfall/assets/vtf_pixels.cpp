#include "formats/titanfall/assets/vtf_pixels.h"

#include <cmath>

namespace trestle::titanfall {
namespace {

enum class PixelCoding { Plain, HalfFloats, Dxt1, Dxt3, Dxt5 };

struct VtfFormat {
    int number = 0;
    PixelCoding coding = PixelCoding::Plain;
    /// Of a pixel, or of a block of 4 by 4.
    int size = 0;
    /// The bytes of red, green, blue and alpha; -1 for a channel that is always full.
    std::array<int, 4> places{};

    bool hasBlocks() const { return coding >= PixelCoding::Dxt1; }
};

constexpr std::array<VtfFormat, 14> vtfFormats{{{0, PixelCoding::Plain, 4, {0, 1, 2, 3}},
                                                {1, PixelCoding::Plain, 4, {3, 2, 1, 0}},
                                                {2, PixelCoding::Plain, 3, {0, 1, 2, -1}},
                                                {3, PixelCoding::Plain, 3, {2, 1, 0, -1}},
                                                {5, PixelCoding::Plain, 1, {0, 0, 0, -1}},
                                                {6, PixelCoding::Plain, 2, {0, 0, 0, 1}},
                                                {8, PixelCoding::Plain, 1, {-1, -1, -1, 0}},
                                                {12, PixelCoding::Plain, 4, {2, 1, 0, 3}},
                                                {13, PixelCoding::Dxt1, 8},
                                                {14, PixelCoding::Dxt3, 16},
                                                {15, PixelCoding::Dxt5, 16},
                                                {16, PixelCoding::Plain, 4, {2, 1, 0, -1}},
                                                {20, PixelCoding::Dxt1, 8},
                                                {24, PixelCoding::HalfFloats, 8}}};

const VtfFormat* findVtfFormat(int number) {
    const auto* found = std::ranges::find(vtfFormats, number, &VtfFormat::number);
    return found != vtfFormats.end() ? found : nullptr;
}

std::uint8_t levelOfHalfFloat(const std::uint8_t* place, float gamma) {
    const int bits = loadUnchecked<std::uint16_t>(place);
    const int exponent = bits >> 10;
    // With its sign bit, a negative number has an exponent above 31.
    const float value = exponent == 0 || exponent > 31
                            ? 0
                            : std::ldexp(static_cast<float>(0x400 | (bits & 0x3FF)), exponent - 25);
    return static_cast<std::uint8_t>(std::lround(255 * std::pow(std::min(value, 1.0F), gamma)));
}

Color vtfPixel(const VtfFormat& format, const std::uint8_t* stored) {
    if (format.coding == PixelCoding::HalfFloats) {
        constexpr float fromLinear = 1 / 2.2F;
        return {levelOfHalfFloat(stored, fromLinear), levelOfHalfFloat(stored + 2, fromLinear),
                levelOfHalfFloat(stored + 4, fromLinear), levelOfHalfFloat(stored + 6, 1)};
    }
    const auto channel = [&](std::size_t which) -> std::uint8_t {
        return format.places[which] < 0 ? 255 : stored[format.places[which]];
    };
    return {channel(0), channel(1), channel(2), channel(3)};
}

Color colorOf565(unsigned bits) {
    const auto widened = [](unsigned level, int width) {
        return static_cast<std::uint8_t>(level << (8 - width) | level >> (2 * width - 8));
    };
    return {widened(bits >> 11, 5), widened(bits >> 5 & 63, 6), widened(bits & 31, 5)};
}

std::uint8_t dxtBlend(int first, int second, int step, int steps) {
    return static_cast<std::uint8_t>((first * (steps - step) + second * step) / steps);
}

using DxtBlock = std::array<Color, 16>;

DxtBlock dxtColors(const std::uint8_t* stored, bool mayHaveHoles) {
    const auto first = loadUnchecked<std::uint16_t>(stored);
    const auto second = loadUnchecked<std::uint16_t>(stored + 2);
    const Color from = colorOf565(first);
    const Color to = colorOf565(second);
    const auto between = [&](int step, int steps) {
        return Color{dxtBlend(from.r, to.r, step, steps), dxtBlend(from.g, to.g, step, steps),
                     dxtBlend(from.b, to.b, step, steps)};
    };
    const std::array<Color, 4> choices = mayHaveHoles && first <= second
                                             ? std::array{from, to, between(1, 2), Color{0, 0, 0, 0}}
                                             : std::array{from, to, between(1, 3), between(2, 3)};
    DxtBlock block;
    for (auto picks = loadUnchecked<std::uint32_t>(stored + 4); Color & pixel : block) {
        pixel = choices[picks & 3];
        picks >>= 2;
    }
    return block;
}

void setDxt5Alpha(DxtBlock& block, const std::uint8_t* stored) {
    std::array<std::uint8_t, 8> choices{stored[0], stored[1], 0, 0, 0, 0, 0, 255};
    const int steps = stored[0] > stored[1] ? 7 : 5;
    for (int step = 1; step < steps; ++step) {
        choices[step + 1] = dxtBlend(stored[0], stored[1], step, steps);
    }
    for (auto picks = loadUnchecked<std::uint64_t>(stored) >> 16; Color & pixel : block) {
        pixel.a = choices[picks & 7];
        picks >>= 3;
    }
}

DxtBlock dxtBlock(PixelCoding coding, const std::uint8_t* stored) {
    DxtBlock block = coding == PixelCoding::Dxt1 ? dxtColors(stored, true) : dxtColors(stored + 8, false);
    if (coding == PixelCoding::Dxt5) {
        setDxt5Alpha(block, stored);
    } else if (coding == PixelCoding::Dxt3) {
        for (auto levels = loadUnchecked<std::uint64_t>(stored); Color & pixel : block) {
            pixel.a = static_cast<std::uint8_t>(17 * (levels & 15));
            levels >>= 4;
        }
    }
    return block;
}

} // namespace

std::optional<std::int64_t> vtfPictureSize(int format, int width, int height) {
    const VtfFormat* known = findVtfFormat(format);
    if (known == nullptr) {
        return std::nullopt;
    }
    return known->hasBlocks() ? std::int64_t{known->size} * ((width + 3) / 4) * ((height + 3) / 4)
                              : std::int64_t{known->size} * width * height;
}

Image decodeVtfPicture(int format, int width, int height, ByteView stored) {
    expect(vtfPictureSize(format, width, height) == std::ssize(stored), "a picture has its format's size");
    const VtfFormat& known = *findVtfFormat(format);
    Image image{{}, width, height, std::vector<Color>(std::size_t{1} * width * height)};
    const std::uint8_t* next = stored.data();
    if (!known.hasBlocks()) {
        for (Color& pixel : image.pixels) {
            pixel = vtfPixel(known, next);
            next += known.size;
        }
        return image;
    }
    for (int top = 0; top < height; top += 4) {
        for (int left = 0; left < width; left += 4, next += known.size) {
            const DxtBlock block = dxtBlock(known.coding, next);
            for (int row = 0; row < std::min(4, height - top); ++row) {
                std::copy_n(&block[4 * row], std::min(4, width - left),
                            &image.pixels[(top + row) * width + left]);
            }
        }
    }
    return image;
}

} // namespace trestle::titanfall
