#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/sequel_slots.h"

namespace trestle::ratchet {
namespace {

/// The fields that the sequels have moved.
struct ClassFields {
    std::int64_t packetCounts;
    std::int64_t materialCount;
    std::int64_t setups;
    std::int64_t sphere;
};

constexpr ClassFields classFieldsOf(Game game) {
    return game == Game::Rac1 ? ClassFields{0x20, 0x23, 0x2C, 0x30} : ClassFields{0x0C, 0x0F, 0x1C, 0x50};
}

float readBounded(const ByteReader& blob, std::int64_t offset, std::string_view field, float limit) {
    const auto number = blob.read<float>(offset, field);
    if (!(std::abs(number) <= limit)) {
        blob.failAt(offset, fmt::format("{} is {}", field, number));
    }
    return number;
}

void readNormals(const ByteReader& blob, TieClass& tieClass) {
    const ByteView stored =
        blob.view(blob.read<std::int32_t>(0x0C, "normals"), 8 * lightSlotCount, "the table of normals");
    for (std::size_t slot = 0; slot < lightSlotCount; ++slot) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            tieClass.normals[slot][axis] = loadUnchecked<std::int16_t>(&stored[8 * slot + 2 * axis]);
        }
    }
}

std::vector<TieMaterial> readMaterials(const ByteReader& blob, const ClassFields& fields) {
    const ByteReader setups =
        blob.table(blob.read<std::int32_t>(fields.setups, "setups"),
                   blob.read<std::uint8_t>(fields.materialCount, "material count"), gsSetupSize, "GS setups");
    std::vector<TieMaterial> materials;
    for (std::int64_t offset = 0; offset < setups.size(); offset += gsSetupSize) {
        materials.push_back({setups.read<std::int32_t>(offset + 0x30, "s mode") != 0,
                             setups.read<std::int32_t>(offset + 0x34, "t mode") != 0});
    }
    return materials;
}

void readLods(const ByteReader& blob, TieClass& tieClass, Game game) {
    // Packets that share their vertices could make a small file fill the memory.
    std::int64_t vertexBytesLeft = lodCount * blob.size();
    for (std::size_t lod = 0; lod < lodCount; ++lod) {
        const int count = blob.read<std::uint8_t>(classFieldsOf(game).packetCounts + lod, "packet count");
        if (count == 0) {
            continue;
        }
        const ByteReader table = blob.rest(blob.read<std::int32_t>(4 * lod, "packet table"),
                                           fmt::format("packets of LOD {}", lod));
        tieClass.lods[lod].reserve(count);
        for (int number = 0; number < count; ++number) {
            tieClass.lods[lod].push_back(readTiePacket(table, number, tieClass.materials.size(), game));
            vertexBytesLeft -= dinkyVertexSize * tieClass.lods[lod].back().vertices.size();
            if (vertexBytesLeft < 0) {
                table.failAt(number * packetHeaderSize,
                             "the packets claim more vertices than the class has room for");
            }
        }
    }
}

} // namespace

bool looksLikeTieClass(ByteView header) {
    if (header.size() < tieClassHeaderSize) {
        return false;
    }
    const auto word = [&](std::size_t offset) -> std::int64_t {
        return loadUnchecked<std::int32_t>(&header[offset]);
    };
    return (word(0) == 0x140 || word(0) == 0xC0) && word(0x0C) > word(0) &&
           word(0x2C) - word(0x0C) == 8 * lightSlotCount && word(0x1C) == word(0x48);
}

std::optional<Game> gameOfTieClass(ByteView header) {
    if (looksLikeTieClass(header)) {
        return Game::Rac1;
    }
    if (header.size() < tieClassHeaderSize) {
        return std::nullopt;
    }
    const ByteReader reader(header, "the class header");
    const std::int64_t normals = reader.read<std::int32_t>(0x34, "normals");
    const std::int64_t slots = reader.read<std::uint16_t>(0x38, "slot count");
    if (reader.read<std::int32_t>(0, "packet table") != 0x100 || header[0x0C] == 0 || normals <= 0x100 ||
        reader.read<std::int32_t>(0x1C, "setups") < normals + 8 * slots ||
        reader.read<std::uint16_t>(0x3A, "colour size") != roundUp(4 + 2 * slots, 4)) {
        return std::nullopt;
    }
    return hasNormalsHeader(reader) ? Game::Rac4 : Game::Rac2Or3;
}

TieClass readTieClass(const ByteReader& blob, Game game) {
    const ClassFields fields = classFieldsOf(game);
    blob.view(0, tieClassHeaderSize, "the class header");
    TieClass tieClass;
    for (int i = 0; i < 3; ++i) {
        tieClass.distances[i] = readBounded(blob, 0x10 + 4 * i, "a LOD distance", maxCoordinate);
        tieClass.sphere.centre[i] =
            readBounded(blob, fields.sphere + 4 * i, "the sphere's centre", maxClassScale);
    }
    tieClass.sphere.radius = readBounded(blob, fields.sphere + 12, "the sphere's radius", maxClassScale);
    tieClass.scale = readBounded(blob, 0x40, "the scale", maxClassScale);
    tieClass.materials = readMaterials(blob, fields);
    readLods(blob, tieClass, game);
    if (game == Game::Rac1) {
        tieClass.mode = blob.read<std::uint16_t>(0x24, "mode");
        tieClass.number = blob.read<std::int32_t>(0x44, "class number");
        readNormals(blob, tieClass);
    } else {
        tieClass.number = blob.read<std::int16_t>(0x44, "class number");
        readSequelSlots(blob, tieClass);
    }
    return tieClass;
}

StatedLod readStatedLod(const ByteReader& blob, std::int64_t lod, Game game) {
    const auto total = [&](std::int64_t place) -> std::int64_t {
        return game == Game::Rac1 ? blob.read<std::int32_t>(0x50 + 16 * lod + 4 * place, "a total")
                                  : blob.read<std::int16_t>(0x60 + 8 * lod + 2 * place, "a total");
    };
    return {blob.read<std::int32_t>(4 * lod, "packet table"), total(1), total(2)};
}

} // namespace trestle::ratchet
