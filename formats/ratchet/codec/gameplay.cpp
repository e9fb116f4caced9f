#include "formats/ratchet/codec/gameplay.h"

namespace trestle::ratchet {
namespace {

constexpr std::int64_t sectionAlignment = 0x40;

struct SectionLayout {
    const char* name;
    /// By game.
    std::array<std::int64_t, 3> fields;
};

/// In the order of Section.
constexpr std::array sectionLayouts{SectionLayout{"settings", {0x00, 0x00, 0x00}},
                                    SectionLayout{"lights", {0x04, 0x04, 0x00}},
                                    SectionLayout{"tie class list", {0x30, 0x30, 0x04}},
                                    SectionLayout{"ties", {0x34, 0x34, 0x08}},
                                    SectionLayout{"tie groups", {-1, 0x38, 0x0C}},
                                    SectionLayout{"tie colours", {-1, 0x94, 0x20}},
                                    SectionLayout{"shrub class list", {0x38, 0x3C, 0x10}},
                                    SectionLayout{"shrubs", {0x3C, 0x40, 0x14}},
                                    SectionLayout{"shrub groups", {-1, 0x44, 0x18}},
                                    SectionLayout{"mobys", {0x44, 0x4C, 0x30}},
                                    SectionLayout{"occlusion mappings", {0x8C, 0x90, 0x1C}},
                                    SectionLayout{"cameras", {0x08, 0x08, 0x04}},
                                    SectionLayout{"sounds", {0x0C, 0x0C, 0x08}},
                                    SectionLayout{"moby class list", {0x40, 0x48, 0x2C}},
                                    SectionLayout{"moby groups", {0x48, 0x50, 0x34}},
                                    SectionLayout{"shared data", {0x4C, 0x54, 0x38}},
                                    SectionLayout{"moby links", {0x50, 0x58, 0x3C}},
                                    SectionLayout{"relative pointers", {0x5C, 0x64, 0x48}},
                                    SectionLayout{"cuboids", {0x60, 0x68, 0x4C}},
                                    SectionLayout{"spheres", {0x64, 0x6C, 0x50}},
                                    SectionLayout{"cylinders", {0x68, 0x70, 0x54}},
                                    SectionLayout{"paths", {0x70, 0x78, 0x5C}},
                                    SectionLayout{"point lights", {0x7C, 0x80, 0x64}},
                                    SectionLayout{"point light grid", {0x78, -1, -1}},
                                    SectionLayout{"camera grid", {0x84, 0x88, 0x6C}},
                                    SectionLayout{"areas", {-1, 0x98, 0x74}},
                                    SectionLayout{"pvar table", {0x54, 0x5C, 0x40}},
                                    SectionLayout{"pvar data", {0x58, 0x60, 0x44}}};

std::int64_t headerSizeFor(Section section, Game game) {
    if (game == Game::Rac4) {
        return isApartFromArt(section) ? 0x80 : 0x24;
    }
    return game == Game::Rac1 ? gameplayHeaderSize : 39 * 4;
}

std::int64_t offsetAt(const ByteReader& header, std::int64_t field) {
    return header.read<std::int32_t>(field, "a section's offset");
}

Range sectionRange(const ByteReader& header, Section section, Game game) {
    const std::int64_t start =
        sectionField(section, game) < 0 ? 0 : offsetAt(header, sectionField(section, game));
    std::int64_t end = header.size();
    for (std::int64_t field = 0; field < headerSizeFor(section, game); field += 4) {
        if (const std::int64_t other = offsetAt(header, field); other > start) {
            end = std::min(end, other);
        }
    }
    return {start, end - start};
}

/// Two sections that are written apart cannot share their bytes. The ties keep them, and the scenery's
/// sections keep them from the objects'. The pvars' table and data may have none.
bool sharesItsBytes(const ByteReader& header, Section section, Game game) {
    const auto end =
        static_cast<std::size_t>(section < Section::Cameras ? Section::Cameras : Section::PvarTable);
    const bool mayShare = section == Section::Ties || section >= Section::PvarTable;
    for (std::size_t number = 0; !mayShare && number < end; ++number) {
        const auto other = static_cast<Section>(number);
        if (other != section && (game != Game::Rac4 || isApartFromArt(other) == isApartFromArt(section)) &&
            sectionRange(header, other, game) == sectionRange(header, section, game)) {
            return true;
        }
    }
    return false;
}

} // namespace

const char* sectionName(Section section) {
    return sectionLayouts[static_cast<std::size_t>(section)].name;
}

std::int64_t sectionField(Section section, Game game) {
    return sectionLayouts[static_cast<std::size_t>(section)].fields[static_cast<std::size_t>(game)];
}

std::optional<ByteReader> readSection(ByteView gameplay, Section section, Game game) {
    const ByteReader header(gameplay, "section offsets");
    const Range range = sectionRange(header, section, game);
    if (range.start == 0) {
        return std::nullopt;
    }
    if (range.start < headerSizeFor(section, game) || range.size < 0 ||
        sharesItsBytes(header, section, game)) {
        header.failAt(sectionField(section, game),
                      fmt::format("the {} cannot start at {}", sectionName(section), range.start));
    }
    return header.part(range.start, range.size, sectionName(section));
}

Bytes writeSection(ByteView gameplay, Section section, std::size_t oldSize, ByteView content, Game game) {
    const ByteReader header(gameplay, "section offsets");
    const Range old = sectionRange(header, section, game);
    if (old.start == 0) {
        Bytes bytes(gameplay.begin(), gameplay.end());
        padTo(bytes, sectionAlignment);
        store<std::int32_t>(bytes, sectionField(section, game), static_cast<std::int32_t>(bytes.size()));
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
    for (std::int64_t field = 0; field < headerSizeFor(section, game); field += 4) {
        if (const std::int64_t offset = offsetAt(header, field); offset > old.start) {
            store<std::int32_t>(bytes, field, static_cast<std::int32_t>(offset + shift));
        }
    }
    return bytes;
}

void replaceSection(Bytes& gameplay, Section section, std::size_t oldSize, ByteView content, Game game) {
    const std::optional<ByteReader> stored = readSection(gameplay, section, game);
    if (const ByteView old =
            stored ? stored->bytes().first(std::min<std::size_t>(oldSize, stored->size())) : ByteView();
        !stored || !sameBytes(old, content)) {
        gameplay = writeSection(gameplay, section, old.size(), content, game);
    }
}

ByteReader readList(const ByteReader& section, std::int64_t stride) {
    return section.table(listHeaderSize, section.read<std::int32_t>(0, "the count"), stride, "the list");
}

Bytes startList(std::size_t count, ByteView oldSection) {
    Bytes bytes(listHeaderSize);
    storeBytes(bytes, 0, oldSection.first(std::min(oldSection.size(), bytes.size())));
    store<std::int32_t>(bytes, 0, static_cast<std::int32_t>(count));
    return bytes;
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
