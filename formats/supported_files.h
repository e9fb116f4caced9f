#pragma once

#include <string_view>

namespace trestle {

/// Ends the refusal of another game's disc.
constexpr std::string_view supportedFiles =
    "Trestle reads the PS2 discs (.iso), levels (.wad) and tie classes of Ratchet & Clank, Going Commando, "
    "Up Your Arsenal and Deadlocked; the PC maps (.bsp) of Titanfall and Titanfall 2; and the discs, "
    "archives "
    "(.DGC, .DPS) and surfaces of TotemTech games";

} // namespace trestle
