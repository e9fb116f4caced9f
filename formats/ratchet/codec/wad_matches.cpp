#include "formats/ratchet/codec/wad_matches.h"

namespace trestle::ratchet {
namespace {

/// Remembers the last place of each three and each four bytes. Three find the near repeats that records of
/// small numbers are full of; four find the long ones. Places are kept modulo 2^16, which spans the reach.
class MatchFinder {
public:
    explicit MatchFinder(const std::uint8_t* data) : data_(data) {}

    void remember(std::size_t position) {
        const auto word = loadUnchecked<std::uint32_t>(data_ + position);
        lastThree_[hashOfThree(word)] = lastFour_[hashOfFour(word)] = static_cast<std::uint16_t>(position);
    }

    /// Of length 0 if there is none. Eight bytes beyond `end` must be readable.
    WadMatch matchAt(std::size_t position, std::size_t end) {
        const std::uint8_t* here = data_ + position;
        const auto word = loadUnchecked<std::uint32_t>(here);
        // No entry is above the position, so neither distance leads out of the data.
        const auto toFour = static_cast<std::uint16_t>(position - lastFour_[hashOfFour(word)]);
        const auto toThree = static_cast<std::uint16_t>(position - lastThree_[hashOfThree(word)]);
        remember(position);
        std::uint16_t distance = toFour;
        if (loadUnchecked<std::uint32_t>(here - toFour) != word || toFour - 1U >= farMatchReach) {
            if ((loadUnchecked<std::uint32_t>(here - toThree) ^ word) << 8 != 0 ||
                toThree - 1U >= shortMatchReach) {
                return {};
            }
            distance = toThree;
        }
        const std::size_t longest =
            std::min(end - position, distance > matchReach ? farMatchLength : matchLength);
        return {static_cast<std::uint32_t>(position), commonLength(here, here - distance, longest), distance};
    }

private:
    static constexpr int threeBits = 12;
    static constexpr int fourBits = 15;
    static constexpr std::uint32_t goldenRatio = 2654435761U;

    static std::size_t hashOfThree(std::uint32_t word) {
        return (word << 8) * goldenRatio >> (32 - threeBits);
    }
    static std::size_t hashOfFour(std::uint32_t word) { return word * goldenRatio >> (32 - fourBits); }

    static std::uint16_t commonLength(const std::uint8_t* first, const std::uint8_t* second,
                                      std::size_t longest) {
        std::size_t length = 0;
        while (length < longest) {
            const auto difference =
                loadUnchecked<std::uint64_t>(first + length) ^ loadUnchecked<std::uint64_t>(second + length);
            if (difference != 0) {
                length += std::countr_zero(difference) / 8;
                break;
            }
            length += 8;
        }
        return static_cast<std::uint16_t>(std::min(length, longest));
    }

    const std::uint8_t* data_;
    std::vector<std::uint16_t> lastThree_ = std::vector<std::uint16_t>(1 << threeBits);
    std::vector<std::uint16_t> lastFour_ = std::vector<std::uint16_t>(1 << fourBits);
};

} // namespace

std::vector<WadMatch> findWadMatches(ByteView data, std::size_t begin, std::size_t end) {
    constexpr std::size_t readAhead = 8;
    constexpr std::size_t rememberedPerMatch = 4;
    end = std::min(end, data.size() - std::min(data.size(), readAhead));
    if (begin >= end) {
        return {};
    }
    MatchFinder finder(data.data());
    for (std::size_t position = begin - std::min(begin, matchReach); position < begin; ++position) {
        finder.remember(position);
    }
    std::vector<WadMatch> matches;
    matches.reserve((end - begin) / 6);
    for (std::size_t position = begin; position + 3 <= end;) {
        const WadMatch match = finder.matchAt(position, end);
        if (match.length == 0) {
            ++position;
            continue;
        }
        matches.push_back(match);
        const std::size_t next = position + match.length;
        for (position = std::max(position + 1, next - std::min(next, rememberedPerMatch)); position < next;
             ++position) {
            finder.remember(position);
        }
    }
    return matches;
}

} // namespace trestle::ratchet
