#include "formats/ratchet/codec/derived_fields.h"
#include "formats/ratchet/codec/range.h"

namespace trestle::ratchet {
namespace {

constexpr std::size_t firstPacketTable = 0x140;
/// Full-size textures are loaded within this distance; retail has 5 to 20.
constexpr float textureDistance = 20;

void storeBounds(Bytes& blob, const std::vector<Vector3>& points) {
    Box box(points.empty() ? Vector3::Zero() : points.front());
    for (const Vector3& point : points) {
        box.extend(point);
    }
    float radius = 0;
    for (const Vector3& point : points) {
        radius = std::max(radius, (point - box.center()).norm());
    }
    // Only the sphere is in units of the class's scale.
    for (int axis = 0; axis < 3; ++axis) {
        store<float>(blob, 0x30 + 4 * axis, box.center()[axis] / 1024);
    }
    store<float>(blob, 0x3C, radius / 1024);
    storeBoxAndCorners(blob, box);
}

void appendLod(Bytes& blob, std::size_t lod, std::size_t table, const std::vector<TiePacket>& packets) {
    expect(packets.size() <= UINT8_MAX, "a LOD has at most 255 packets");
    store<std::int32_t>(blob, 4 * lod, table);
    store<std::uint8_t>(blob, 0x20 + lod, packets.size());
    std::array<std::size_t, 3> totals{};
    for (std::size_t number = 0; number < packets.size(); ++number) {
        const TiePacket& packet = packets[number];
        StoredPacket stored = writeTiePacket(packet);
        store<std::int32_t>(stored.header, 0, blob.size() - table);
        storeBytes(blob, table + number * packetHeaderSize, stored.header);
        append(blob, stored.data);
        totals = {totals[0] + packet.corners.size(), totals[1] + packet.triangleCount(),
                  totals[2] + packet.strips.size()};
    }
    for (std::size_t i = 0; i < totals.size(); ++i) {
        store<std::int32_t>(blob, 0x50 + 16 * lod + 4 * i, totals[i]);
    }
}

void appendSetup(Bytes& blob, std::int32_t number, const TieMaterial& material) {
    constexpr std::int32_t mipBias = -120;
    constexpr std::int32_t filter = 4;
    // TEX0, TEX1, MIPTBP1, CLAMP and MIPTBP2, each as two values and the register's number.
    const std::array<std::array<std::int32_t, 4>, 5> registers{{{number, 0, 0x06},
                                                                {mipBias, filter, 0x14},
                                                                {0, 0, 0x34},
                                                                {material.clampS, material.clampT, 0x08},
                                                                {0, 0, 0x36}}};
    for (const auto& quadword : registers) {
        for (const std::int32_t word : quadword) {
            append<std::int32_t>(blob, word);
        }
    }
}

} // namespace

Bytes writeTieClass(const TieClass& tieClass) {
    std::array<std::size_t, lodCount + 1> tables{firstPacketTable};
    for (std::size_t lod = 0; lod < lodCount; ++lod) {
        tables[lod + 1] = tables[lod] + packetHeaderSize * tieClass.lods[lod].size();
    }
    Bytes blob(tables.back());
    for (std::size_t lod = 0; lod < lodCount; ++lod) {
        appendLod(blob, lod, tables[lod], tieClass.lods[lod]);
    }
    store<std::int32_t>(blob, 0x0C, blob.size());
    for (const Short3& normal : tieClass.normals) {
        for (const std::int16_t component : {normal[0], normal[1], normal[2], std::int16_t{0}}) {
            append<std::int16_t>(blob, component);
        }
    }
    store<std::int32_t>(blob, 0x2C, blob.size());
    for (std::int32_t number = 0; const TieMaterial& material : tieClass.materials) {
        appendSetup(blob, number++, material);
    }
    writeClassDistances(blob, tieClass.distances);
    store<float>(blob, 0x1C, textureDistance);
    store<std::uint8_t>(blob, 0x23, tieClass.materials.size());
    store<std::uint16_t>(blob, 0x24, tieClass.mode);
    store<float>(blob, 0x40, tieClass.scale);
    store<std::int32_t>(blob, 0x44, tieClass.number);
    store<float>(blob, 0x48, textureDistance);
    storeBounds(blob, reachedPoints(tieClass));
    return blob;
}

void writeClassDistances(std::span<std::uint8_t> blob, const ClassDistances& distances) {
    for (std::size_t i = 0; i < distances.size(); ++i) {
        store<float>(blob, 0x10 + 4 * i, distances[i]);
    }
}

} // namespace trestle::ratchet
