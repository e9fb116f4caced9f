#include "formats/titanfall/archive/lzham.h"

#include "formats/titanfall/archive/lzham_codes.h"

#include <zlib.h>

// docs/formats/titanfall-archives.md describes the stream.
namespace trestle::titanfall {
namespace {

using lzham::AdaptiveCode;
using lzham::BitReader;
using lzham::RangeDecoder;

/// What the last few steps were. Below this, the last was a literal.
constexpr unsigned firstMatchState = 7;
constexpr std::size_t lzhamStateCount = 12;

/// All that a stream has learnt so far.
struct LzhamStatistics {
    struct Chances {
        std::array<std::uint16_t, 64> isMatch;
        std::uint16_t repeats = RangeDecoder::evenChance;
        std::uint16_t repeatsLast = RangeDecoder::evenChance;
        std::uint16_t isOneByte = RangeDecoder::evenChance;
        std::uint16_t repeatsSecond = RangeDecoder::evenChance;
        std::uint16_t repeatsThird = RangeDecoder::evenChance;
    };

    explicit LzhamStatistics(lzham::CodeStyle style)
        : literals(128, AdaptiveCode(256, style)), matches(2 + 39 * 8, style),
          repeatLengths(2, AdaptiveCode(257, style)), longLengths(2, AdaptiveCode(250, style)),
          lowDistanceBits(16, style) {
        for (Chances& state : chances) {
            state.isMatch.fill(RangeDecoder::evenChance);
        }
    }

    void restartAdapting() {
        for (std::vector<AdaptiveCode>* codes : {&literals, &repeatLengths, &longLengths}) {
            std::ranges::for_each(*codes, &AdaptiveCode::restartAdapting);
        }
        matches.restartAdapting();
        lowDistanceBits.restartAdapting();
    }

    /// 64 contexts after a literal, and then 64 after a match.
    std::vector<AdaptiveCode> literals;
    AdaptiveCode matches;
    /// After a literal, and after a match.
    std::vector<AdaptiveCode> repeatLengths;
    std::vector<AdaptiveCode> longLengths;
    AdaptiveCode lowDistanceBits;
    std::array<Chances, lzhamStateCount> chances;
};

/// One compressed block. It is a local value, so that its fields can stay in registers.
class LzhamBlock {
public:
    LzhamBlock(BitReader start, LzhamStatistics& statistics, std::span<std::uint8_t> output, std::size_t done)
        : bits(start), written(done), range_(bits), statistics_(statistics), output_(output) {}

    void decode() {
        while (true) {
            bits.refill();
            LzhamStatistics::Chances& chances = statistics_.chances[state_];
            if (!range_.decide(bits, chances.isMatch[last_ >> 2])) {
                addLiteral();
                continue;
            }
            const std::size_t length =
                range_.decide(bits, chances.repeats) ? readRepeat(chances) : readNewMatch();
            if (length > 0) {
                copyMatch(length);
            } else if (hasEnded_ || bits.isPastEnd()) {
                return;
            }
        }
    }

    BitReader bits;
    std::size_t written;

private:
    unsigned afterMatch() const { return state_ >= firstMatchState ? 1 : 0; }

    void addLiteral() {
        constexpr std::array<std::uint8_t, lzhamStateCount> nextStates{0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 4, 5};
        if (written == output_.size()) {
            fail("it holds more than {} bytes", output_.size());
        }
        unsigned context = last_ >> 5 | beforeLast_ >> 5 << 3;
        unsigned expected = 0;
        if (state_ >= firstMatchState) {
            // It is coded against the byte that would have continued the match.
            const std::size_t from = written - distances_[0];
            expected = output_[from];
            context = 64 | expected >> 5 | (from > 0 ? output_[from - 1] : 0U) >> 5 << 3;
        }
        beforeLast_ = last_;
        last_ = statistics_.literals[context].decode(bits) ^ expected;
        output_[written++] = last_;
        state_ = nextStates[state_];
    }

    /// The length 258 stands for that or more.
    std::size_t extended(std::size_t length) {
        constexpr std::array<unsigned, 4> widths{8, 10, 12, 16};
        if (length < 258) {
            return length;
        }
        std::size_t step = 0;
        for (; step < 3 && bits.take(1) != 0; ++step) {
            length += 1U << widths[step];
        }
        return length + bits.take(widths[step]);
    }

    std::size_t readRepeat(LzhamStatistics::Chances& chances) {
        const bool isLast = range_.decide(bits, chances.repeatsLast);
        const bool isOneByte = isLast && range_.decide(bits, chances.isOneByte);
        const std::size_t length =
            isOneByte ? 1 : extended(2 + statistics_.repeatLengths[afterMatch()].decode(bits));
        if (!isLast) {
            const auto [first, second, third, fourth] = distances_;
            distances_ = range_.decide(bits, chances.repeatsSecond) ? std::array{second, first, third, fourth}
                         : range_.decide(bits, chances.repeatsThird)
                             ? std::array{third, first, second, fourth}
                             : std::array{fourth, first, second, third};
        }
        state_ = afterMatch() != 0 ? 11 : isOneByte ? 9 : 8;
        return length;
    }

