#include "formats/ratchet/import/packed_class.h"

#include "formats/ratchet/codec/limits.h"

// u32 version, the tag, s32 class number, u8 new collision, u8 texture count, u32 size of the blob, the blob.
// Then for each texture: u8 number, u16 width and height (0: none), the palette and the pixels.
namespace trestle::ratchet {
namespace {

constexpr std::uint32_t packedClassVersion = 1;
constexpr std::string_view packedClassTag = "RAC1 whole tie class";
constexpr std::int64_t packedFields = 4 + packedClassTag.size();
constexpr std::int64_t packedPaletteSize = 0x400;

SharedTexture unpackTexture(const ByteReader& data, std::int64_t& offset) {
    const int width = data.read<std::uint16_t>(offset, "a texture's width");
    const int height = data.read<std::uint16_t>(offset + 2, "a texture's height");
    if (std::max(width, height) > maxTextureSide || (width == 0) != (height == 0)) {
        data.failAt(offset, fmt::format("a texture cannot be {} by {} pixels", width, height));
    }
    offset += 4;
    if (width == 0) {
        return nullptr;
    }
    const ByteReader content = data.part(offset, packedPaletteSize + width * height, "texture");
    offset += content.size();
    // Two textures of one name would be one file in an export.
    return makeTexture(fmt::format("tie_texture_{:08x}", checksum(content.bytes())), width, height,
                       content.bytes().subspan(packedPaletteSize), readPalette(content, 0));
}

} // namespace

Bytes packClass(const PackedClass& packed) {
    Bytes bytes;
    append<std::uint32_t>(bytes, packedClassVersion);
    append(bytes, asBytes(packedClassTag));
    append<std::int32_t>(bytes, packed.number);
    append<std::uint8_t>(bytes, packed.newCollision ? 1 : 0);
    append<std::uint8_t>(bytes, packed.textures.size());
    append<std::uint32_t>(bytes, packed.blob.size());
    append(bytes, packed.blob);
    for (std::size_t material = 0; const SharedTexture& asset : packed.textures) {
        append<std::uint8_t>(bytes, packed.textureNumbers[material++]);
        append<std::uint16_t>(bytes, asset ? asset->texture().width : 0);
        append<std::uint16_t>(bytes, asset ? asset->texture().height : 0);
        if (asset) {
            append(bytes, writePalette(asset->texture().palette));
            append(bytes, asset->texture().indices);
        }
    }
    return bytes;
}

bool isPackedClass(ByteView bytes) {
    return std::ssize(bytes) >= packedFields &&
           asText(bytes.subspan(4, packedClassTag.size())) == packedClassTag;
}

PackedClass unpackClass(ByteView bytes) {
    const ByteReader data(bytes, "packed class");
    if (!isPackedClass(bytes) || data.read<std::uint32_t>(0, "version") != packedClassVersion) {
        fail("the data is not a tie class from this version of Trestle");
    }
    const auto textureCount = data.read<std::uint8_t>(packedFields + 5, "texture count");
    const std::int64_t blobSize = data.read<std::uint32_t>(packedFields + 6, "size");
    if (textureCount > maxClassMaterials + 1 || blobSize > maxClassBytes) {
        data.failAt(packedFields + 5,
                    fmt::format("a class cannot have {} textures and {} bytes", textureCount, blobSize));
    }
    const ByteView blob = data.view(packedFields + 10, blobSize, "the class");
    PackedClass packed{data.read<std::int32_t>(packedFields, "class number"),
                       data.read<std::uint8_t>(packedFields + 4, "collision flag") != 0,
                       Bytes(blob.begin(), blob.end())};
    std::int64_t offset = packedFields + 10 + blobSize;
    while (packed.textures.size() < textureCount) {
        packed.textureNumbers.push_back(data.read<std::uint8_t>(offset++, "a texture's number"));
        packed.textures.push_back(unpackTexture(data, offset));
    }
    if (offset != data.size()) {
        data.failAt(offset, "there are bytes after the last texture");
    }
    return packed;
}

} // namespace trestle::ratchet
