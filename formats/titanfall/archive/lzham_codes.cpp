#include "formats/titanfall/archive/lzham_codes.h"

#include <numeric>

namespace trestle::titanfall::lzham {
namespace {

template <typename Item>
using BySymbol = std::array<Item, AdaptiveCode::mostSymbols>;
/// How many codes have each length. Counts that total under 2^15 give none longer than 21 bits.
using LengthTally = std::array<std::uint32_t, 32>;

/// The rarest first, and otherwise in their own order.
void sortByCount(std::span<const std::uint16_t> counts, BySymbol<std::uint16_t>& sorted) {
    // Few symbols are commoner than the last bucket, and those are sorted afterwards.
    constexpr std::uint16_t lastBucket = 127;
    std::array<std::uint16_t, lastBucket + 1> places{};
    for (const std::uint16_t count : counts) {
        ++places[std::min(count, lastBucket)];
    }
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::uint16_t{0});
    const std::size_t common = places[lastBucket];
    for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
        sorted[places[std::min(counts[symbol], lastBucket)]++] = symbol;
    }
    std::sort(sorted.begin() + common, sorted.begin() + counts.size(), [&](unsigned one, unsigned other) {
        return (counts[one] << 16 | one) < (counts[other] << 16 | other);
    });
}

/// Huffman's method with two queues. Of a leaf and a pair of one weight, the leaf is taken first.
LengthTally huffmanLengths(std::span<const std::uint16_t> counts, const BySymbol<std::uint16_t>& sorted) {
    const std::size_t pairCount = counts.size() - 1;
    std::array<std::uint32_t, AdaptiveCode::mostSymbols + 2> leaves;
    for (std::size_t place = 0; place < counts.size(); ++place) {
        leaves[place] = counts[sorted[place]];
    }
    leaves[counts.size()] = UINT32_MAX;
    BySymbol<std::uint32_t> pairs;
    // How many pairs had been joined into others when each was made.
    BySymbol<std::uint16_t> usedBefore;
    for (std::size_t made = 0, leaf = 0, used = 0; made < pairCount; ++made) {
        usedBefore[made] = used;
        pairs[made] = UINT32_MAX;
        std::uint32_t weight = 0;
        for (int half = 0; half < 2; ++half) {
            const bool takesPair = pairs[used] < leaves[leaf];
            weight += std::min(pairs[used], leaves[leaf]);
            used += takesPair ? 1 : 0;
            leaf += takesPair ? 0 : 1;
        }
        pairs[made] = weight;
    }
    // The pairs of one depth are adjacent, and their children are the pairs that they used.
    LengthTally tally{};
    for (std::size_t length = 1, first = pairCount - 1, count = 1; count > 0; ++length) {
        const std::size_t below = first - usedBefore[first];
        tally[length] = 2 * count - below;
        first -= below;
        count = below;
    }
    return tally;
}

/// Rounds each count down to a power of two, and doubles them, the commonest first, until they fill the tree.
void polarLengths(std::span<const std::uint16_t> counts, const BySymbol<std::uint16_t>& sorted,
                  BySymbol<std::uint8_t>& lengths, LengthTally& tally) {
    const std::uint32_t whole = std::bit_ceil(std::accumulate(counts.begin(), counts.end(), 0U));
    BySymbol<std::uint32_t> shares;
    std::uint32_t room = whole;
    for (std::size_t place = 0; place < counts.size(); ++place) {
        room -= shares[place] = std::bit_floor(counts[sorted[place]]);
    }
    for (std::size_t growing = counts.size(); room > 0 && growing > 0;) {
        for (std::size_t place = growing; place-- > 0 && room > 0;) {
            if (shares[place] <= room) {
                room -= shares[place];
                shares[place] *= 2;
            } else {
                growing = place;
            }
        }
    }
    for (std::size_t place = 0; place < counts.size(); ++place) {
        lengths[sorted[place]] = std::countr_zero(whole) - std::countr_zero(shares[place]);
        ++tally[lengths[sorted[place]]];
    }
}

