#include "formats/ratchet/disc/way_back.h"

#include "core/base/text.h"
#include "core/io/backup.h"
#include "core/io/save_steps.h"
#include "formats/ratchet/codec/iso9660.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/disc/level_move.h"

namespace trestle::ratchet {
namespace {

Bytes readSector(const File& disc, std::int64_t sector) {
    return disc.read(sector * sectorSize, sectorSize, "sector");
}

std::uint32_t identityOf(const File& disc) {
    constexpr std::int64_t behindSize = volumeSizeOffset + 8;
    Bytes bytes = disc.read(behindSize, roundUp(behindSize, sectorSize) - behindSize, "volume descriptor");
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

SideFile::Settled presentState(const SideFile& side, const File& disc) {
    Bytes sums;
    for (const auto& [sector, original] : side.sectors) {
        append<std::uint32_t>(sums, checksum(readSector(disc, sector)));
    }
    return {disc.size(), checksum(sums)};
}

[[noreturn]] void failAsStale(const File& disc) {
    fail("the image was replaced or changed by another program after Trestle saved it, so {} no longer "
         "matches it",
         toText(sideFilePath(disc.path()).filename()));
}

SideFile loadSideFile(const File& disc) {
    const Path path = sideFilePath(disc.path());
    SideFile side = namingFile(path, [&] { return readSideFile(readFile(path, maxSideFileBytes)); });
    if (disc.size() < side.originalLength || side.identity != identityOf(disc) ||
        (side.settled && side.settled != presentState(side, disc))) {
        failAsStale(disc);
    }
    return side;
}

/// The image's sectors, with the kept ones laid over them.
LevelParts originalParts(const SideFile& side, const File& disc, const SideFile::Level& level) {
    LevelParts parts;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (const Range& range = level.extents[part]; range.size > 0) {
            Bytes bytes = disc.read(range.start * sectorSize, range.size * sectorSize, partNames[part]);
            for (auto kept = side.sectors.lower_bound(range.start);
                 kept != side.sectors.end() && kept->first < range.end(); ++kept) {
                storeBytes(bytes, (kept->first - range.start) * sectorSize, kept->second);
            }
            parts[part] = share(std::move(bytes));
        }
    }
    if (checksumOfParts(parts) != level.checksum) {
        failAsStale(disc);
    }
    return parts;
}

void storeSideFile(const SideFile& side, const File& disc) {
    StagedFile staged(sideFilePath(disc.path()));
    copyPermissions(disc.path(), staged.file().path());
    staged.append(writeSideFile(side));
    staged.commit();
}

/// The volume shrinks before the file does, so that it never claims more than there is.
void setImageLength(File& disc, const SideFile& side, std::uint64_t length) {
    const auto descriptor = side.sectors.find(volumeDescriptorSector);
    if (length > side.originalLength) {
        writeVolumeSectors(disc, sectorsFor(length));
    } else if (descriptor != side.sectors.end()) {
        disc.write(volumeSizeOffset, ByteView(descriptor->second).subspan(volumeSizeOffset % sectorSize, 8));
    }
    disc.flush();
    disc.resize(length);
    disc.flush();
}

void putOriginalBack(File& disc, const SideFile& side, const DiscContents& contents) {
    for (const auto& [headerSector, level] : side.levels) {
        const DiscLevel& present = *contents.withHeaderAt(headerSector);
        moveLevel(disc, present, originalParts(side, disc, level), present.extents, level.extents);
    }
    for (const auto& [sector, content] : side.sectors) {
        if (!disc.holds(sector * sectorSize, content)) {
            disc.write(sector * sectorSize, content);
        }
    }
    setImageLength(disc, side, side.originalLength);
}

} // namespace

Path sideFilePath(const Path& image) {
    return withSuffix(resolved(image), ".trestle-original");
}

SideFile sideFileFor(const File& disc, const DiscLevel& level) {
    try {
        SideFile side = loadSideFile(disc);
        if (const auto kept = side.levels.find(level.headerSector); kept != side.levels.end()) {
            originalParts(side, disc, kept->second);
        }
        return side;
    } catch (const Error&) {
        return {.originalLength = disc.size(),
                .identity = identityOf(disc),
                .sectors = {{volumeDescriptorSector, readSector(disc, volumeDescriptorSector)}}};
    }
}

void keepReplacedSectors(SideFile& side, const File& disc, const DiscLevel& level, const LevelParts& parts,
                         const Extents& target) {
    if (side.levels.empty()) {
        setBackupAside(sideFilePath(disc.path()));
    }
    if (!side.levels.contains(level.headerSector)) {
        side.levels[level.headerSector] = {level.extents,
                                           checksumOfParts(readLevelParts(disc, level.extents))};
    }
    std::vector<Range> replaced;
    for (const std::int64_t sector : sectorsThatPointAt(disc, level)) {
        replaced.push_back({sector, 1});
    }
    for (std::size_t part = 0; part < parts.size(); ++part) {
        std::ranges::copy(differingSectors(disc, target[part].start, parts[part].view),
                          std::back_inserter(replaced));
    }
    const auto originalSectors = static_cast<std::int64_t>(side.originalLength / sectorSize);
    for (const Range& run : replaced) {
        for (std::int64_t sector = run.start; sector < std::min(run.end(), originalSectors); ++sector) {
            side.sectors.try_emplace(sector, readSector(disc, sector));
        }
    }
    side.settled.reset();
    storeSideFile(side, disc);
}

void settleSideFile(SideFile& side, const File& disc) {
    side.settled = presentState(side, disc);
    storeSideFile(side, disc);
}

void trimImage(File& disc, const SideFile& side) {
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

OriginalFile originalDisc(const Path& image) {
    const File disc(image);
    const SideFile side = loadSideFile(disc);
    for (const auto& [headerSector, level] : side.levels) {
        originalParts(side, disc, level);
    }
    OriginalFile original{image, side.originalLength};
    for (const auto& [sector, content] : side.sectors) {
        original.pieces.push_back({static_cast<std::uint64_t>(sector * sectorSize), content});
    }
    return original;
}

std::optional<LevelParts> originalLevelParts(const File& disc, const DiscLevel& level) {
    const SideFile side = loadSideFile(disc);
    const auto kept = side.levels.find(level.headerSector);
    return kept != side.levels.end() ? std::optional(originalParts(side, disc, kept->second)) : std::nullopt;
}

void restoreDisc(const Path& image, const std::function<void(int, const LevelParts&)>& announce) {
    if (!fileExists(sideFilePath(image))) {
        fail("there is nothing to restore: {} is missing", toText(sideFilePath(image).filename()));
    }
    const SaveLock lock(resolved(image));
    File disc(image, File::Mode::Update);
    SideFile side = loadSideFile(disc);
    const DiscContents contents = readDiscContents(disc);
    for (const auto& [headerSector, level] : side.levels) {
        const DiscLevel* present = contents.withHeaderAt(headerSector);
        if (present == nullptr) {
            failAsStale(disc);
        }
        announce(present->number, originalParts(side, disc, level));
    }
    side.settled.reset();
    storeSideFile(side, disc);
    try {
        putOriginalBack(disc, side, contents);
        removeFile(sideFilePath(image));
    } catch (const Error& error) {
        throw unfinishedSave(
            image, "the restore was interrupted, but every level is intact; restore it again", error);
    }
}

} // namespace trestle::ratchet
