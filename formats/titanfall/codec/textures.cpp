#include "formats/titanfall/codec/textures.h"

#include "core/base/text.h"

namespace trestle::titanfall {
namespace {

std::string readTextureName(const Lumps& lumps, std::uint32_t number) {
    constexpr std::size_t longestName = 512;
    if (number >= lumps.count(lump::textureNameOffsets)) {
        return {};
    }
    const std::string_view names = asText(lumps[lump::textureNames].view());
    const std::size_t offset =
        lumps.record(lump::textureNameOffsets, number).read<std::uint32_t>(0, "the offset");
    const std::string_view rest = names.substr(std::min(offset, names.size()), longestName);
    return printable(rest.substr(0, rest.find('\0')));
}

} // namespace

std::vector<Texture> readTextures(const Lumps& lumps) {
    std::vector<Texture> textures;
    for (std::size_t number = 0; number < lumps.count(lump::textures); ++number) {
        const ByteReader record = lumps.record(lump::textures, number);
        textures.push_back({readTextureName(lumps, record.read<std::uint32_t>(12, "the name")),
                            record.read<std::uint32_t>(32, "the flags")});
    }
    return textures;
}

void appendTexture(Lumps& lumps, const Texture& texture) {
    // The size of the image, which nothing but drawing uses.
    constexpr std::uint32_t side = 512;
    const auto withRecord = [&](std::size_t index, std::initializer_list<std::uint32_t> words) {
        Bytes table = lumps[index].part(0, lumps.count(index) * recordSize(index)).copy();
        for (const std::uint32_t word : words) {
            append<std::uint32_t>(table, word);
        }
        lumps.replace(index, std::move(table));
    };
    Bytes names = lumps[lump::textureNames].copy();
    if (!names.empty() && names.back() != 0) {
        names.push_back(0);
    }
    withRecord(lump::textures, {0, 0, 0, static_cast<std::uint32_t>(lumps.count(lump::textureNameOffsets)),
                                side, side, side, side, texture.flags});
    withRecord(lump::textureNameOffsets, {static_cast<std::uint32_t>(names.size())});
    append(names, asBytes(texture.name));
    names.push_back(0);
    lumps.replace(lump::textureNames, std::move(names));
}

std::string textureName(std::span<const Texture> textures, std::int64_t number) {
    return number >= 0 && number < std::ssize(textures) ? textures[number].name : "";
}

std::optional<std::uint16_t> findTexture(std::span<const Texture> textures, std::string_view name) {
    const auto found = std::ranges::find(textures, plainName(name),
                                         [](const Texture& texture) { return plainName(texture.name); });
    return name.empty() || found == textures.end() ? std::nullopt
                                                   : std::optional<std::uint16_t>(found - textures.begin());
}

bool isToolTexture(std::string_view name) {
    // Community maps are made in Radiant, which keeps its tool materials in "common".
    const std::string plain = plainName(name);
    return plain.starts_with("tools/") || plain.starts_with("common/") || plain.starts_with("skybox/");
}

bool isSkyOrTool(const Texture& texture) {
    constexpr std::uint32_t skyOrNotDrawn = 0x2 | 0x4 | 0x80;
    return (texture.flags & skyOrNotDrawn) != 0 || isToolTexture(texture.name);
}

std::string plainName(std::string_view name) {
    std::string plain = lowerCase(name);
    std::ranges::replace(plain, '\\', '/');
    return plain;
}

} // namespace trestle::titanfall
