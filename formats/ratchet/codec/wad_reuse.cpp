#include "formats/ratchet/codec/wad_reuse.h"

namespace trestle::ratchet {
namespace {

constexpr std::size_t anchorSize = 32;
constexpr std::size_t shortestRun = 128;

/// 0 for bytes that repeat, such as padding, which would be found anywhere.
std::uint64_t anchorAt(const std::uint8_t* place) {
    if (std::equal(place, place + anchorSize / 2, place + anchorSize / 2)) {
        return 0;
    }
    std::uint64_t hash = 0;
    for (std::size_t offset = 0; offset < anchorSize; offset += 8) {
        hash = (std::rotl(hash, 29) ^ loadUnchecked<std::uint64_t>(place + offset)) * 0x9E3779B97F4A7C15U;
    }
    return hash | 1;
}

std::size_t equalLength(ByteView first, ByteView second) {
    constexpr std::size_t step = 256;
    const std::size_t most = std::min(first.size(), second.size());
    std::size_t length = 0;
    while (length + step <= most && std::memcmp(&first[length], &second[length], step) == 0) {
        length += step;
    }
    while (length < most && first[length] == second[length]) {
        ++length;
    }
    return length;
}

/// How much a block gives; not set if it breaks a rule of the game. Four more bytes must be readable.
std::optional<std::size_t> outputOfBlock(const std::uint8_t* block) {
    std::size_t output = 0;
    bool afterLiterals = false;
    for (std::size_t read = 0; read < wadBlockSize && !(afterLiterals && isLiteralFlag(block[read]));) {
        const WadPacket packet = readWadPacket(block + read);
        read += packet.headerSize + packet.literals;
        if (packet.marker) {
            return read <= wadBlockSize ? std::optional(output) : std::nullopt;
        }
        output += packet.length + packet.literals;
        afterLiterals = packet.literals > 0;
    }
    return std::nullopt;
}

} // namespace

std::vector<CommonRun> findCommonRuns(ByteView oldData, ByteView data) {
    // Whatever moves in a level moves by whole words.
    constexpr std::size_t word = 4;
    std::vector<std::pair<std::uint64_t, std::size_t>> anchors;
    const std::size_t stride = std::max<std::size_t>(64, std::bit_floor(oldData.size() / 4096));
    for (std::size_t offset = 0; offset + anchorSize <= oldData.size(); offset += stride) {
        anchors.emplace_back(anchorAt(&oldData[offset]), offset);
    }
    std::ranges::sort(anchors);
    std::vector<CommonRun> runs;
    std::size_t oldEnd = 0;
    std::size_t end = 0;
    const auto tryRun = [&](std::size_t oldStart, std::size_t start) {
        std::size_t length =
            oldStart < oldData.size() ? equalLength(oldData.subspan(oldStart), data.subspan(start)) : 0;
        if (length < shortestRun) {
            return false;
        }
        for (; oldStart > oldEnd && start > end && oldData[oldStart - 1] == data[start - 1]; ++length) {
            --oldStart;
            --start;
        }
        runs.push_back({oldStart, start, length});
        oldEnd = oldStart + length;
        end = start + length;
        return true;
    };
    for (std::size_t place = 0; place + anchorSize <= data.size();
         place = std::max<std::size_t>(place + word, roundUp(end, word))) {
        if (tryRun(oldEnd + place - end, place)) {
            continue;
        }
        const std::uint64_t anchor = anchorAt(&data[place]);
        const auto found = std::ranges::lower_bound(anchors, std::pair(anchor, oldEnd));
        if (anchor != 0 && found != anchors.end() && found->first == anchor) {
            tryRun(found->second, place);
        }
    }
    return runs;
}

OldMatches::OldMatches(ByteView oldStream, ByteView data, std::span<const CommonRun> runs)
    : packets_(oldStream.first(loadUnchecked<std::uint32_t>(&oldStream[3])).subspan(wadHeaderSize)),
      data_(data), runs_(runs) {}

OldMatches::Blocks OldMatches::blocksInside(const CommonRun& run, std::size_t from) {
    // The block before them is filled up, which wastes half a block on average.
    constexpr std::size_t leastOutput = 256 << 10;
    const std::size_t oldEnd = run.oldStart + run.length;
    const std::size_t start = position_ - run.oldStart + run.start;
    if (position_ < run.oldStart + farMatchReach || position_ + leastOutput > oldEnd || start < from) {
        return {};
    }
    const std::size_t first = read_;
    for (; read_ + wadBlockSize + 4 <= packets_.size(); read_ += wadBlockSize) {
        const std::optional<std::size_t> output = outputOfBlock(&packets_[read_]);
        if (!output || position_ + *output > oldEnd) {
            break;
        }
        position_ += *output;
    }
    return {packets_.subspan(first, read_ - first), start, position_ - run.oldStart + run.start};
}

std::size_t OldMatches::distanceAcrossAChange(std::size_t oldPlace, std::size_t place,
                                              const WadPacket& packet) const {
    const std::size_t oldSource = oldPlace - packet.distance;
    const auto after = std::ranges::upper_bound(runs_, oldSource, {}, &CommonRun::oldStart);
    const std::size_t source =
        after == runs_.begin() ? oldSource : oldSource - std::prev(after)->oldStart + std::prev(after)->start;
    const std::size_t reach = packet.length <= farMatchLength ? farMatchReach : matchReach;
    const bool holds = source < place && place - source <= reach &&
                       sameBytes(data_.subspan(source, packet.length), data_.subspan(place, packet.length));
    return holds ? place - source : 0;
}

} // namespace trestle::ratchet
