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

std::string plainName(std::string_view name) {
    std::string plain = lowerCase(name);
    std::ranges::replace(plain, '\\', '/');
    return plain;
}

} // namespace trestle::titanfall
