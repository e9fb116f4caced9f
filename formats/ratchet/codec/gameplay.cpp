#include "formats/ratchet/codec/gameplay.h"

namespace trestle::ratchet {
namespace {

constexpr std::int64_t sectionAlignment = 0x40;

const char* sectionName(Section section) {
    switch (section) {
    case Section::Lights:
        return "lights";
    case Section::TieClassList:
        return "tie class list";
    case Section::Ties:
        return "ties";
    case Section::Shrubs:
        return "shrubs";
    case Section::Mobys:
        return "mobys";
    case Section::OcclusionMappings:
        return "occlusion mappings";
    }
    abortOnBrokenContract("the section is one of the header's");
}

std::int64_t offsetAt(const ByteReader& header, std::int64_t field) {
    return header.read<std::int32_t>(field, "a section's offset");
}

Range sectionRange(const ByteReader& header, Section section) {
    const std::int64_t start = offsetAt(header, static_cast<std::int64_t>(section));
    std::int64_t end = header.size();
    for (std::int64_t field = 0; field < gameplayHeaderSize; field += 4) {
        if (const std::int64_t other = offsetAt(header, field); other > start) {
            end = std::min(end, other);
        }
    }
    return {start, end - start};
}

} // namespace

std::optional<ByteReader> readSection(ByteView gameplay, Section section) {
    const ByteReader header(gameplay, "section offsets");
    const Range range = sectionRange(header, section);
    if (range.start == 0) {
        return std::nullopt;
    }
    // Two sections that are written apart cannot share their bytes.
    const bool shared = std::ranges::any_of(
        std::array{Section::TieClassList, Section::Ties, Section::OcclusionMappings}, [&](Section other) {
            return section != Section::Ties && other != section && sectionRange(header, other) == range;
        });
    if (range.start < gameplayHeaderSize || range.size < 0 || shared) {
        header.failAt(static_cast<std::int64_t>(section),
                      fmt::format("the {} cannot start at {}", sectionName(section), range.start));
    }
    return header.part(range.start, range.size, sectionName(section));
}

Bytes writeSection(ByteView gameplay, Section section, std::size_t oldSize, ByteView content) {
    const ByteReader header(gameplay, "section offsets");
    const Range old = sectionRange(header, section);
    if (old.start == 0) {
        Bytes bytes(gameplay.begin(), gameplay.end());
        padTo(bytes, sectionAlignment);
        store<std::int32_t>(bytes, static_cast<std::size_t>(section),
                            static_cast<std::int32_t>(bytes.size()));
        append(bytes, content);
        return bytes;
    }
    // What follows the known bytes is kept, but for zeros that the content may grow into.
    ByteView rest = gameplay.subspan(old.start + oldSize, old.size - oldSize);
    while (!rest.empty() && rest.back() == 0) {
        rest = rest.first(rest.size() - 1);
    }
    Bytes body(content.begin(), content.end());
    append(body, rest);
    const std::int64_t shift =
        content.size() < oldSize
            ? -static_cast<std::int64_t>(oldSize - content.size()) / sectionAlignment * sectionAlignment
            : static_cast<std::int64_t>(
                  roundUp(std::max<std::int64_t>(std::ssize(body) - old.size, 0), sectionAlignment));
    Bytes bytes = spliced(gameplay, old, body, old.size + shift);
    for (std::int64_t field = 0; field < gameplayHeaderSize; field += 4) {
        if (const std::int64_t offset = offsetAt(header, field); offset > old.start) {
            store<std::int32_t>(bytes, field, static_cast<std::int32_t>(offset + shift));
        }
    }
    return bytes;
}

ByteReader readList(const ByteReader& section, std::int64_t stride) {
    return section.table(listHeaderSize, section.read<std::int32_t>(0, "the count"), stride, "the list");
}

std::vector<std::int32_t> readClassList(const ByteReader& section) {
    const ByteReader table = section.table(4, section.read<std::int32_t>(0, "the count"), 4, "the list");
    std::vector<std::int32_t> numbers;
    for (std::int64_t offset = 0; offset < table.size(); offset += 4) {
        numbers.push_back(table.read<std::int32_t>(offset, "class number"));
    }
    return numbers;
}

Bytes writeClassList(const std::vector<std::int32_t>& numbers) {
    Bytes bytes;
    append<std::int32_t>(bytes, static_cast<std::int32_t>(numbers.size()));
    for (const std::int32_t number : numbers) {
        append<std::int32_t>(bytes, number);
    }
    return bytes;
}

} // namespace trestle::ratchet
