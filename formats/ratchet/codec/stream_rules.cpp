#include "formats/ratchet/codec/stream_rules.h"

#include "formats/ratchet/codec/wad.h"

namespace trestle::ratchet {
namespace {

struct PacketShape {
    /// With its literals.
    std::int64_t size = 0;
    bool opensWithLiterals = false;
    bool endsWithLiterals = false;
    bool isMarker = false;
};

PacketShape shapeOfPacket(const ByteReader& packets, std::int64_t offset) {
    const auto byteAt = [&](std::int64_t place) -> std::int64_t {
        return packets.read<std::uint8_t>(offset + place, "a packet");
    };
    const std::int64_t flag = byteAt(0);
    if (offset == 0 && flag > 0x11) {
        return {1 + flag - 0x11, true, true};
    }
    if (flag < 0x10) {
        return {flag == 0 ? 2 + byteAt(1) + 18 : 1 + flag + 3, true, true};
    }
    if (flag >= 0x40) {
        return {2 + (flag & 3), false, (flag & 3) != 0};
    }
    const std::int64_t lead = (flag & (flag < 0x20 ? 7 : 31)) == 0 ? 2 : 1;
    const std::int64_t word = byteAt(lead) | byteAt(lead + 1) << 8;
    if (flag < 0x18 && flag != 0x11 && word >> 2 == 0) {
        return {.size = lead + 2, .isMarker = true};
    }
    return {lead + 2 + (word & 3), false, (word & 3) != 0};
}

} // namespace

void requireStreamRules(const ByteReader& stream) {
    constexpr auto headerSize = static_cast<std::int64_t>(wadHeaderSize);
    constexpr auto blockSize = static_cast<std::int64_t>(wadBlockSize);
    const ByteReader packets =
        stream.part(headerSize, stream.read<std::uint32_t>(3, "the size") - headerSize, "stream");
    bool afterLiterals = false;
    for (std::int64_t offset = 0; offset < packets.size();) {
        const PacketShape shape = shapeOfPacket(packets, offset);
        const std::int64_t blockEnd = (offset / blockSize + 1) * blockSize;
        if (afterLiterals && shape.opensWithLiterals) {
            packets.failAt(offset, "two literal packets are consecutive, which crashes the game");
        }
        if (offset + shape.size > blockEnd - (shape.isMarker ? 0 : 1)) {
            packets.failAt(
                offset, "a block of 0x2000 bytes does not end with a marker, so the game misreads the next");
        }
        afterLiterals = shape.endsWithLiterals;
        offset = shape.isMarker ? blockEnd : offset + shape.size;
    }
}

} // namespace trestle::ratchet
