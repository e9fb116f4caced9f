#include "formats/ratchet/codec/sequel_contents.h"

#include "core/sources/iso9660.h"
#include "formats/ratchet/codec/level_file.h"

#include <map>
#include <set>

namespace trestle::ratchet {
namespace {

constexpr std::int64_t sequelContentsSector = 1001;
constexpr std::int64_t sequelContentsLimit = 2 << 20;
constexpr std::int64_t rangesInEntry = 3;
constexpr std::int64_t sequelEntryLimit = 100;

class SequelTable {
public:
    explicit SequelTable(ByteView bytes)
        : area_(bytes, "table of contents", sequelContentsSector * sectorSize) {}

    /// Behind the global headers, each of which opens with its size. Deadlocked has what looks like one entry
    /// among them, so failing that, two entries in a row are looked for before one.
    std::optional<std::int64_t> findStart() const {
        std::int64_t offset = 0;
        while (!namesHeaders(offset, rangesInEntry) && wordAt(offset) >= 8 && wordAt(offset) <= UINT16_MAX &&
               wordAt(offset) % 4 == 0) {
            offset += wordAt(offset);
        }
        for (std::int64_t range = 0; range < rangesInEntry; ++range) {
            if (offset > 0 && namesHeaders(offset + 8 * range, 1)) {
                return offset;
            }
        }
        const std::optional<std::int64_t> first = search(0, area_.size(), rangesInEntry);
        // The table ends before the headers. Behind them lie levels, whose data a save changes.
        return first ? search(*first, headerOffset(*first), 2 * rangesInEntry).value_or(*first) : first;
    }

    DiscContents read(std::int64_t start) const {
        DiscContents contents{.fixedBytes = {sequelContentsSector * sectorSize, start}};
        // The copies of the headers follow the table.
        std::int64_t end = std::min(area_.size() - 7, start + 8 * rangesInEntry * sequelEntryLimit);
        std::set<std::int64_t> fileStarts;
        for (std::int64_t field = start; field < end; field += 8) {
            if (!namesHeaders(field, 1)) {
                continue;
            }
            fileStarts.insert(wordAt(headerOffset(field) + 4));
            end = headerOffset(field) > start ? std::min(end, headerOffset(field)) : end;
            const std::optional<Game> game = gameOfLevelHeader(wordAt(headerOffset(field)));
            try {
                if (game && contents.withHeaderAt(wordAt(field)) == nullptr) {
                    contents.levels.push_back(
                        levelAt(field, static_cast<int>((field - start) / (8 * rangesInEntry)), *game));
                }
            } catch (const Error& error) {
                contents.damage.push_back(error);
            }
        }
        for (DiscLevel& level : contents.levels) {
            // A size that is too large must not make the next file a part of this level.
            Range& place = level.extents.front();
            const auto next =
                fileStarts.lower_bound(place.start + sectorsOfLevelFile({level.headerCopy, "level header"}));
            place.size = next != fileStarts.end() ? std::min(place.size, *next - place.start) : place.size;
        }
        return contents;
    }

private:
    /// 0 outside.
    std::int32_t wordAt(std::int64_t offset) const {
        return offset >= 0 && offset + 4 <= area_.size() ? loadUnchecked<std::int32_t>(&area_.bytes()[offset])
                                                         : 0;
    }

    std::int64_t headerOffset(std::int64_t field) const {
        return (wordAt(field) - sequelContentsSector) * sectorSize;
    }

    bool namesHeaders(std::int64_t field, std::int64_t ranges) const {
        for (; ranges > 0; --ranges, field += 8) {
            const std::int32_t size = headerOffset(field) > 0 ? wordAt(headerOffset(field)) : 0;
            if (gameOfLevelHeader(size).value_or(Game::Rac1) == Game::Rac1 && !isAudioOrSceneHeader(size)) {
                return false;
            }
        }
        return true;
    }

    std::optional<std::int64_t> search(std::int64_t from, std::int64_t end, std::int64_t ranges) const {
        for (std::int64_t field = from; field < end; field += 4) {
            if (headerOffset(field) > field && namesHeaders(field, ranges)) {
                return field;
            }
        }
        return std::nullopt;
    }

    DiscLevel levelAt(std::int64_t field, int slot, Game game) const {
        const ByteReader header =
            area_.rest(headerOffset(field), fmt::format("level header of slot {}", slot));
        // The table's size is the smaller one only after a save that was cut short.
        const Range place{header.read<std::int32_t>(4, "the file's sector"),
                          std::max<std::int64_t>(wordAt(field + 4), sectorsOfLevelFile(header))};
        if (place.start <= sequelContentsSector || place.size * sectorSize > levelFileLimit(game)) {
            header.failAt(4, fmt::format("a level cannot be {} sectors at sector {}; the limit is {} bytes",
                                         place.size, place.start, levelFileLimit(game)));
        }
        const ByteView copy = header.view(0, wordAt(headerOffset(field)), "the header");
        return {.slot = slot,
                .number = levelNumberOf(header),
                .headerSector = wordAt(field),
                .extents = {place},
                .game = game,
                .sizeField = sequelContentsSector * sectorSize + field + 4,
                .headerCopy = {copy.begin(), copy.end()}};
    }

