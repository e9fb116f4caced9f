#pragma once

#include <cstddef>
#include <cstdint>

namespace trestle::totem {

/// The hash of a name; 0 names nothing.
using Id = std::int32_t;

constexpr Id surfaceType = -2096865164;
constexpr Id surfaceDataType = 413080818;
constexpr Id nodeType = -1276508687;
constexpr Id meshType = -671426590;
constexpr Id meshDataType = -1724712303;
constexpr Id lodType = -2137949195;
constexpr Id skinType = 887915946;
constexpr Id bitmapType = 412457258;
constexpr Id materialType = -1165104679;
constexpr Id materialAnimType = 164112455;
constexpr Id worldType = -853289997;

} // namespace trestle::totem
