#pragma once

#include "formats/titanfall/codec/tricoll.h"

#include <functional>
#include <tuple>

// A bevel names a triangle whose plane trims another's collision. A list of them is either up to 14
// triangles of the same header, or a chain of segments that ends with one for that header.
namespace trestle::titanfall {

struct Bevel {
    std::uint32_t header = 0;
    std::uint32_t triangle = 0;

    bool operator==(const Bevel&) const = default;
    auto operator<=>(const Bevel& other) const {
        return std::tie(header, triangle) <=> std::tie(other.header, other.triangle);
    }
};

using BevelList = std::vector<Bevel>;

/// The bevel lists of one header, read in place.
class BevelReader {
public:
    /// No valid list comes near this many values, and shared endless ones would take minutes to follow.
    static constexpr std::size_t longestChain = 4096;

    struct Segment {
        std::uint32_t header = 0;
        /// The place of its first triangle among the values.
        std::size_t first = 0;
        std::size_t count = 0;
    };

    /// `number` is the header's own.
    BevelReader(const TriColl& header, std::uint32_t number, int width)
        : header_(header), number_(number), width_(width),
          size_(header.bevelWords.empty() ? 0 : header.record.bevelValueCount) {}

    std::size_t size() const { return size_; }

    std::uint32_t value(std::size_t place) const {
        const ByteView bytes = header_.bevelWords.view();
        const std::size_t bit = place * width_;
        const std::size_t byte = std::min(bit / 8, bytes.size() - 4);
        return loadUnchecked<std::uint32_t>(&bytes[byte]) >> (bit - 8 * byte) & ((1U << width_) - 1);
    }

    /// All of them, which is much faster than one at a time.
    std::vector<std::uint16_t> values() const;

    /// Calls `visit(segment)` along a triangle's list. False if the list leaves the header's values.
    template <typename Visit>
    bool forSegments(std::size_t triangle, Visit&& visit) const {
        const std::uint32_t count = header_.word(triangle).bevelCount();
        if (count == 0 || header_.bevelStarts.empty()) {
            return count == 0;
        }
        std::size_t place = loadUnchecked<std::uint16_t>(header_.bevelStarts.data() + 2 * triangle);
        const std::size_t end = std::min(size_, place + longestChain);
        for (Segment segment{number_, place, count};; place = segment.first + segment.count) {
            if (count == TriangleWord::chain) {
                if (place + 2 > end) {
                    return false;
                }
                const std::uint32_t head = value(place) | value(place + 1) << width_;
                segment = {head >> 7, place + 2, head & 127};
            }
            if (segment.first + segment.count > end) {
                return false;
            }
            visit(segment);
            if (segment.header == number_) {
                return true;
            }
        }
    }

    /// Calls `visit(bevel)` along a triangle's list, and returns as forSegments() does.
    template <typename Visit>
    bool forBevels(std::size_t triangle, Visit&& visit) const {
        return forSegments(triangle, [&](const Segment& segment) {
            for (std::size_t place = segment.first; place < segment.first + segment.count; ++place) {
                visit(Bevel{segment.header, value(place)});
            }
        });
    }

    /// As much of the list as can be read.
    BevelList list(std::size_t triangle) const;

private:
    const TriColl& header_;
    std::uint32_t number_;
    int width_;
    std::size_t size_;
};

/// Gives each triangle of header `number` its list. Throws an Error that names a limit that they pass.
void writeBevels(TriColl& header, std::uint32_t number, int width, std::vector<BevelList> lists);

/// Writes the same lists at another width, and with other numbers for the headers that chains name. Each
/// value keeps its place. `number` is the header's own old number.
void recodeBevels(TriColl& header, std::uint32_t number, int oldWidth, int newWidth,
                  const std::function<std::uint32_t(std::uint32_t)>& renumber);

/// Throws an Error if a header cannot have that many.
void requireBevelValuesFit(std::size_t values);

} // namespace trestle::titanfall
