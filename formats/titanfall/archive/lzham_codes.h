#pragma once

#include "core/io/bytes.h"

// The entropy coding of LZHAM: one stream of bits feeds a range coder and adaptive prefix codes.
namespace trestle::titanfall::lzham {

/// Most significant bit first. Past the end it gives zeros.
class BitReader {
public:
    explicit BitReader(ByteView bytes) : bytes_(bytes) {}

    /// At least 56 bits can then be taken.
    void refill() {
        if (next_ + 8 <= bytes_.size()) [[likely]] {
            window_ |= bigEndianWord(bytes_.data() + next_) >> count_;
            next_ += (63 - count_) >> 3;
            count_ |= 56;
            return;
        }
        for (; count_ < 56; count_ += 8, ++next_) {
            window_ |= std::uint64_t{next_ < bytes_.size() ? bytes_[next_] : 0U} << (56 - count_);
        }
    }

    std::uint32_t peek16() const { return window_ >> 48; }

    void skip(unsigned count) {
        window_ <<= count;
        count_ -= count;
    }

    /// Up to 32.
    std::uint32_t take(unsigned count) {
        if (count_ < count) {
            refill();
        }
        const auto bits = static_cast<std::uint32_t>(window_ >> 1 >> (63 - count));
        skip(count);
        return bits;
    }

    void alignToByte() { skip(count_ % 8); }
    /// Of the next whole byte.
    std::size_t offset() const { return next_ - count_ / 8; }
    bool isPastEnd() const { return offset() > bytes_.size(); }

    void seek(std::size_t offset) {
        next_ = offset;
        window_ = count_ = 0;
    }

private:
    /// Compilers make one load of this.
    static std::uint64_t bigEndianWord(const std::uint8_t* at) {
        const auto byte = [at](int index) { return std::uint64_t{at[index]} << (56 - 8 * index); };
        return byte(0) | byte(1) | byte(2) | byte(3) | byte(4) | byte(5) | byte(6) | byte(7);
    }

    ByteView bytes_;
    std::size_t next_ = 0;
    std::uint64_t window_ = 0;
    unsigned count_ = 0;
};

/// Decodes yes-or-no decisions, each by an adaptive chance of "no" out of 2048.
class RangeDecoder {
public:
    static constexpr std::uint16_t evenChance = 1024;

    explicit RangeDecoder(BitReader& bits) : code_(bits.take(32)) {}

    bool decide(BitReader& bits, std::uint16_t& chance) {
        // No decision narrows the range by more than a byte.
        if (range_ < 1U << 24) {
            code_ = code_ << 8 | bits.take(8);
            range_ <<= 8;
        }
        const std::uint32_t bound = (range_ >> 11) * chance;
        if (code_ < bound) {
            range_ = bound;
            chance += (2048 - chance) >> 5;
            return false;
        }
        code_ -= bound;
        range_ -= bound;
        chance -= chance >> 5;
        return true;
    }

private:
    std::uint32_t code_;
    std::uint32_t range_ = UINT32_MAX;
};

/// The first two bits of a stream.
struct CodeStyle {
    bool adaptsSeldom = false;
    /// Lengths come from counts that are rounded to powers of two, in place of Huffman's method.
    bool isPolar = false;
};

/// A canonical prefix code that is made again from its symbols' counts, at growing intervals.
class AdaptiveCode {
public:
    static constexpr std::size_t mostSymbols = 320;
    static constexpr unsigned longest = 16;

    AdaptiveCode(std::size_t symbols, CodeStyle style);

    /// The reader must have 16 bits ready.
    unsigned decode(BitReader& bits) {
        const std::uint32_t ahead = bits.peek16();
        unsigned length = shortestByByte_[ahead >> 8];
        while (ahead >= ends_[length]) {
            ++length;
        }
        bits.skip(length);
        const unsigned symbol = byCode_[firstPlaces_[length] + static_cast<int>(ahead >> (longest - length))];
        ++counts_[symbol];
        if (--untilRebuild_ == 0) [[unlikely]] {
            adapt();
        }
        return symbol;
    }

    /// Halves the counts, and goes back to short intervals. The code itself stays for now.
    void restartAdapting();

private:
    void adapt();
    void halveCounts();
    void rebuild();

    std::uint32_t untilRebuild_ = 8;
    /// By length: where its codes end, as 16 bits from the left; and the place in byCode_ of its code 0.
    std::array<std::uint32_t, longest + 1> ends_{};
    std::array<std::int32_t, longest + 1> firstPlaces_{};
    std::array<std::uint8_t, 256> shortestByByte_{};
    std::array<std::uint16_t, mostSymbols> byCode_{};
    std::array<std::uint16_t, mostSymbols> counts_{};
    std::uint32_t symbols_;
    std::uint32_t total_;
    std::uint32_t interval_ = 8;
    CodeStyle style_;
};

} // namespace trestle::titanfall::lzham
