#include "formats/ratchet/codec/sequel_class.h"

#include "formats/ratchet/codec/range.h"
#include "formats/ratchet/codec/sequel_slots.h"

#include <numbers>
#include <utility>

namespace trestle::ratchet {
namespace {

constexpr std::size_t sequelHeaderSize = 0x100;
constexpr std::int64_t fourthPositionField = 0x0C;
constexpr std::size_t normalsField = 0x34;
constexpr std::size_t sequelSetupsField = 0x1C;

/// Calls `visit(header, data)` with the offsets of each packet.
template <typename Visit>
void forStoredPackets(ByteView blob, const TieClass& decoded, Visit&& visit) {
    for (std::size_t lod = 0; lod < lodCount; ++lod) {
        const std::int64_t table = loadUnchecked<std::int32_t>(&blob[4 * lod]);
        for (std::int64_t number = 0; number < std::ssize(decoded.lods[lod]); ++number) {
            const std::int64_t header = table + number * packetHeaderSize;
            visit(header, table + loadUnchecked<std::int32_t>(&blob[header]));
        }
    }
}

std::int32_t fourthPositionFor(int setups, SequelForm form) {
    return form.isAfterRac2 ? -(4 + 5 * setups) : 0;
}

/// Its first number is the size of a step of the normals' positions, which are single bytes.
Bytes normalsHeaderFor(float scale) {
    Bytes header;
    append<float>(header, scale * 257 / 1024);
    for (const std::int32_t word : {1, 0xDEAD, 0xDEAD}) {
        append<std::int32_t>(header, word);
    }
    return header;
}

Bytes withNormalsHeader(const Bytes& blob, float scale, bool wanted) {
    const Bytes header = normalsHeaderFor(scale);
    const std::int64_t shift = wanted ? std::ssize(header) : -std::ssize(header);
    const auto normals = loadUnchecked<std::int32_t>(&blob[normalsField]);
    const auto setups = loadUnchecked<std::int32_t>(&blob[sequelSetupsField]);
    if (normals < static_cast<std::int64_t>(sequelHeaderSize) || setups < normals + std::ssize(header) ||
        setups > std::ssize(blob)) {
        fail("its normals do not lie between its header and its setups, so it cannot be converted");
    }
    Bytes bytes =
        wanted ? spliced(blob, {normals, 0}, header, header.size()) : spliced(blob, {normals, -shift}, {}, 0);
    store<std::int32_t>(bytes, sequelSetupsField, static_cast<std::int32_t>(setups + shift));
    for (const std::size_t field : {0x2A, 0x2C, 0x2E, 0x78, 0x7A, 0x7C}) {
        if (const auto offset = loadUnchecked<std::uint16_t>(&blob[field]); offset != 0) {
            store<std::uint16_t>(bytes, field, offset + shift);
        }
    }
    return bytes;
}

/// Leads each stored vertex of a LOD to its light slot.
class RemapWriter {
public:
    void addPacket(const std::vector<TieVertex>& stored) {
        constexpr std::size_t mostOutputs = (0x400 - 16) / 4;
        if (outputs_ + roundUp(stored.size(), 4) > mostOutputs) {
            closeChunk();
        }
        for (const TieVertex& vertex : stored) {
            append<std::uint16_t>(copies_, 4 * vertex.lightSlots[0]);
            append<std::uint16_t>(copies_, 4 * outputs_++);
        }
        for (; outputs_ % 4 != 0; ++outputs_) {
            append<std::uint16_t>(gaps_, 4 * outputs_);
        }
    }

    Bytes finish() {
        closeChunk();
        return std::move(table_);
    }