/// Cuts the codes that are too long, and pays for each by lengthening the longest that can grow.
void limitLengths(std::span<std::uint8_t> lengths, LengthTally& tally) {
    constexpr unsigned longest = AdaptiveCode::longest;
    tally[longest] = std::accumulate(tally.begin() + longest, tally.end(), 0U);
    std::uint32_t claimed = 0;
    for (unsigned length = 1; length <= longest; ++length) {
        claimed += tally[length] << (longest - length);
    }
    for (; claimed > 1U << longest; --claimed) {
        unsigned grown = longest - 1;
        while (tally[grown] == 0) {
            --grown;
        }
        --tally[longest];
        --tally[grown];
        tally[grown + 1] += 2;
    }
    std::vector<std::uint16_t> order(lengths.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::uint16_t symbol) { return lengths[symbol]; });
    for (unsigned length = 1, place = 0; length <= longest; ++length) {
        for (std::uint32_t left = tally[length]; left > 0; --left) {
            lengths[order[place++]] = length;
        }
    }
}

} // namespace

AdaptiveCode::AdaptiveCode(std::size_t symbols, CodeStyle style)
    : symbols_(symbols), total_(symbols), style_(style) {
    expect(symbols >= 2 && symbols <= mostSymbols, "the alphabet fits");
    std::fill_n(counts_.begin(), symbols, 1);
    rebuild();
}

void AdaptiveCode::restartAdapting() {
    halveCounts();
    untilRebuild_ = interval_ = 8;
}

void AdaptiveCode::adapt() {
    for (total_ += interval_; total_ >= 1U << 15;) {
        halveCounts();
    }
    rebuild();
    untilRebuild_ = interval_ = style_.adaptsSeldom
                                    ? std::min(2 * interval_, 32 * (std::max(symbols_, 64U) + 6))
                                    : std::min(5 * interval_ / 4, 12 * (std::max(symbols_, 24U) + 6));
}

void AdaptiveCode::halveCounts() {
    total_ = 0;
    for (std::uint16_t& count : std::span(counts_).first(symbols_)) {
        total_ += count = (count + 1) / 2;
    }
}

void AdaptiveCode::rebuild() {
    const std::span<const std::uint16_t> counts = std::span(counts_).first(symbols_);
    BySymbol<std::uint16_t> sorted;
    sortByCount(counts, sorted);
    BySymbol<std::uint8_t> lengths;
    LengthTally tally{};
    if (style_.isPolar) {
        polarLengths(counts, sorted, lengths, tally);
    } else {
        tally = huffmanLengths(counts, sorted);
        for (std::size_t length = 1, place = symbols_; place > 0; ++length) {
            for (std::uint32_t left = tally[length]; left > 0; --left) {
                lengths[sorted[--place]] = length;
            }
        }
        if (lengths[sorted[0]] > longest) {
            limitLengths(std::span(lengths).first(symbols_), tally);
        }
    }
    std::array<std::uint16_t, longest + 1> places{};
    for (unsigned length = 1, place = 0, filled = 0; length <= longest; ++length) {
        const std::uint32_t start = ends_[length - 1];
        ends_[length] = start + (tally[length] << (longest - length));
        firstPlaces_[length] = static_cast<int>(place) - static_cast<int>(start >> (longest - length));
        places[length] = place;
        place += tally[length];
        const unsigned reached = std::min((ends_[length] + 255) >> 8, 256U);
        std::fill(shortestByByte_.begin() + filled, shortestByByte_.begin() + reached, length);
        filled = reached;
    }
    // decode() relies on it.
    if (ends_[longest] != 1U << longest) {
        fail("its prefix code is incomplete");
    }
    for (std::size_t symbol = 0; symbol < symbols_; ++symbol) {
        byCode_[places[lengths[symbol]]++] = symbol;
    }
}

} // namespace trestle::titanfall::lzham
