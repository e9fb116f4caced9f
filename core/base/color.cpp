#include "core/base/color.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace trestle {

Color distinctColor(std::uint64_t number) {
    const double hue = std::fmod(static_cast<double>(number % 1000003) * std::numbers::phi + 0.55, 1.0) * 6;
    const double brightness = number % 2 == 0 ? 225 : 195;
    const auto channel = [&](double turn) {
        const double sector = std::fmod(turn + hue, 6.0);
        return static_cast<std::uint8_t>(brightness *
                                         (1 - 0.55 * std::clamp(std::min(sector, 4 - sector), 0.0, 1.0)));
    };
    return {channel(5), channel(3), channel(1)};
}

Color heatColor(float fraction) {
    constexpr std::array<Color, 4> stops{{{60, 100, 215}, {70, 190, 130}, {240, 215, 70}, {225, 60, 50}}};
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
