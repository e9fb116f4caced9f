#pragma once

#include "core/base/color.h"

#include <array>

// Colours that stay apart with each of the three kinds of colour blindness: from each other, from white and
// grey, from the selection's orange and from faultColor.
namespace trestle {

namespace hue {
constexpr Color blue{120, 160, 255};
constexpr Color yellow{240, 228, 110};
constexpr Color purple{160, 40, 155};
constexpr Color green{95, 215, 160};
constexpr Color indigo{85, 50, 220};
constexpr Color lilac{205, 180, 232};
constexpr Color white{255, 255, 255};
constexpr Color grey{128, 128, 128};
} // namespace hue

/// What distinctColor() goes through, again and again.
inline constexpr std::array<Color, 6> distinctColors{hue::blue,  hue::yellow, hue::purple,
                                                     hue::green, hue::indigo, hue::lilac};

/// As distinctColor(), but pale, so that overlays stand out against it.
Color calmColor(std::uint64_t number);

constexpr Color withAlpha(Color color, std::uint8_t alpha) {
    return {color.r, color.g, color.b, alpha};
}

} // namespace trestle
