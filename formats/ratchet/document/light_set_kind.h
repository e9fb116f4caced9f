#pragma once

#include "formats/ratchet/document/list_kind.h"

namespace trestle::ratchet::kinds {

/// Two directional lights. Ties, shrubs and terrain pick a set by its number.
inline ObjectKind lightSets() {
    using enum PropertyType;
    constexpr const char* color = "Light colour as red, green and blue; 1 is full brightness";
    constexpr const char* back = "Back light for surfaces that face away: 0 or negative";
    constexpr const char* direction = "Light direction; a unit vector gives full intensity";
    return listKind({.name = "light-set", .title = "Light sets"}, Section::Lights,
                    {{"color_a", 0x00, Vector, color, 0, 16},
                     {"back_factor_a", 0x0C, Number, back, -16, 0},
                     {"direction_a", 0x10, Vector, direction, -16, 16},
                     {"color_b", 0x20, Vector, color, 0, 16},
                     {"back_factor_b", 0x2C, Number, back, -16, 0},
                     {"direction_b", 0x30, Vector, direction, -16, 16}});
}

} // namespace trestle::ratchet::kinds
