#pragma once

#include "formats/titanfall/codec/lumps.h"

namespace trestle::titanfall {

struct Texture {
    /// Printable; empty if the map's name for it cannot be found.
    std::string name;
    std::uint32_t flags = 0;
};

std::vector<Texture> readTextures(const Lumps& lumps);
/// Adds a record and a name to the lumps.
void appendTexture(Lumps& lumps, const Texture& texture);

/// Empty if there is no such texture.
std::string textureName(std::span<const Texture> textures, std::int64_t number);
/// The first whose plainName() is the name's.
std::optional<std::uint16_t> findTexture(std::span<const Texture> textures, std::string_view name);

/// Lower case with forward slashes, since maps vary in both.
std::string plainName(std::string_view name);
/// Such as the sky and clips, which the game does not draw as they are.
bool isToolTexture(std::string_view name);
/// By its name or its flags.
bool isSkyOrTool(const Texture& texture);

} // namespace trestle::titanfall
