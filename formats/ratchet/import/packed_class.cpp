#include "formats/ratchet/import/packed_class.h"

#include "core/objects/packed_object.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/stored_matrix.h"

// u32 version, the tag, s32 class number, u8 new collision, u8 texture count, u32 size of the blob, the blob.
// Then for each texture: u8 number, u16 width and height (0: none), the palette and the pixels.
namespace trestle::ratchet {
namespace {

constexpr std::string_view packedClassTag = "RAC1 whole tie class";
// u8 game, s32 count of faces (-1: none), each as u8 corners, u8 type and four vectors; then the form above.
constexpr std::string_view classOfGameTag = "Ratchet whole tie class";
constexpr std::int64_t packedPaletteSize = 0x400;

SharedTexture unpackTextureAt(const ByteReader& data, std::int64_t& offset, std::string_view table) {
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
    return makeTexture(fmt::format("{}_texture_{:08x}", table, checksum(content.bytes())), width, height,
                       content.bytes().subspan(packedPaletteSize), readPalette(content, 0));
}

PackedClass unpackClassOfGame(ByteView bytes) {
    PackedReader reader(bytes, classOfGameTag, "packed class");
    const Game game = gameNumbered(reader.next<std::uint8_t>("the game"));
    const auto count = reader.next<std::int32_t>("the number of faces");
    std::vector<CollisionFace> faces;
    while (std::ssize(faces) < count) {
        CollisionFace& face = faces.emplace_back();
        face.cornerCount = reader.next<std::uint8_t>("corners") == 4 ? 4 : 3;
        face.type = reader.next<std::uint8_t>("type");
        for (Vector3& corner : face.corners) {
            corner = ByteReader(reader.take(12, "a corner"), "face").readVector(0, "a corner");
            requireUsablePosition(corner);
        }
    }
    const ByteView inner = reader.takeSized("the class");
    reader.requireEnd();
    bodyOfPacked(inner, packedClassTag, "packed class");
    PackedClass packed = unpackClass(inner);
    packed.game = game;
    packed.faces = count < 0 ? std::nullopt : std::optional(std::move(faces));
    return packed;
}

Bytes withGameAndFaces(const PackedClass& packed, ByteView inner) {
    Bytes bytes = startPacked(classOfGameTag);
    append<std::uint8_t>(bytes, static_cast<std::uint8_t>(packed.game));
    append<std::int32_t>(bytes, packed.faces ? static_cast<std::int32_t>(packed.faces->size()) : -1);
    for (const CollisionFace& face : packed.faces.value_or(std::vector<CollisionFace>())) {
        bytes.insert(bytes.end(), {face.cornerCount, face.type});
        for (const Vector3& corner : face.corners) {
            std::ranges::for_each(corner, [&](float coordinate) { append<float>(bytes, coordinate); });
        }
    }
    appendSized(bytes, inner);
    return bytes;
}

} // namespace

Bytes packTexture(const SharedTexture& asset) {
    const Texture texture = asset ? asset->plain() : Texture();
    Bytes bytes;
    append<std::uint16_t>(bytes, texture.width);
    append<std::uint16_t>(bytes, texture.height);
    append(bytes, asset ? writePalette(texture.palette) : Bytes());
    append(bytes, texture.indices);
    return bytes;
}

SharedTexture unpackTexture(ByteView bytes, std::string_view table) {
    std::int64_t offset = 0;
    return unpackTextureAt({bytes, "texture"}, offset, table);
}

Bytes packClass(const PackedClass& packed) {
    Bytes bytes = startPacked(packedClassTag);
    append<std::int32_t>(bytes, packed.number);
    append<std::uint8_t>(bytes, packed.newCollision ? 1 : 0);
    append<std::uint8_t>(bytes, packed.textures.size());
    append<std::uint32_t>(bytes, packed.blob.size());
    append(bytes, packed.blob);
    for (std::size_t material = 0; const SharedTexture& asset : packed.textures) {
        append<std::uint8_t>(bytes, packed.textureNumbers[material++]);
        append(bytes, packTexture(asset));
    }
    return packed.game == Game::Rac1 && !packed.faces ? bytes : withGameAndFaces(packed, bytes);
}

bool isPackedClass(ByteView bytes) {
    return hasPackedTag(bytes, packedClassTag) || hasPackedTag(bytes, classOfGameTag);
}

PackedClass unpackClass(ByteView bytes) {
    if (hasPackedTag(bytes, classOfGameTag)) {
        return unpackClassOfGame(bytes);
    }
    const ByteReader data = bodyOfPacked(bytes, packedClassTag, "packed class");
    const auto textureCount = data.read<std::uint8_t>(5, "texture count");
    const std::int64_t blobSize = data.read<std::uint32_t>(6, "size");
    if (textureCount > maxClassMaterials + 1 || blobSize > maxClassBytes) {
        data.failAt(5, fmt::format("a class cannot have {} textures and {} bytes", textureCount, blobSize));
    }
    const ByteView blob = data.view(10, blobSize, "the class");
    PackedClass packed{data.read<std::int32_t>(0, "class number"),
                       data.read<std::uint8_t>(4, "collision flag") != 0, Bytes(blob.begin(), blob.end())};
    std::int64_t offset = 10 + blobSize;
    while (packed.textures.size() < textureCount) {
        packed.textureNumbers.push_back(data.read<std::uint8_t>(offset++, "a texture's number"));
        packed.textures.push_back(unpackTextureAt(data, offset, "tie"));
    }
    if (offset != data.size()) {
        data.failAt(offset, "there are bytes after the last texture");
    }
    return packed;
}

} // namespace trestle::ratchet
