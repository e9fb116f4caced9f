#include "formats/ratchet/codec/disc_contents.h"

#include "core/sources/iso9660.h"
#include "formats/ratchet/codec/sequel_contents.h"

namespace trestle::ratchet {
namespace {

constexpr std::int64_t levelEntriesOffset = contentsSector * sectorSize + 0x28C8;
constexpr std::int64_t levelEntryCount = 19;
constexpr std::int32_t discHeaderSize = 0x2434;
constexpr std::int64_t discExtentsOffset = 0x08;

Bytes readLevelEntries(const File& disc) {
    return disc.read(levelEntriesOffset, 8 * levelEntryCount, "table of contents");
}

DiscLevel readDiscLevel(const File& disc, int slot, std::int64_t sector) {
    const std::string name = fmt::format("level header of slot {}", slot);
    const Bytes bytes = disc.read(sector * sectorSize, sectorSize, name);
    const ByteReader header(bytes, name, sector * sectorSize);
    if (const auto size = header.read<std::int32_t>(4, "header size"); size != discHeaderSize) {
        header.failAt(4, fmt::format("it gives its size as 0x{:X}, not 0x{:X}", size, discHeaderSize));
    }
    return {slot, header.read<std::int32_t>(0, "level number"), sector,
            readExtents(header, discExtentsOffset)};
}

} // namespace

const DiscLevel* DiscContents::withNumber(int number) const {
    const auto found = std::ranges::find(levels, number, &DiscLevel::number);
    return found != levels.end() ? &*found : nullptr;
}

const DiscLevel* DiscContents::withHeaderAt(std::int64_t sector) const {
    const auto found = std::ranges::find(levels, sector, &DiscLevel::headerSector);
    return found != levels.end() ? &*found : nullptr;
}

bool hasRac1Contents(const File& disc) {
    Bytes start;
    append<std::int32_t>(start, 1);
    append<std::int32_t>(start, contentsSize);
    return disc.holds(contentsSector * sectorSize, start);
}

DiscContents readDiscContents(const File& disc) {
    iso9660::requireWholeVolume(disc);
    if (!hasRac1Contents(disc)) {
        std::optional<DiscContents> found = findSequelContents(disc);
        if (!found) {
            throw Error("table of contents", std::nullopt, "the disc has none");
        }
        return std::move(*found);
    }
    const Bytes entries = readLevelEntries(disc);
    DiscContents contents{.fixedBytes = {contentsSector * sectorSize, contentsSize}};
    for (int slot = 0; slot < levelEntryCount; ++slot) {
        const std::int64_t sector = loadUnchecked<std::uint32_t>(&entries[8 * slot]);
        try {
            if (sector != 0 && contents.withHeaderAt(sector) == nullptr) {
                contents.levels.push_back(readDiscLevel(disc, slot, sector));
            }
        } catch (const Error& error) {
            contents.damage.push_back(error);
        }
    }
    return contents;
}

LevelParts readLevelParts(const File& disc, const Extents& extents) {
    LevelParts parts;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (const Range& range = extents[part]; range.size > 0) {
            parts[part] =
                share(disc.read(range.start * sectorSize, range.size * sectorSize, partNames[part]));
        }
    }
    return parts;
}

bool holdsLevelParts(const File& disc, const Extents& extents, const LevelParts& parts) {
    return std::ranges::equal(extents, parts, [&](const Range& range, const SharedBytes& part) {
        return range.size == sectorsFor(part.view.size()) &&
               (range.size == 0 || disc.holds(range.start * sectorSize, part.view));
    });
}

void writeLevelExtents(File& disc, const DiscLevel& level, const Extents& extents) {
    if (level.game == Game::Rac1) {
        disc.write(level.headerSector * sectorSize + discExtentsOffset, writeExtents(extents));
    } else {
        writeSequelPlace(disc, level, extents.front());
    }
}

std::string staleRecordOf(const File& disc, const DiscLevel& level) {
    return level.game == Game::Rac1 ? std::string() : staleRecordOfSequelPlace(disc, level);
}

std::vector<std::int64_t> sectorsThatPointAt(const File& disc, const DiscLevel& level) {
    return level.game == Game::Rac1 ? std::vector{level.headerSector} : sectorsOfSequelPlace(disc, level);
}

void pointAllEntriesAt(File& disc, int slot) {
    const Bytes old = readLevelEntries(disc);
    Bytes entries = old;
    for (std::size_t offset = 0; offset < entries.size(); offset += 8) {
        if (loadUnchecked<std::int32_t>(&old[offset]) != 0) {
            storeBytes(entries, offset, ByteView(old).subspan(8 * slot, 8));
        }
    }
    disc.write(levelEntriesOffset, entries);
}

} // namespace trestle::ratchet