    std::size_t outputCount = 0;

private:
    void closeChunk() {
        constexpr std::size_t mostChunks = 31;
        if (chunks_ == mostChunks) {
            fail("a LOD has more than the {} or so vertices that this game can light in one class; use a "
                 "simpler model",
                 outputCount);
        }
        const std::size_t size = roundUp(16 + copies_.size() + gaps_.size(), 16);
        table_[chunks_++] = size / 16;
        for (const std::size_t field :
             std::array<std::size_t, 8>{copies_.size(), 0, 0, 0, 0, gaps_.size(), outputs_ / 4, size}) {
            append<std::uint16_t>(table_, field);
        }
        append(table_, std::exchange(copies_, {}));
        append(table_, std::exchange(gaps_, {}));
        padTo(table_, 16);
        outputCount += std::exchange(outputs_, 0);
    }

    Bytes table_ = Bytes(32);
    std::size_t chunks_ = 0;
    Bytes copies_;
    Bytes gaps_;
    std::size_t outputs_ = 0;
};

/// RAC1's packet, less its light slots.
void appendSequelPacket(Bytes& blob, std::size_t header, std::size_t table, ByteView firstGames,
                        SequelForm form, std::size_t vertexCount) {
    Bytes fields(firstGames.begin(), firstGames.begin() + packetHeaderSize);
    const ByteView data = firstGames.subspan(packetHeaderSize);
    const std::size_t start = blob.size();
    append(blob, data.first(16 * fields[10]));
    append(blob, data.subspan(16 * fields[12]));
    store<std::int32_t>(blob, start + fourthPositionField, fourthPositionFor(fields[4], form));
    store<std::int32_t>(fields, 0, static_cast<std::int32_t>(start - table));
    fields[12] = std::exchange(fields[10], vertexCount);
    fields[5] = fields[11] = fields[14] = fields[15] = 0;
    storeBytes(blob, header, fields);
}

/// Returns its remap table.
Bytes appendSequelLod(Bytes& blob, const TieClass& tieClass, std::size_t lod, SequelForm form) {
    const std::vector<TiePacket>& packets = tieClass.lods[lod];
    if (packets.size() > maxPacketsInSequelLod) {
        const std::size_t triangles = triangleCountOf(packets);
        fail("the {} triangles of LOD {} need {} packets, and this game's tie classes hold {}; reduce the "
             "model to about {} triangles",
             triangles, lod, packets.size(), maxPacketsInSequelLod,
             triangles * maxPacketsInSequelLod / packets.size());
    }
    const std::size_t table = blob.size();
    blob.resize(table + packetHeaderSize * packets.size());
    store<std::int32_t>(blob, 4 * lod, static_cast<std::int32_t>(table));
    blob[0x0C + lod] = packets.size();
    RemapWriter remap;
    std::array<std::size_t, 3> totals{};
    for (std::size_t header = table; const TiePacket& packet : packets) {
        StoredPacket stored = writeTiePacket(packet);
        store<std::int32_t>(stored.header, 0, packetHeaderSize);
        append(stored.header, stored.data);
        // Reading it back gives the vertices in their stored order, with those that are repeated.
        const TiePacket read = readTiePacket({stored.header, "new packet"}, 0, tieClass.materials.size());
        remap.addPacket(read.vertices);
        appendSequelPacket(blob, header, table, stored.header, form, read.vertices.size());
        header += packetHeaderSize;
        totals = {totals[0] + packet.corners.size(), totals[1] + packet.triangleCount(),
                  totals[2] + packet.strips.size()};
    }
    for (std::size_t place = 0; place < totals.size(); ++place) {
        store<std::uint16_t>(blob, 0x60 + 8 * lod + 2 * place, totals[place]);
    }
    Bytes bytes = remap.finish();
    store<std::uint16_t>(blob, 0x24 + 2 * lod, remap.outputCount / 4);
    return bytes;
}

/// Each has the position of a vertex that it lights, and its direction as two angles.
void appendSequelNormals(Bytes& blob, const TieClass& tieClass, SequelForm form) {
    std::array<Short3, lightSlotCount> places{};
    for (const TiePacket& packet : tieClass.lods[0]) {
        for (const TieVertex& vertex : packet.vertices) {
            places[vertex.lightSlots[0]] = vertex.position;
        }
    }
    const auto turns = [](double radians) {
        return static_cast<std::uint8_t>(std::lround(radians * 128 / std::numbers::pi));
    };
    for (std::size_t slot = 0; slot < lightSlotCount; ++slot) {
        const std::size_t start = blob.size();
        for (const std::int16_t coordinate : places[slot]) {
            form.hasNormalsHeader ? append<std::int8_t>(blob, coordinate >> 8)
                                  : append<std::int16_t>(blob, coordinate);
        }
        blob.resize(start + 6);
        const auto [x, y, z] = tieClass.normals[slot];
        blob.insert(blob.end(), {turns(std::atan2(y, x)), turns(std::atan2(z, std::hypot(x, y)))});
    }
}

} // namespace

bool hasFourthSetupPositions(ByteView blob, const TieClass& decoded) {
    bool found = false;
    forStoredPackets(blob, decoded, [&](std::int64_t /*header*/, std::int64_t data) {
        found = found || loadUnchecked<std::int32_t>(&blob[data + fourthPositionField]) < 0;
    });
    return found;
}

Bytes inSequelForm(ByteView blob, const TieClass& decoded, SequelForm form) {
    Bytes bytes(blob.begin(), blob.end());
    if (hasFourthSetupPositions(blob, decoded) != form.isAfterRac2) {
        forStoredPackets(blob, decoded, [&](std::int64_t header, std::int64_t data) {
            store<std::int32_t>(bytes, data + fourthPositionField, fourthPositionFor(blob[header + 4], form));
            // A distance for culling back faces, which the two forms do not seem to share.
            bytes[header + 5] = 0;
        });
    }
    return hasNormalsHeader({blob, "tie class"}) == form.hasNormalsHeader
               ? bytes
               : withNormalsHeader(bytes, decoded.scale, form.hasNormalsHeader);
}

Bytes writeSequelClass(const TieClass& tieClass, SequelForm form) {
    Bytes blob(sequelHeaderSize);
    std::array<Bytes, lodCount> remaps;
    for (std::size_t lod = 0; lod < lodCount; ++lod) {
        remaps[lod] = tieClass.lods[lod].empty() ? Bytes() : appendSequelLod(blob, tieClass, lod, form);
    }
    const std::size_t normals = blob.size();
    append(blob, form.hasNormalsHeader ? normalsHeaderFor(tieClass.scale) : Bytes());
    appendSequelNormals(blob, tieClass, form);
    for (std::size_t lod = 0; lod < lodCount; ++lod) {
        store<std::uint16_t>(blob, 0x2A + 2 * lod, remaps[lod].empty() ? 0 : blob.size() - normals);
        append(blob, remaps[lod]);
    }
    // The fields that the games share are taken from the first one's form.
    const Bytes first = writeTieClass(tieClass);
    const std::size_t setups = blob.size();
    append(blob, ByteView(first).last(gsSetupSize * tieClass.materials.size()));
    for (std::size_t alpha = setups + 0x40; alpha < blob.size(); alpha += gsSetupSize) {
        writeRange(blob, alpha, {0x44, 0x80});
        store<std::int32_t>(blob, alpha + 8, 0x42);
    }
    blob[0x0F] = tieClass.materials.size();
    writeClassDistances(blob, tieClass.distances);
    store<std::int32_t>(blob, sequelSetupsField, static_cast<std::int32_t>(setups));
    store<std::int32_t>(blob, normalsField, static_cast<std::int32_t>(normals));
    store<std::uint16_t>(blob, 0x38, lightSlotCount);
    store<std::uint16_t>(blob, 0x3A, 4 + 2 * lightSlotCount);
    storeBytes(blob, 0x40, ByteView(first).subspan(0x40, 12));
    storeBytes(blob, 0x50, ByteView(first).subspan(0x30, 16));
    storeBytes(blob, 0x80, ByteView(first).subspan(0xA0, 8 * 16));
    return blob;
}

} // namespace trestle::ratchet