    ByteReader area_;
};

/// Only Going Commando lists its levels in the file system too.
std::optional<iso9660::Record> recordOfLevel(const File& disc, const DiscLevel& level) {
    for (const iso9660::Record& folder : iso9660::readRootRecords(disc)) {
        if (folder.name != "G") {
            continue;
        }
        for (const iso9660::Record& file : iso9660::readFolderRecords(disc, folder)) {
            if (file.name == fmt::format("LEVEL{}.WAD", level.number)) {
                return file;
            }
        }
    }
    return std::nullopt;
}

/// Makes the changes, given by offset, in one write where they lie near enough, so that a kill leaves all of
/// them or none. The bytes between them are written back as they are.
void writeTogether(File& disc, std::map<std::int64_t, Bytes> changes) {
    constexpr std::int64_t spanLimit = 4 << 20;
    std::erase_if(changes, [&](const auto& change) { return disc.holds(change.first, change.second); });
    for (auto first = changes.begin(); first != changes.end();) {
        const auto end = changes.lower_bound(first->first + spanLimit);
        const std::int64_t start = first->first;
        std::int64_t length = 0;
        for (auto change = first; change != end; ++change) {
            length = std::max(length, change->first + std::ssize(change->second) - start);
        }
        Bytes span = disc.read(start, length, "table of contents");
        for (; first != end; ++first) {
            storeBytes(span, first->first - start, first->second);
        }
        disc.write(start, span);
        disc.flush();
    }
}

/// The table's header for the file that is at `place` now.
Bytes headerCopyFor(const File& disc, const DiscLevel& level, const Range& place) {
    const auto headerSize =
        loadUnchecked<std::uint32_t>(disc.read(level.headerSector * sectorSize, 4, "level header").data());
    Bytes copy = disc.read(level.headerSector * sectorSize, headerSize, "level header");
    const Bytes own = disc.read(place.start * sectorSize, headerSize, "level header");
    // A file that is written back unedited may have an outdated header.
    const bool unedited = own == level.ownHeader && place.size == level.extents.front().size;
    store<std::int32_t>(copy, 4, static_cast<std::int32_t>(place.start));
    for (const std::int64_t field : rangeFieldsOf({copy, "level header"})) {
        storeBytes(copy, field, ByteView(unedited ? level.headerCopy : own).subspan(field, 8));
    }
    return copy;
}

} // namespace

bool isAudioOrSceneHeader(std::int32_t headerSize) {
    constexpr std::array sizes{0x164, 0x22B8, 0x1018, 0x1818, 0x2A0, 0x137C, 0x26F0};
    return std::ranges::count(sizes, headerSize) != 0;
}

std::optional<DiscContents> findSequelContents(const File& disc) {
    constexpr std::uint64_t start = sequelContentsSector * sectorSize;
    if (disc.size() <= start) {
        return std::nullopt;
    }
    const Bytes bytes = disc.read(start, std::min<std::uint64_t>(disc.size() - start, sequelContentsLimit),
                                  "table of contents");
    const SequelTable table(bytes);
    const std::optional<std::int64_t> offset = table.findStart();
    if (!offset) {
        return std::nullopt;
    }
    DiscContents contents = table.read(*offset);
    for (DiscLevel& level : contents.levels) {
        if (const std::uint64_t file = level.extents.front().start * sectorSize;
            file + level.headerCopy.size() <= disc.size()) {
            level.ownHeader = disc.read(file, level.headerCopy.size(), "level header");
        }
    }
    return contents;
}

void writeSequelPlace(File& disc, const DiscLevel& level, const Range& place) {
    std::map<std::int64_t, Bytes> changes{
        {level.headerSector * sectorSize, headerCopyFor(disc, level, place)}};
    append<std::int32_t>(changes[level.sizeField], static_cast<std::int32_t>(place.size));
    if (const std::optional<iso9660::Record> record = recordOfLevel(disc, level)) {
        const std::uint64_t length =
            sectorsFor(record->length) == place.size ? record->length : place.size * sectorSize;
        changes[record->offset + iso9660::placeOffset] = iso9660::writePlace(place.start, length);
    }
    writeTogether(disc, std::move(changes));
}

std::string staleRecordOfSequelPlace(const File& disc, const DiscLevel& level) {
    const Range& place = level.extents.front();
    if (const auto stated = loadUnchecked<std::int32_t>(disc.read(level.sizeField, 4, "level table").data());
        stated != place.size) {
        return fmt::format("The disc's level table gives the level's size as {} sectors, but it has {}",
                           stated, place.size);
    }
    const std::optional<iso9660::Record> record = recordOfLevel(disc, level);
    if (record && (static_cast<std::int64_t>(record->sector) != place.start ||
                   sectorsFor(record->length) < sectorsOfLevelFile({level.headerCopy, "level header"}))) {
        return fmt::format(
            "The disc lists G/{} as {} sectors at sector {}, but the level has {} at sector {}", record->name,
            sectorsFor(record->length), record->sector, place.size, place.start);
    }
    return {};
}

std::vector<std::int64_t> sectorsOfSequelPlace(const File& disc, const DiscLevel& level) {
    std::vector<std::int64_t> sectors{level.headerSector, level.sizeField / sectorSize};
    if (const std::optional<iso9660::Record> record = recordOfLevel(disc, level)) {
        sectors.push_back(record->offset / sectorSize);
    }
    return sectors;
}

} // namespace trestle::ratchet
