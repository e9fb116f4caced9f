#include "formats/ratchet/disc/level_backup.h"

#include "core/base/text.h"
#include "core/sources/iso9660.h"
#include "formats/ratchet/disc/level_writer.h"

namespace trestle::ratchet {
namespace {

std::uint32_t identityOf(const File& disc) {
    Bytes bytes = iso9660::readFixedDescriptor(disc);
    const Range fixed = readDiscContents(disc).fixedBytes;
    append(bytes, disc.read(fixed.start, fixed.size, "table of contents"));
    return checksum(bytes);
}

std::uint32_t checksumOfParts(const LevelParts& parts) {
    Bytes sums;
    for (const SharedBytes& part : parts) {
        append<std::uint32_t>(sums, checksum(part.view));
    }
    return checksum(sums);
}

DiscBackup loadSideFile(const File& disc) {
    DiscBackup side = loadDiscBackup(disc, identityOf);
    // Refuses a place that no level can have.
    namingFile(discBackupPath(disc.path()), [&] {
        for (const auto& [headerSector, level] : side.levels) {
            keptExtents(level);
        }
    });
    return side;
}

LevelParts originalParts(const DiscBackup& side, const File& disc, const DiscBackup::Level& level) {
    const Extents extents = keptExtents(level);
    LevelParts parts;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (const Range& range = extents[part]; range.size > 0) {
            parts[part] = share(readOriginalSectors(side, disc, {range.start, range.size}, partNames[part]));
        }
    }
    if (checksumOfParts(parts) != level.checksum) {
        failAsStaleBackup(disc);
    }
    return parts;
}

} // namespace

DiscBackup::Level keptLevel(const Extents& extents, std::uint32_t checksum) {
    DiscBackup::Level level{.checksum = checksum};
    storeBytes(level.place, 0, writeExtents(extents));
    return level;
}

Extents keptExtents(const DiscBackup::Level& level) {
    return readExtents(ByteReader(level.place, "a saved level's ranges"), 0);
}

DiscBackup backupForLevel(const File& disc, const DiscLevel& level) {
    try {
        DiscBackup side = loadSideFile(disc);
        if (const auto kept = side.levels.find(level.headerSector); kept != side.levels.end()) {
            originalParts(side, disc, kept->second);
        }
        return side;
    } catch (const Error&) {
        return newDiscBackup(disc, identityOf);
    }
}

void backUpLevel(DiscBackup& side, const File& disc, const DiscLevel& level, const LevelParts& parts,
                 const Extents& target) {
    std::vector<SectorRun> replaced;
    for (const std::int64_t sector : sectorsThatPointAt(disc, level)) {
        replaced.push_back({sector, 1});
    }
    for (std::size_t part = 0; part < parts.size(); ++part) {
        std::ranges::copy(changedSectors(disc, target[part].start, parts[part].view),
                          std::back_inserter(replaced));
    }
    const auto kept = side.levels.find(level.headerSector);
    keepSectors(side, disc, level.headerSector,
                kept != side.levels.end()
                    ? kept->second
                    : keptLevel(level.extents, checksumOfParts(readLevelParts(disc, level.extents))),
                replaced);
}

void trimImage(File& disc, const DiscBackup& side) {
    std::uint64_t length = side.originalLength;
    for (const DiscLevel& level : readDiscContents(disc).levels) {
        if (const std::uint64_t end = spanOf(level.extents).end() * sectorSize; end <= disc.size()) {
            length = std::max(length, end);
        }
    }
    setImageLength(disc, side, length);
}

bool canRestoreDisc(const Path& image) {
    try {
        loadSideFile(File(image));
        return true;
    } catch (const Error&) {
        return false;
    }
}

std::vector<int> levelsInBackup(const Path& image) {
    std::vector<int> numbers;
    if (canRestoreDisc(image)) {
        const File disc(image);
        const DiscBackup side = loadSideFile(disc);
        for (const DiscLevel& level : readDiscContents(disc).levels) {
            if (side.levels.contains(level.headerSector)) {
                numbers.push_back(level.number);
            }
        }
    }
    return numbers;
}

OriginalFile originalDisc(const Path& image) {
    const File disc(image);
    const DiscBackup side = loadSideFile(disc);
    for (const auto& [headerSector, level] : side.levels) {
        originalParts(side, disc, level);
    }
    return originalImage(side, image);
}

std::optional<LevelParts> originalLevelParts(const File& disc, const DiscLevel& level) {
    const DiscBackup side = loadSideFile(disc);
    const auto kept = side.levels.find(level.headerSector);
    return kept != side.levels.end() ? std::optional(originalParts(side, disc, kept->second)) : std::nullopt;
}

void restoreDisc(const Path& image, const std::function<void(int, const LevelParts&)>& announce) {
    requireDiscBackup(image);
    const SaveLock lock(resolved(image));
    File disc(image, File::Mode::Update);
    DiscBackup side = loadSideFile(disc);
    const DiscContents contents = readDiscContents(disc);
    for (const auto& [headerSector, level] : side.levels) {
        const DiscLevel* present = contents.withHeaderAt(headerSector);
        if (present == nullptr) {
            failAsStaleBackup(disc);
        }
        announce(present->number, originalParts(side, disc, level));
    }
    restoreImage(disc, side, [&] {
        for (const auto& [headerSector, level] : side.levels) {
            const DiscLevel& present = *contents.withHeaderAt(headerSector);
            moveLevel(disc, present, originalParts(side, disc, level), present.extents, keptExtents(level));
        }
    });
}

} // namespace trestle::ratchet
