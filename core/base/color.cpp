#include "core/base/color.h"

#include "core/base/color_set.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace trestle {

Color distinctColor(std::uint64_t number) {
    return distinctColors[number % distinctColors.size()];
}

Color calmColor(std::uint64_t number) {
    constexpr std::array<Color, 3> greys{{{185, 185, 185}, {150, 150, 150}, {215, 215, 215}}};
    return mix(distinctColor(number), greys[number / distinctColors.size() % greys.size()], 0.64F);
}

Color heatColor(float fraction) {
    // Ever lighter, so that it can be read without seeing hues.
    constexpr std::array<Color, 4> stops{{{70, 50, 150}, {50, 120, 200}, {70, 200, 140}, {245, 235, 90}}};
    const float place = (fraction > 0 ? std::min(fraction, 1.0F) : 0) * (stops.size() - 1);
    const std::size_t lower = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    return mix(stops[lower], stops[lower + 1], place - static_cast<float>(lower));
}

Color mix(Color from, Color to, float fraction) {
    const auto channel = [&](float a, float b) {
        return static_cast<std::uint8_t>(std::lround(a + (b - a) * fraction));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

} // namespace trestle
