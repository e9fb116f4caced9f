#pragma once

#include <cstdint>

namespace trestle {

struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;

    bool operator==(const Color&) const = default;
};

/// A colour for each number, such that close numbers are easy to tell apart.
Color distinctColor(std::uint64_t number);

/// Blue at 0, through green and yellow, to red at 1.
Color heatColor(float fraction);

/// Only a fault is ever drawn in red.
constexpr Color faultColor{255, 45, 45};

Color mix(Color from, Color to, float fraction);

} // namespace trestle
