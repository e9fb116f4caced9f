#include "formats/titanfall/codec/bevels.h"

namespace trestle::titanfall {
namespace {

constexpr std::size_t longestSegment = 127;

void appendSegment(std::vector<std::uint16_t>& values, std::uint32_t header, std::span<const Bevel> bevels,
                   int width) {
    const std::uint32_t head = header << 7 | bevels.size();
    values.push_back(head & ((1U << width) - 1));
    values.push_back(head >> width);
    for (const Bevel& bevel : bevels) {
        values.push_back(bevel.triangle);
    }
}

/// Returns the bevel count for the triangle's word.
std::uint32_t appendList(std::vector<std::uint16_t>& values, BevelList& list, std::uint32_t own, int width) {
    std::ranges::sort(list, {}, [&](const Bevel& bevel) { return std::pair(bevel.header == own, bevel); });
    const std::size_t ownCount = std::ranges::count(list, own, &Bevel::header);
    if (ownCount == list.size() && ownCount < TriangleWord::chain) {
        std::ranges::transform(list, std::back_inserter(values), &Bevel::triangle);
        return ownCount;
    }
    if (ownCount > longestSegment) {
        fail("a triangle needs {} bevels in its own header; the limit is {}", ownCount, longestSegment);
    }
    const std::size_t start = values.size();
    for (std::span<const Bevel> rest(list.data(), list.size() - ownCount); !rest.empty();) {
        const std::size_t count = std::min<std::size_t>(
            std::ranges::count(rest, rest.front().header, &Bevel::header), longestSegment);
        appendSegment(values, rest.front().header, rest.first(count), width);
        rest = rest.subspan(count);
    }
    appendSegment(values, own, std::span(list).last(ownCount), width);
    if (values.size() - start > BevelReader::longestChain) {
        fail("a triangle's bevels take {} values; the limit is {}", values.size() - start,
             BevelReader::longestChain);
    }
    return TriangleWord::chain;
}

void requireNameable(const Bevel& bevel, int width) {
    if (bevel.triangle >> width != 0 || bevel.header >= mostHeaders(width)) {
        fail("a bevel would refer to triangle {} of header {}; the limits are {} triangles and {} headers",
             bevel.triangle, bevel.header, 1 << width, mostHeaders(width));
    }
}

void writeBevelValues(TriColl& header, int width, std::span<const std::uint16_t> values) {
    const std::size_t size = 4 * bevelWordCount(values.size(), width);
    // Four values at a time, each time with a store that may reach past the end.
    Bytes words(size + 8);
    std::uint64_t pending = 0;
    for (std::size_t place = 0; place < values.size(); place += 4) {
        const std::size_t bit = place * width;
        const auto at = [&](std::size_t step) -> std::uint64_t {
            return place + step < values.size() ? std::uint64_t{values[place + step]} << step * width : 0;
        };
        pending |= (at(0) | at(1) | at(2) | at(3)) << bit % 8;
        store<std::uint64_t>(words, bit / 8, pending);
        pending >>= (bit % 8 + 4 * width) / 8 * 8;
    }
    words.resize(size);
    header.record.bevelValueCount = values.size();
    header.bevelWords = SharedBytes(std::move(words));
}

/// Lists may share values. Tells whether any value is read in two ways, which no new value could satisfy.
bool readsAValueInTwoWays(const TriColl& header, const BevelReader& reader) {
    enum class Role : std::uint8_t { Unread, TriangleNumber, LowHead, HighHead };
    std::vector<Role> roles(reader.size());
    bool clash = false;
    const auto note = [&](std::size_t first, std::size_t count, Role role) {
        for (Role& known : std::span(roles).subspan(first, count)) {
            clash = clash || (known != Role::Unread && known != role);
            known = role;
        }
    };
    for (std::size_t triangle = 0; triangle < header.triangleCount(); ++triangle) {
        reader.forSegments(triangle, [&](const BevelReader::Segment& segment) {
            note(segment.first, segment.count, Role::TriangleNumber);
            if (header.word(triangle).bevelCount() == TriangleWord::chain) {
                note(segment.first - 2, 1, Role::LowHead);
                note(segment.first - 1, 1, Role::HighHead);
            }
        });
    }
    return clash;
}

std::vector<BevelList> renumberedLists(const BevelReader& reader, std::size_t triangles,
                                       const std::function<std::uint32_t(std::uint32_t)>& renumber) {
    std::vector<BevelList> lists(triangles);
    for (std::size_t triangle = 0, total = 0; triangle < triangles; ++triangle) {
        reader.forBevels(triangle, [&](const Bevel& bevel) {
            lists[triangle].push_back({renumber(bevel.header), bevel.triangle});
        });
        requireBevelValuesFit(total += lists[triangle].size());
    }
    return lists;
}

} // namespace

std::vector<std::uint16_t> BevelReader::values() const {
    std::vector<std::uint16_t> all(size_);
    const ByteView bytes = header_.bevelWords.view();
    const std::size_t width = width_;
    const std::uint64_t mask = (1U << width) - 1;
    std::size_t place = 0;
    // One load holds four values wherever in a byte they start.
    for (; place + 4 <= size_ && place * width / 8 + 8 <= bytes.size(); place += 4) {
        const std::uint64_t four =
            loadUnchecked<std::uint64_t>(&bytes[place * width / 8]) >> place * width % 8;
        all[place] = four & mask;
        all[place + 1] = four >> width & mask;
        all[place + 2] = four >> 2 * width & mask;
        all[place + 3] = four >> 3 * width & mask;
    }
    for (; place < size_; ++place) {
        all[place] = value(place);
    }
    return all;
}

BevelList BevelReader::list(std::size_t triangle) const {
    BevelList bevels;
    forBevels(triangle, [&](const Bevel& bevel) { bevels.push_back(bevel); });
    return bevels;
}

void writeBevels(TriColl& header, std::uint32_t number, int width, std::vector<BevelList> lists) {
    expect(lists.size() == header.triangleCount(), "each triangle has a list");
    std::vector<std::uint16_t> values;
    Bytes words(4 * lists.size());
    Bytes starts(2 * lists.size());
    for (std::size_t triangle = 0; triangle < lists.size(); ++triangle) {
        for (const Bevel& bevel : lists[triangle]) {
            requireNameable({std::max(bevel.header, number), bevel.triangle}, width);
        }
        store<std::uint16_t>(starts, 2 * triangle, lists[triangle].empty() ? 0 : values.size());
        const std::uint32_t count = appendList(values, lists[triangle], number, width);
        store<std::uint32_t>(words, 4 * triangle, header.word(triangle).withBevelCount(count).bits);
        requireBevelValuesFit(values.size());
    }
    header.triangles = SharedBytes(std::move(words));
    header.bevelStarts = SharedBytes(std::move(starts));
    writeBevelValues(header, width, values);
}

void recodeBevels(TriColl& header, std::uint32_t number, int oldWidth, int newWidth,
                  const std::function<std::uint32_t(std::uint32_t)>& renumber) {
    const BevelReader reader(header, number, oldWidth);
    std::vector<std::uint16_t> values = reader.values();
    bool changed = oldWidth != newWidth;
    bool mayShare = false;
    std::size_t lastEnd = 0;
    for (std::size_t triangle = 0; triangle < header.triangleCount(); ++triangle) {
        const bool chained = header.word(triangle).bevelCount() == TriangleWord::chain;
        reader.forSegments(triangle, [&](const BevelReader::Segment& segment) {
            mayShare = mayShare || segment.first - (chained ? 2 : 0) < lastEnd;
            lastEnd = segment.first + segment.count;
            if (chained) {
                // A head is one number across two values, so it has to be split again.
                const std::uint32_t head = renumber(segment.header) << 7 | segment.count;
                values[segment.first - 2] = head & ((1U << newWidth) - 1);
                values[segment.first - 1] = head >> newWidth;
                changed = changed || head >> 7 != segment.header;
            }
        });
    }
    if (changed && mayShare && readsAValueInTwoWays(header, reader)) {
        writeBevels(header, renumber(number), newWidth,
                    renumberedLists(reader, header.triangleCount(), renumber));
    } else if (changed && !values.empty()) {
        writeBevelValues(header, newWidth, values);
    }
}

void requireBevelValuesFit(std::size_t values) {
    if (values > UINT16_MAX) {
        fail("its bevels exceed the limit of 65,535 values per header");
    }
}

} // namespace trestle::titanfall
