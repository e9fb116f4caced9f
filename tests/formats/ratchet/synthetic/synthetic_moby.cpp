#include "tests/formats/ratchet/synthetic/synthetic_moby.h"

#include "formats/ratchet/codec/range.h"

#include <cmath>
#include <numbers>

namespace trestle::ratchet {
namespace {

constexpr int mobyBands = 8;
constexpr int mobyBandVertices = syntheticMobyTriangles / mobyBands + 2;

void appendMobyUnpack(Bytes& list, std::uint8_t command, std::size_t count, ByteView data) {
    list.insert(list.end(), {0, 0x80, static_cast<std::uint8_t>(count), command});
    append(list, data);
}

/// One strip, which a setup starts.
Bytes mobyBandList(int band) {
    Bytes uvs;
    Bytes indices{0, 0, 1, 0, 0};
    for (int vertex = 0; vertex < mobyBandVertices; ++vertex) {
        append<std::int16_t>(uvs, 4096 * (vertex / 2) / (mobyBandVertices / 2 - 1));
        append<std::int16_t>(uvs, 4096 * (band + vertex % 2) / mobyBands);
        if (vertex > 0) {
            indices.push_back(static_cast<std::uint8_t>(vertex + 1 + (vertex == 1 ? 0x80 : 0)));
        }
    }
    indices.insert(indices.end(), {1, 1, 1, 0});
    padTo(indices, 4);
    Bytes list;
    appendMobyUnpack(list, 0x75, mobyBandVertices, uvs);
    appendMobyUnpack(list, 0x6E, indices.size() / 4, indices);
    list.resize(roundUp(list.size() + 4, 16) - 4);
    appendMobyUnpack(list, 0x6C, 4, Bytes(64));
    return list;
}

Bytes mobyBandTable(int number, int band) {
    constexpr int spareRecords = 7;
    Bytes table;
    for (const int field : {0, 0, 0, mobyBandVertices, 0, mobyBandVertices, 0x20,
                            0x20 + 16 * (mobyBandVertices + spareRecords)}) {
        append<std::uint32_t>(table, field);
    }
    for (int vertex = 0; vertex < mobyBandVertices; ++vertex) {
        const int step = vertex / 2;
        const double turn = 4 * std::numbers::pi * step / (mobyBandVertices - 2);
        const int ring = band + vertex % 2;
        const double radius = 400 + 150 * std::sin(ring + number);
        table.resize(table.size() + 8);
        table.insert(table.end(), {static_cast<std::uint8_t>(std::lround(turn * 128 / std::numbers::pi)), 0});
        for (const double coordinate : {radius * std::cos(turn), radius * std::sin(turn), 160.0 * ring}) {
            append<std::int16_t>(table, std::lround(coordinate));
        }
    }
    table.resize(table.size() + 16 * std::size_t{spareRecords});
    return table;
}

} // namespace

Bytes syntheticMobyClass(int number, std::size_t packetTable) {
    Bytes blob(packetTable + 16 * std::size_t{mobyBands});
    store<std::int32_t>(blob, 0, packetTable);
    blob[4] = mobyBands;
    store<float>(blob, 0x24, 1);
    store<float>(blob, 0x3C, 1500);
    for (int band = 0; band < mobyBands; ++band) {
        const Bytes list = mobyBandList(band);
        const Bytes table = mobyBandTable(number, band);
        Bytes entry;
        append<std::uint32_t>(entry, blob.size());
        append<std::uint16_t>(entry, list.size() / 16);
        append<std::uint16_t>(entry, 4);
        append<std::uint32_t>(entry, blob.size() + list.size());
        entry.insert(entry.end(),
                     {static_cast<std::uint8_t>(table.size() / 16), (6 * mobyBandVertices + 15) / 16,
                      (mobyBandVertices + 3) / 4, mobyBandVertices});
        storeBytes(blob, packetTable + 16 * static_cast<std::size_t>(band), entry);
        append(blob, list);
        append(blob, table);
    }
    return blob;
}

} // namespace trestle::ratchet
