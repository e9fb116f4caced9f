#include "core/base/parallel.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/codec/wad_matches.h"
#include "formats/ratchet/codec/wad_prefix.h"
#include "formats/ratchet/codec/wad_reuse.h"

namespace trestle::ratchet {
namespace {

/// Lays packets out so that none crosses a block and no literal packet follows literals.
class WadPacketWriter {
public:
    explicit WadPacketWriter(std::size_t dataSize) {
        // Room that is never written to costs nothing.
        stream_.reserve(wadHeaderSize + dataSize + dataSize / 4 + 2 * wadBlockSize);
        stream_.resize(wadHeaderSize);
        startBlock();
    }

    /// Whole blocks from another stream.
    void blocks(ByteView bytes) {
        if (room() + blockEnding == wadBlockSize) {
            stream_.resize(stream_.size() - wadBlockSize);
        } else {
            emptyMatch(wadMarkerFlag);
        }
        append(stream_, bytes);
        startBlock();
    }

    void literals(const std::uint8_t* from, std::size_t count) {
        while (count > maxTrailing) {
            const std::size_t taken = literalPacket(from, count);
            from += taken;
            count -= taken;
        }
        if (count == 0) {
            return;
        }
        if (trailingCount_ == nullptr) {
            makeRoom(3 + maxTrailing);
            emptyMatch(wadSpacerFlag);
        }
        *trailingCount_ |= count;
        copyLiterals(from, count);
    }

    void match(std::size_t length, std::size_t distance) {
        makeRoom(4 + maxTrailing);
        if (distance <= shortMatchReach && length <= shortMatchLength) {
            put((length - 1) << 5 | ((distance - 1) & 7) << 2);
            put((distance - 1) >> 3);
        } else if (distance <= matchReach) {
            longMatch(0x20, 31, length, distance - 1);
        } else {
            longMatch(0x10 | ((distance - matchReach) >> 11 & 8), 7, length, distance & 0x3FFF);
        }
        trailingCount_ = out_ - 2;
        afterLiterals_ = false;
    }

    Bytes finish(ByteView oldStream) && {
        stream_.resize(out_ - stream_.data());
        std::ranges::copy(oldStream.size() >= wadHeaderSize ? oldStream.first(wadHeaderSize)
                                                            : asBytes("WAD....TRESTLE"),
                          stream_.begin());
        store<std::uint32_t>(stream_, 3, static_cast<std::uint32_t>(stream_.size()));
        return std::move(stream_);
    }

private:
    static constexpr std::size_t maxTrailing = 3;
    static constexpr std::size_t maxLiterals = 273;
    /// The marker, and the least filler that retail streams leave.
    static constexpr std::size_t blockEnding = 3 + 8;

    std::size_t literalPacket(const std::uint8_t* from, std::size_t count) {
        makeRoom(3 + 2 + maxTrailing + 1);
        if (afterLiterals_) {
            emptyMatch(wadSpacerFlag);
        }
        count = std::min({count, maxLiterals, room() - 2});
        if (count > 18) {
            put(0);
        }
        put(count > 18 ? count - 18 : count - 3);
        copyLiterals(from, count);
        return count;
    }

    void copyLiterals(const std::uint8_t* from, std::size_t count) {
        std::memcpy(out_, from, count);
        out_ += count;
        trailingCount_ = nullptr;
        afterLiterals_ = true;
    }

    void longMatch(std::size_t flag, std::size_t lengthMask, std::size_t length, std::size_t distanceField) {
        if (length - 2 <= lengthMask) {
            put(flag | (length - 2));
        } else {
            put(flag);
            put(length - 2 - lengthMask);
        }
        put(distanceField << 2);
        put(distanceField >> 6);
    }

    void emptyMatch(std::uint8_t flag) {
        put(flag);
        put(0);
        put(0);
        trailingCount_ = flag == wadSpacerFlag ? out_ - 2 : nullptr;
        afterLiterals_ = false;
    }

    std::size_t room() const { return blockEnd_ - out_ - blockEnding; }