    /// 0 for the two symbols that are not matches: the block's end, and a reset.
    std::size_t readNewMatch() {
        const unsigned symbol = statistics_.matches.decode(bits);
        if (symbol < 2) {
            hasEnded_ = symbol == 0;
            distances_.fill(1);
            state_ = 0;
            return 0;
        }
        std::size_t length = 2 + (symbol - 2) % 8;
        if (length == 9) {
            length = extended(length + statistics_.longLengths[afterMatch()].decode(bits));
        }
        const unsigned slot = 1 + (symbol - 2) / 8;
        const unsigned width = slot < 4 ? 0 : slot / 2 - 1;
        std::uint32_t distance = slot < 4 ? slot : (2 + slot % 2) << width;
        bits.refill();
        if (width < 3) {
            distance += bits.take(width);
        } else {
            distance += bits.take(std::max(width, 4U) - 4) << 4;
            distance += statistics_.lowDistanceBits.decode(bits);
        }
        distances_ = {distance, distances_[0], distances_[1], distances_[2]};
        state_ = afterMatch() != 0 ? 10 : 7;
        return length;
    }

    void copyMatch(std::size_t length) {
        const std::size_t distance = distances_[0];
        if (distance > written || length > output_.size() - written) {
            fail("a match reaches outside its {} bytes", output_.size());
        }
        std::uint8_t* to = output_.data() + written;
        const std::uint8_t* from = to - distance;
        written += length;
        if (distance >= 8 && output_.size() - written >= 8) {
            for (std::size_t done = 0; done < length; done += 8) {
                std::memcpy(to + done, from + done, 8);
            }
        } else {
            for (std::size_t done = 0; done < length; ++done) {
                to[done] = from[done];
            }
        }
        beforeLast_ = length > 1 ? to[length - 2] : last_;
        last_ = to[length - 1];
    }

    RangeDecoder range_;
    LzhamStatistics& statistics_;
    std::span<std::uint8_t> output_;
    /// Of the last four matches, the latest first.
    std::array<std::uint32_t, 4> distances_{1, 1, 1, 1};
    unsigned state_ = 0;
    unsigned last_ = 0;
    unsigned beforeLast_ = 0;
    bool hasEnded_ = false;
};

/// Returns how many bytes it has.
std::size_t copyStoredBlock(BitReader& bits, ByteView stream, std::span<std::uint8_t> room) {
    const std::uint32_t header = bits.take(32);
    const std::size_t size = (header >> 8) + 1;
    bits.alignToByte();
    const std::size_t start = bits.offset();
    if (((header ^ header >> 8 ^ header >> 16 ^ header >> 24) & 0xFF) != 0 || size > room.size() ||
        start + size > stream.size()) {
        fail("a stored block has a wrong size");
    }
    std::copy_n(stream.begin() + start, size, room.begin());
    bits.seek(start + size);
    return size;
}

} // namespace

void decodeLzham(ByteView stream, std::span<std::uint8_t> output) {
    enum BlockType { Sync, Compressed, Stored, End };
    // Each reset costs as much as decoding many kilobytes, and takes only a few bytes of the stream.
    constexpr int resetLimit = 1024;
    BitReader bits(stream);
    const lzham::CodeStyle style{.adaptsSeldom = bits.take(1) != 0, .isPolar = bits.take(1) != 0};
    LzhamStatistics statistics(style);
    int resets = 0;
    const auto flush = [&](unsigned how) {
        if (how != 0 && ++resets > resetLimit) {
            fail("it resets its codes more than {} times", resetLimit);
        }
        if (how == 1) {
            statistics.restartAdapting();
        } else if (how == 2) {
            statistics = LzhamStatistics(style);
        }
    };
    std::size_t written = 0;
    for (unsigned type = 0; !bits.isPastEnd() && (type = bits.take(2)) != End;) {
        if (type == Stored) {
            written += copyStoredBlock(bits, stream, output.subspan(written));
        } else if (type == Compressed) {
            LzhamBlock block(bits, statistics, output, written);
            flush(block.bits.take(2));
            block.decode();
            bits = block.bits;
            written = block.written;
            bits.alignToByte();
        } else {
            flush(bits.take(2));
            bits.alignToByte();
            if (bits.take(32) != 0xFFFF) {
                fail("a block is of no known type");
            }
        }
    }
    bits.alignToByte();
    const std::uint32_t stored = bits.take(32);
    if (bits.isPastEnd() || written != output.size()) {
        fail("it ends after {} of {} bytes", written, output.size());
    }
    if (adler32_z(1, output.data(), output.size()) != stored) {
        fail("its Adler-32 does not match");
    }
}

} // namespace trestle::titanfall
