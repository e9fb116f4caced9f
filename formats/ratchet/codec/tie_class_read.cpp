#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/tie_class.h"

namespace trestle::ratchet {
namespace {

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

std::vector<TieMaterial> readMaterials(const ByteReader& blob) {
    const ByteReader setups =
        blob.table(blob.read<std::int32_t>(0x2C, "setups"), blob.read<std::uint8_t>(0x23, "material count"),
                   gsSetupSize, "GS setups");
    std::vector<TieMaterial> materials;
    for (std::int64_t offset = 0; offset < setups.size(); offset += gsSetupSize) {
        materials.push_back({setups.read<std::int32_t>(offset + 0x30, "s mode") != 0,
                             setups.read<std::int32_t>(offset + 0x34, "t mode") != 0});
    }
    return materials;
}

void readLods(const ByteReader& blob, TieClass& tieClass) {
    // Packets that share their vertices could make a small file fill the memory.
    std::int64_t vertexBytesLeft = lodCount * blob.size();
    for (std::size_t lod = 0; lod < lodCount; ++lod) {
        const int count = blob.read<std::uint8_t>(0x20 + lod, "packet count");
        if (count == 0) {
            continue;
        }
        const ByteReader table = blob.rest(blob.read<std::int32_t>(4 * lod, "packet table"),
                                           fmt::format("packets of LOD {}", lod));
        tieClass.lods[lod].reserve(count);
        for (int number = 0; number < count; ++number) {
            tieClass.lods[lod].push_back(readTiePacket(table, number, tieClass.materials.size()));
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

TieClass readTieClass(const ByteReader& blob) {
    blob.view(0, tieClassHeaderSize, "the class header");
    TieClass tieClass;
    for (int i = 0; i < 3; ++i) {
        tieClass.distances[i] = readBounded(blob, 0x10 + 4 * i, "a LOD distance", maxCoordinate);
        tieClass.sphere.centre[i] = readBounded(blob, 0x30 + 4 * i, "the sphere's centre", maxClassScale);
    }
    tieClass.sphere.radius = readBounded(blob, 0x3C, "the sphere's radius", maxClassScale);
    tieClass.scale = readBounded(blob, 0x40, "the scale", maxClassScale);
    tieClass.mode = blob.read<std::uint16_t>(0x24, "mode");
    tieClass.number = blob.read<std::int32_t>(0x44, "class number");
    readNormals(blob, tieClass);
    tieClass.materials = readMaterials(blob);
    readLods(blob, tieClass);
    return tieClass;
}

} // namespace trestle::ratchet