    void makeRoom(std::size_t needed) {
        if (room() < needed) {
            emptyMatch(wadMarkerFlag);
            startBlock();
        }
    }

    void startBlock() {
        stream_.resize(stream_.size() + wadBlockSize);
        blockEnd_ = stream_.data() + stream_.size();
        out_ = blockEnd_ - wadBlockSize;
    }

    void put(std::size_t byte) { *out_++ = static_cast<std::uint8_t>(byte); }

    Bytes stream_;
    std::uint8_t* out_ = nullptr;
    std::uint8_t* blockEnd_ = nullptr;
    /// The byte whose low bits count the last packet's trailing literals, while it can still take some.
    std::uint8_t* trailingCount_ = nullptr;
    bool afterLiterals_ = false;
};

/// Writes matches in order, with the literals between them.
class WadEncoder {
public:
    WadEncoder(ByteView data, const WadPrefix& kept)
        : data_(data), writer_(data.size()), done_(kept.dataSize) {
        expect(data.size() <= maxLevelBytes, "a stream is no larger than a level");
        writer_.blocks(kept.blocks);
    }

    std::size_t done() const { return done_; }

    void add(const WadMatch& match) {
        writer_.literals(data_.data() + done_, match.position - done_);
        writer_.match(match.length, match.distance);
        done_ = match.position + match.length;
    }

    void add(const OldMatches::Blocks& blocks) {
        writer_.literals(data_.data() + done_, blocks.start - done_);
        writer_.blocks(blocks.bytes);
        done_ = blocks.end;
    }

    /// Adds the matches that are found between the last one and `end`.
    void searchUpTo(std::size_t end, Threads threads) {
        constexpr std::size_t segmentSize = 1 << 19;
        const std::size_t start = done_;
        std::vector<std::vector<WadMatch>> segments(roundUp(end - std::min(start, end), segmentSize) /
                                                    segmentSize);
        const auto search = [&](std::size_t segment) {
            const std::size_t begin = start + segment * segmentSize;
            segments[segment] = findWadMatches(data_, begin, std::min(begin + segmentSize, end));
        };
        if (threads == Threads::All) {
            parallelFor(segments.size(), search);
        }
        for (std::size_t segment = 0; segment < segments.size(); ++segment) {
            if (threads == Threads::One) {
                search(segment);
            }
            for (const WadMatch& match : segments[segment]) {
                add(match);
            }
            segments[segment] = std::vector<WadMatch>();
        }
    }

    Bytes finish(ByteView oldStream) && {
        writer_.literals(data_.data() + done_, data_.size() - done_);
        return std::move(writer_).finish(oldStream);
    }

private:
    ByteView data_;
    WadPacketWriter writer_;
    std::size_t done_;
};

} // namespace

Bytes compressWad(ByteView data, ByteView oldStream, Threads threads) {
    WadEncoder encoder(data, reusableWadPrefix(oldStream, data));
    encoder.searchUpTo(data.size(), threads);
    return std::move(encoder).finish(oldStream);
}

Bytes recompressWad(ByteView data, ByteView oldStream, ByteView oldData) {
    // Across less than this, a search finds too little to pay for its start.
    constexpr std::size_t shortestSearch = 512;
    if (oldData.empty() || oldStream[wadHeaderSize] > wadSpacerFlag) {
        return compressWad(data, oldStream);
    }
    WadEncoder encoder(data, reusableWadPrefix(oldStream, data));
    const std::vector<CommonRun> runs = findCommonRuns(oldData, data);
    OldMatches old(oldStream, data, runs);
    for (const CommonRun& run : runs) {
        if (run.start >= encoder.done() + shortestSearch) {
            encoder.searchUpTo(run.start, Threads::All);
        }
        old.forEachIn(run, encoder.done(), [&](const auto& piece) { encoder.add(piece); });
    }
    encoder.searchUpTo(data.size(), Threads::All);
    return std::move(encoder).finish(oldStream);
}

} // namespace trestle::ratchet
