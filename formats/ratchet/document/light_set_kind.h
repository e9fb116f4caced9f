#pragma once

#include "formats/ratchet/document/object_kinds.h"

namespace trestle::ratchet::kinds {

/// Two directional lights. Ties, shrubs and terrain pick a set by its number.
inline ObjectKind lightSets() {
    using enum PropertyType;
    constexpr const char* color = "Red, green and blue; 1 adds as much as leaves a texture as it is";
    constexpr const char* back = "How much of it reaches what faces away, as 0 or a negative number";
    constexpr const char* direction = "The way that the light travels; a length of 1 gives its full strength";
    return listKind({.name = "light-set", .title = "Light sets"}, {Section::Lights, 0x40},
                    {{"color_a", 0x00, Vector, color, 0, 16},
                     {"back_factor_a", 0x0C, Number, back, -16, 0},
                     {"direction_a", 0x10, Vector, direction, -16, 16},
                     {"color_b", 0x20, Vector, color, 0, 16},
                     {"back_factor_b", 0x2C, Number, back, -16, 0},
                     {"direction_b", 0x30, Vector, direction, -16, 16}});
}

} // namespace trestle::ratchet::kinds
