#pragma once

#include "formats/titanfall/codec/lumps.h"

namespace trestle::titanfall {

struct Texture {
    /// Printable; empty if the map's name for it cannot be found.
    std::string name;
    std::uint32_t flags = 0;
};

std::vector<Texture> readTextures(const Lumps& lumps);

/// Lower case with forward slashes, since maps vary in both.
std::string plainName(std::string_view name);

} // namespace trestle::titanfall
