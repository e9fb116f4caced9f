#include "core/sources/disc_backup.h"

#include "core/base/text.h"
#include "core/io/backup.h"
#include "core/io/save_steps.h"
#include "core/sources/iso9660.h"

namespace trestle {
namespace {

constexpr std::uint64_t maxDiscBackupBytes = 1 << 30;

Bytes readSector(const File& disc, std::int64_t sector) {
    return disc.read(sector * discSectorSize, discSectorSize, "sector");
}

DiscBackup::Settled presentState(const DiscBackup& side, const File& disc) {
    Bytes sums;
    for (const auto& [sector, original] : side.sectors) {
        append<std::uint32_t>(sums, checksum(readSector(disc, sector)));
    }
    return {disc.size(), checksum(sums)};
}

void storeDiscBackup(const DiscBackup& side, const File& disc) {
    StagedFile staged(discBackupPath(disc.path()));
    copyPermissions(disc.path(), staged.file().path());
    staged.append(writeDiscBackup(side));
    staged.commit();
}

void setVolumeLength(File& disc, const DiscBackup& side, std::uint64_t length) {
    const auto descriptor = side.sectors.find(iso9660::descriptorSector);
    if (length > side.originalLength) {
        iso9660::writeVolumeSectors(disc, discSectorsFor(length));
    } else if (descriptor != side.sectors.end()) {
        disc.write(iso9660::volumeSizeOffset,
                   ByteView(descriptor->second).subspan(iso9660::volumeSizeOffset % discSectorSize, 8));
    }
}

} // namespace

Path discBackupPath(const Path& image) {
    return withSuffix(resolved(image), ".trestle-original");
}

DiscBackup newDiscBackup(const File& disc, const DiscIdentity& identityOf) {
    DiscBackup side{.originalLength = disc.size(), .identity = identityOf(disc)};
    if (iso9660::isImage(disc)) {
        side.sectors[iso9660::descriptorSector] = readSector(disc, iso9660::descriptorSector);
    }
    return side;
}

DiscBackup loadDiscBackup(const File& disc, const DiscIdentity& identityOf) {
    const Path path = discBackupPath(disc.path());
    DiscBackup side = namingFile(path, [&] { return readDiscBackup(readFile(path, maxDiscBackupBytes)); });
    if (disc.size() < side.originalLength || side.identity != identityOf(disc) ||
        (side.settled && side.settled != presentState(side, disc))) {
        failAsStaleBackup(disc);
    }
    return side;
}

void requireDiscBackup(const Path& image) {
    if (!fileExists(discBackupPath(image))) {
        fail("there is nothing to restore: {} is missing", toText(discBackupPath(image).filename()));
    }
}

void failAsStaleBackup(const File& disc) {
    fail("the image was replaced or changed by another program after Trestle saved it, so {} no longer "
         "matches it",
         toText(discBackupPath(disc.path()).filename()));
}

void keepSectors(DiscBackup& side, const File& disc, std::int64_t key, const DiscBackup::Level& level,
                 const std::vector<SectorRun>& replaced) {
    if (side.levels.empty()) {
        setBackupAside(discBackupPath(disc.path()));
    }
    side.levels.try_emplace(key, level);
    const auto originalSectors = static_cast<std::int64_t>(side.originalLength / discSectorSize);
    for (const SectorRun& run : replaced) {
        for (std::int64_t sector = run.start; sector < std::min(run.end(), originalSectors); ++sector) {
            side.sectors.try_emplace(sector, readSector(disc, sector));
        }
    }
    side.settled.reset();
    storeDiscBackup(side, disc);
}

void settleDiscBackup(DiscBackup& side, const File& disc) {
    side.settled = presentState(side, disc);
    storeDiscBackup(side, disc);
}

void dropUnusedDiscBackup(const DiscBackup& side, const File& disc) noexcept {
    try {
        const auto isUnchanged = [&](const auto& sector) {
            return disc.holds(sector.first * discSectorSize, sector.second);
        };
        if (disc.size() == side.originalLength && std::ranges::all_of(side.sectors, isUnchanged)) {
            removeFile(discBackupPath(disc.path()));
        }
    } catch (const std::exception&) {
        // The backup is still valid, and the save's own error is the one to report.
        return;
    }
}

void setImageLength(File& disc, const DiscBackup& side, std::uint64_t length) {
    // The volume shrinks before the file does, so that it never claims more than there is.
    if (iso9660::isImage(disc)) {
        setVolumeLength(disc, side, length);
    }
    disc.flush();
    disc.resize(length);
    disc.flush();
}

Bytes readOriginalSectors(const DiscBackup& side, const File& disc, SectorRun run, std::string_view what) {
    Bytes bytes = disc.read(run.start * discSectorSize, run.size * discSectorSize, what);
    for (auto kept = side.sectors.lower_bound(run.start);
         kept != side.sectors.end() && kept->first < run.end(); ++kept) {
        std::ranges::copy(kept->second, bytes.begin() + (kept->first - run.start) * discSectorSize);
    }
    return bytes;
}

OriginalFile originalImage(const DiscBackup& side, const Path& image) {
    OriginalFile original{image, side.originalLength};
    for (const auto& [sector, content] : side.sectors) {
        original.pieces.push_back({static_cast<std::uint64_t>(sector * discSectorSize), content});
    }
    return original;
}

void restoreImage(File& disc, DiscBackup& side, const std::function<void()>& moveLevelsBack) {
    side.settled.reset();
    storeDiscBackup(side, disc);
    try {
        moveLevelsBack();
        for (const auto& [sector, content] : side.sectors) {
            if (!disc.holds(sector * discSectorSize, content)) {
                disc.write(sector * discSectorSize, content);
            }
        }
        setImageLength(disc, side, side.originalLength);
        removeFile(discBackupPath(disc.path()));
    } catch (const Error& error) {
        throw unfinishedSave(
            disc.path(), "the restore was interrupted, but every level is intact; restore it again", error);
    }
}

} // namespace trestle
