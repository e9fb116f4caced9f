#include "formats/ratchet/codec/sequel_slots.h"

#include "formats/ratchet/codec/lighting.h"
#include "formats/ratchet/codec/limits.h"

namespace trestle::ratchet {
namespace {

/// An output that blends several slots, or is black.
constexpr std::uint16_t noSlot = UINT16_MAX;

/// The slot that each output copies.
std::vector<std::uint16_t> readRemapTable(const ByteReader& table, std::size_t slotCount) {
    constexpr std::int64_t chunkLimit = 32;
    std::vector<std::uint16_t> outputs;
    std::int64_t start = chunkLimit;
    for (std::int64_t number = 0; number < chunkLimit; ++number) {
        const std::int64_t size = 16 * table.read<std::uint8_t>(number, "a chunk's size");
        if (size == 0) {
            break;
        }
        const ByteReader chunk = table.part(start, size, "chunk of a colour remap table");
        const std::size_t first = outputs.size();
        outputs.resize(first + 4 * std::size_t{chunk.read<std::uint16_t>(12, "the output count")}, noSlot);
        const ByteReader copies = chunk.part(16, chunk.read<std::uint16_t>(0, "a size"), "colour copies");
        for (std::int64_t offset = 0; offset < copies.size(); offset += 4) {
            const std::uint16_t slot = copies.read<std::uint16_t>(offset, "a slot") / 4;
            const std::size_t output = first + copies.read<std::uint16_t>(offset + 2, "an output") / 4;
            // A list may be filled up with copies to nowhere.
            if (slot < slotCount && output < outputs.size()) {
                outputs[output] = slot;
            }
        }
        start += size;
    }
    return outputs;
}

/// For each stored vertex of each LOD, in order.
std::vector<std::uint16_t> slotsOfVertices(const ByteReader& blob, const TieClass& tieClass,
                                           std::int64_t normals) {
    std::vector<std::uint16_t> slots;
    for (std::int64_t lod = 0; lod < std::ssize(tieClass.lods); ++lod) {
        const std::int64_t offset = blob.read<std::uint16_t>(0x2A + 2 * lod, "remap table");
        const std::vector<std::uint16_t> outputs =
            tieClass.lods[lod].empty() || offset == 0
                ? std::vector<std::uint16_t>()
                : readRemapTable(blob.rest(normals + offset, "colour remap table"),
                                 tieClass.sequelSlots.size());
        std::size_t next = 0;
        for (const TiePacket& packet : tieClass.lods[lod]) {
            for (std::size_t vertex = 0; vertex < packet.vertices.size(); ++vertex, ++next) {
                slots.push_back(next < outputs.size() ? outputs[next] : noSlot);
            }
            next = roundUp(next, 4);
        }
    }
    return slots;
}

/// Each further entry goes to the slot that faces least like any entry so far.
void shareEntries(std::vector<SequelSlot>& slots, std::size_t entryCount) {
    std::vector<float> likeness(slots.size(), -2);
    for (std::size_t entry = 0; entry < entryCount; ++entry) {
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

void readSequelSlots(const ByteReader& blob, TieClass& tieClass) {
    const std::int64_t start = blob.read<std::int32_t>(0x34, "normals");
    const std::int64_t count = blob.read<std::uint16_t>(0x38, "slot count");
    if (count > maxSequelSlots) {
        blob.failAt(0x38,
                    fmt::format("it claims {} light slots, and the limit is {}", count, maxSequelSlots));
    }
    const ByteView normals = blob.table(start, count, 8, "the table of normals").bytes();
    std::vector<SequelSlot>& slots = tieClass.sequelSlots;
    for (std::size_t offset = 0; offset < normals.size(); offset += 8) {
        slots.push_back({normalOfAngles(normals[offset + 6], normals[offset + 7]),
                         static_cast<std::uint8_t>(slots.size())});
    }
    const std::vector<std::uint16_t> used = slotsOfVertices(blob, tieClass, start);
    const std::size_t entryCount = lightSlotCount - (std::ranges::count(used, noSlot) > 0 ? 1 : 0);
    if (slots.size() > entryCount) {
        shareEntries(slots, entryCount);
    }
    for (const SequelSlot& slot : slots) {
        for (int axis = 0; axis < 3; ++axis) {
            tieClass.normals[slot.entry][axis] = static_cast<std::int16_t>(slot.normal[axis] * 32767);
        }
    }
    auto next = used.begin();
    for (std::vector<TiePacket>& lod : tieClass.lods) {
        for (TiePacket& packet : lod) {
            for (TieVertex& vertex : packet.vertices) {
                vertex.lightSlots.fill(*next == noSlot ? lightSlotCount - 1 : slots[*next].entry);
                ++next;
            }
        }
    }
}

} // namespace trestle::ratchet
