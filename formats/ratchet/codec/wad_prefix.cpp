#include "formats/ratchet/codec/wad_prefix.h"

#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/codec/wad_packet.h"

namespace trestle::ratchet {
namespace {

/// Most runs are a few bytes, for which a call of memcmp costs more than the comparison. `readable` bytes can
/// be read at both places.
bool sameRun(const std::uint8_t* first, const std::uint8_t* second, std::size_t length,
             std::size_t readable) {
    if (length >= 8 || readable < 8) {
        return std::equal(first, first + length, second);
    }
    const auto difference = loadUnchecked<std::uint64_t>(first) ^ loadUnchecked<std::uint64_t>(second);
    return (difference & ((std::uint64_t{1} << 8 * length) - 1)) == 0;
}

/// Where the block's output ends, if it keeps the rules and gives what `data` has from `position` on.
std::optional<std::size_t> replayBlock(ByteView block, ByteView data, std::size_t position) {
    std::array<std::uint8_t, wadBlockSize + 8> padded{};
    std::ranges::copy(block, padded.begin());
    bool afterLiterals = false;
    for (std::size_t read = 0; read < block.size();) {
        const WadPacket packet = readWadPacket(padded.data() + read);
        const bool traps = afterLiterals && isLiteralFlag(padded[read]);
        read += packet.headerSize + packet.literals;
        if (traps || read > block.size() || packet.distance > position ||
            packet.length + packet.literals > data.size() - position) {
            return std::nullopt;
        }
        if (packet.marker) {
            return position;
        }
        const std::uint8_t* here = data.data() + position;
        position += packet.length + packet.literals;
        const std::size_t readable = data.size() - position;
        if (!sameRun(here, here - packet.distance, packet.length, readable) ||
            !sameRun(here + packet.length, padded.data() + read - packet.literals, packet.literals,
                     readable)) {
            return std::nullopt;
        }
        afterLiterals = packet.literals > 0;
    }
    return block.size() < wadBlockSize ? std::optional(position) : std::nullopt;
}

} // namespace

WadPrefix reusableWadPrefix(ByteView oldStream, ByteView data) {
    // A first flag above the spacer's means literals, in a form that retail streams never use.
    if (oldStream.size() <= wadHeaderSize || !opensWithWad(oldStream) ||
        oldStream[wadHeaderSize] > wadSpacerFlag) {
        return {};
    }
    const std::size_t size = loadUnchecked<std::uint32_t>(&oldStream[3]);
    const ByteView packets =
        oldStream.first(std::clamp(size, wadHeaderSize, oldStream.size())).subspan(wadHeaderSize);
    WadPrefix prefix;
    while (prefix.blocks.size() < packets.size()) {
        const ByteView rest = packets.subspan(prefix.blocks.size());
        const auto end = replayBlock(rest.first(std::min(rest.size(), wadBlockSize)), data, prefix.dataSize);
        if (end == data.size() && rest.size() <= wadBlockSize) {
            return {};
        }
        if (!end || end == data.size() || rest.size() < wadBlockSize) {
            break;
        }
        prefix = {packets.first(prefix.blocks.size() + wadBlockSize), *end};
    }
    return prefix;
}

} // namespace trestle::ratchet
