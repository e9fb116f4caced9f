#include "formats/ratchet/codec/sequel_slots.h"

#include "formats/ratchet/codec/lighting.h"
#include "formats/ratchet/codec/limits.h"

#include <map>

namespace trestle::ratchet {
namespace {

constexpr std::int64_t normalsHeaderSize = 16;
constexpr SlotBlend missingBlend{missingSlot, missingSlot, missingSlot, missingSlot};

struct RemapRecord {
    std::size_t output = 0;
    SlotBlend blend{};
};

/// Of a record in each of a chunk's lists.
constexpr std::array<std::int64_t, 6> remapRecordSizes{4, 4, 4, 8, 8, 2};

RemapRecord readRemapRecord(std::size_t list, const std::uint8_t* stored) {
    // Slots and outputs are stored as the offsets of 4-byte colours.
    const auto half = [&](std::size_t place) {
        return static_cast<std::uint16_t>(loadUnchecked<std::uint16_t>(stored + 2 * place) / 4);
    };
    const auto bits = [&](int shift) {
        return static_cast<std::uint16_t>(loadUnchecked<std::uint32_t>(stored) >> shift & 511);
    };
    switch (list) {
    case 0:
        return {half(1), {half(0), half(0), half(0), half(0)}};
    case 1:
        return {half(0) & 0xFFFU, {bits(14), bits(14), bits(23), bits(23)}};
    case 2:
        return {half(0) & 0xFFFU, {bits(14), bits(14), bits(14), bits(23)}};
    case 3:
        return {half(3), {half(0), half(0), half(1), half(2)}};
    case 4:
        return {half(3), {bits(2), bits(11), bits(20), half(2)}};
    default:
        return {half(0), {blackSlot, blackSlot, blackSlot, blackSlot}};
    }
}

void readRemapChunk(const ByteReader& chunk, std::vector<SlotBlend>& outputs) {
    const std::size_t first = outputs.size();
    const std::int64_t count = 4 * std::int64_t{chunk.read<std::uint16_t>(12, "the output count")};
    if (count > chunk.size()) {
        chunk.failAt(12, fmt::format("{} bytes cannot fill {} outputs", chunk.size(), count));
    }
    outputs.resize(first + count, missingBlend);
    std::int64_t start = 16;
    for (std::size_t list = 0; list < remapRecordSizes.size(); ++list) {
        const ByteReader records =
            chunk.part(start, chunk.read<std::uint16_t>(2 * list, "a list's size"), "list of colour blends");
        for (std::int64_t offset = 0; offset < records.size(); offset += remapRecordSizes[list]) {
            const RemapRecord record =
                readRemapRecord(list, records.view(offset, remapRecordSizes[list], "a blend").data());
            // A list may be filled up with copies to nowhere.
            if (first + record.output < outputs.size()) {
                outputs[first + record.output] = record.blend;
            }
        }
        start += records.size();
    }
}

std::vector<SlotBlend> readRemapTable(const ByteReader& table) {
    constexpr std::int64_t chunkLimit = 32;
    std::vector<SlotBlend> outputs;
    std::int64_t start = chunkLimit;
    for (std::int64_t number = 0; number < chunkLimit; ++number) {
        const std::int64_t size = 16 * table.read<std::uint8_t>(number, "a chunk's size");
        if (size == 0) {
            break;
        }
        readRemapChunk(table.part(start, size, "chunk of a colour remap table"), outputs);
        start += size;
    }
    return outputs;
}

SlotBlend withSpecialSlots(SlotBlend blend, std::size_t slotCount, bool hasOwnColor) {
    for (std::uint16_t& slot : blend) {
        if (slot == 511 && hasOwnColor) {
            slot = ownColorSlot;
        } else if (slot >= slotCount && slot != blackSlot) {
            slot = missingSlot;
        }
    }
    return blend;
}

void readBlends(const ByteReader& blob, TieClass& tieClass, std::int64_t normals) {
    const bool hasOwnColor = (blob.read<std::uint16_t>(0x3C, "mode") & 0x10) != 0;
    std::map<SlotBlend, std::size_t> places;
    for (std::int64_t lod = 0; lod < std::ssize(tieClass.lods); ++lod) {
        const std::int64_t offset = blob.read<std::uint16_t>(0x2A + 2 * lod, "remap table");
        const std::vector<SlotBlend> outputs =
            tieClass.lods[lod].empty() || offset == 0
                ? std::vector<SlotBlend>()
                : readRemapTable(blob.rest(normals + offset, "colour remap table"));
        std::size_t next = 0;
        for (const TiePacket& packet : tieClass.lods[lod]) {
            for (std::size_t vertex = 0; vertex < packet.vertices.size(); ++vertex, ++next) {
                const SlotBlend blend = withSpecialSlots(next < outputs.size() ? outputs[next] : missingBlend,
                                                         tieClass.sequelSlots.size(), hasOwnColor);
                const auto [place, isNew] = places.try_emplace(blend, places.size());
                if (places.size() > maxSequelBlends) {
                    blob.failAt(
                        normals + offset,
                        fmt::format("its vertices have more than the limit of {} colours", maxSequelBlends));
                }
                if (isNew) {
                    tieClass.blends.push_back(blend);
                }
                tieClass.vertexBlends[lod].push_back(place->second);
            }
            next = roundUp(next, 4);
        }
    }
}

/// Each further entry goes to the slot that faces least like any entry so far.
void shareEntries(std::vector<SequelSlot>& slots) {
    std::vector<float> likeness(slots.size(), -2);
    for (std::size_t entry = 0; entry < lightSlotCount; ++entry) {
        const Vector3 normal = slots[std::ranges::min_element(likeness) - likeness.begin()].normal;
        for (std::size_t slot = 0; slot < slots.size(); ++slot) {
            if (const float cosine = normal.dot(slots[slot].normal); cosine > likeness[slot]) {
                likeness[slot] = cosine;
                slots[slot].entry = static_cast<std::uint8_t>(entry);
            }
        }
    }
}

} // namespace

bool hasNormalsHeader(const ByteReader& blob) {
    return blob.read<std::uint16_t>(0x2A, "remap table") >=
           8 * blob.read<std::uint16_t>(0x38, "slot count") + normalsHeaderSize;
}

void readSequelSlots(const ByteReader& blob, TieClass& tieClass) {
    const std::int64_t start = blob.read<std::int32_t>(0x34, "normals");
    const std::int64_t count = blob.read<std::uint16_t>(0x38, "slot count");
    if (count > maxSequelSlots) {
        blob.failAt(0x38,
                    fmt::format("it claims {} light slots, and the limit is {}", count, maxSequelSlots));
    }
    const ByteView normals =
        blob.table(start + (hasNormalsHeader(blob) ? normalsHeaderSize : 0), count, 8, "the table of normals")
            .bytes();
    std::vector<SequelSlot>& slots = tieClass.sequelSlots;
    for (std::size_t offset = 0; offset < normals.size(); offset += 8) {
        slots.push_back({normalOfAngles(normals[offset + 6], normals[offset + 7]),
                         static_cast<std::uint8_t>(slots.size())});
    }
    const ByteView own = blob.view(0x4C, 3, "the class's colour");
    tieClass.ownColor = {own[0], own[1], own[2]};
    readBlends(blob, tieClass, start);
    if (slots.size() > lightSlotCount) {
        shareEntries(slots);
    }
    for (const SequelSlot& slot : slots) {
        for (int axis = 0; axis < 3; ++axis) {
            tieClass.normals[slot.entry][axis] = static_cast<std::int16_t>(slot.normal[axis] * 32767);
        }
    }
    for (std::size_t lod = 0; lod < lodCount; ++lod) {
        auto blend = tieClass.vertexBlends[lod].begin();
        for (TiePacket& packet : tieClass.lods[lod]) {
            for (TieVertex& vertex : packet.vertices) {
                const std::uint16_t slot = tieClass.blends[*blend++].front();
                vertex.lightSlots.fill(slot < slots.size() ? slots[slot].entry : 0);
            }
        }
    }
}

} // namespace trestle::ratchet
