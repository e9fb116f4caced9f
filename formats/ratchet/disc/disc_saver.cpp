#include "formats/ratchet/disc/disc_saver.h"

#include "core/io/backup.h"
#include "core/io/save_steps.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/disc/level_backup.h"
#include "formats/ratchet/disc/level_writer.h"

namespace trestle::ratchet {
namespace {

/// The level's own sectors if the parts fit them, one by one or end to end.
std::optional<Extents> extentsInside(const Extents& home, const LevelParts& parts) {
    const Extents packed = packedExtents(parts, spanOf(home).start, home);
    if (std::ranges::equal(packed, home, std::less_equal(), &Range::size, &Range::size)) {
        return home;
    }
    const bool gapless = spanOf(home).size == home[0].size + home[1].size + home[2].size + home[3].size;
    return gapless && spanOf(packed).size <= spanOf(home).size ? std::optional(packed) : std::nullopt;
}

/// Where a level goes that was opened at `home.extents`: back there, or behind all else on the disc.
Extents chooseExtents(const File& disc, const DiscLevel& home, const LevelParts& parts,
                      std::uint64_t originalLength) {
    const Range span = spanOf(home.extents);
    const auto discEnd = static_cast<std::int64_t>(disc.size() / sectorSize);
    bool homeIsFree = span.end() <= discEnd && !overlapsItself(home.extents);
    std::int64_t freeStart = std::max(sectorsFor(originalLength), std::min(span.start, discEnd));
    for (const DiscLevel& other : readDiscContents(disc).levels) {
        if (other.headerSector != home.headerSector && spanOf(other.extents).end() <= discEnd) {
            homeIsFree = homeIsFree && !overlap(home.extents, other.extents);
            freeStart = std::max(freeStart, spanOf(other.extents).end());
        }
    }
    const std::optional<Extents> inside = extentsInside(home.extents, parts);
    // Sectors that are shared can still be used by a level that needs none of them changed.
    if (inside && (homeIsFree || holdsLevelParts(disc, *inside, parts))) {
        return *inside;
    }
    return packedExtents(parts, freeStart, home.extents);
}

DiscLevel findAgain(const File& disc, const DiscLevel& opened) {
    const DiscContents contents = readDiscContents(disc);
    const DiscLevel* present = contents.withHeaderAt(opened.headerSector);
    if (present == nullptr || present->number != opened.number) {
        throw Error("the image was changed by another program, and no longer has this level; extract it to "
                    "keep your edits")
            .inFile(disc.path());
    }
    return *present;
}

/// Before the image is trimmed, which would otherwise cut the level off.
void requireFoundAt(const File& disc, const DiscLevel& level, const Extents& target) {
    const DiscContents contents = readDiscContents(disc);
    const DiscLevel* found = contents.withHeaderAt(level.headerSector);
    if (found == nullptr || spanOf(found->extents).start != spanOf(target).start) {
        throw Error("table of contents", std::nullopt,
                    "is damaged, and does not point to the level that was written")
            .inFile(disc.path());
    }
}

void moveAndTrim(File& disc, const DiscBackup& side, const DiscLevel& level, const LevelParts& parts,
                 const Extents& present, const Extents& target) {
    try {
        moveLevel(disc, level, parts, present, target);
        if (!staleRecordOf(disc, findAgain(disc, level)).empty()) {
            writeLevelExtents(disc, level, target);
        }
    } catch (const Error&) {
        // After a full disk, what was appended in vain should not stay to fill it.
        trimImage(disc, side);
        throw;
    }
    requireFoundAt(disc, level, target);
    trimImage(disc, side);
}

std::vector<std::string> warningsOfPlace(const Extents& target, std::uint64_t originalLength) {
    if (spanOf(target).end() > dvdSectors && sectorsFor(originalLength) <= dvdSectors) {
        return {"The image has grown past what a single-layer DVD holds."};
    }
    return {};
}

} // namespace

DiscSaver::DiscSaver(const Path& image, const DiscLevel& level, LevelParts opened)
    : image_(resolved(image)), level_(level), opened_(std::move(opened)) {}

std::vector<std::string> DiscSaver::saveInPlace(const LevelParts& parts) {
    const std::lock_guard guard(mutex_);
    const SaveLock lock(image_);
    File disc(image_, File::Mode::Update);
    const DiscLevel present = findAgain(disc, level_);
    if (!isOurs(disc, present)) {
        fail("this level was changed in the image by another program after it was opened; save to another "
             "file");
    }
    DiscBackup side = backupForLevel(disc, present);
    const Extents target = chooseExtents(disc, level_, parts, side.originalLength);
    const LevelParts padded = paddedTo(parts, target);
    if (side.levels.empty() && present.extents == target && holdsLevelParts(disc, target, padded) &&
        staleRecordOf(disc, present).empty()) {
        return {};
    }
    const bool isFirstSave = side.levels.empty();
    backUpLevel(side, disc, present, padded, target);
    written_.push_back(padded);
    try {
        moveAndTrim(disc, side, level_, padded, present.extents, target);
        written_ = {padded};
        settleDiscBackup(side, disc);
    } catch (const Error& error) {
        if (holdsLevelParts(disc, findAgain(disc, level_).extents, padded)) {
            throw unfinishedSave(
                image_, "the level is saved, but the image could not be cleaned up; save it again", error);
        }
        if (isFirstSave) {
            dropUnusedDiscBackup(side, disc);
        }
        throw;
    }
    return warningsOfPlace(target, side.originalLength);
}

std::vector<std::string> DiscSaver::saveCopy(const LevelParts& parts, const Path& target, Entries entries,
                                             Progress& progress) {
    const std::lock_guard guard(mutex_);
    requireNoBackupFile(target);
    const SaveLock lock(resolved(target));
    const File source(image_);
    const DiscLevel present = findAgain(source, level_);
    const DiscBackup side = backupForLevel(source, present);
    const Extents extents =
        chooseExtents(source, isOurs(source, present) ? level_ : present, parts, side.originalLength);
    StagedFile copy(target);
    copy.copyFrom(source, progress);
    putLevel(copy.file(), level_, paddedTo(parts, extents), extents);
    requireFoundAt(copy.file(), level_, extents);
    trimImage(copy.file(), side);
    if (entries == Entries::AllToThisLevel) {
        pointAllEntriesAt(copy.file(), present.slot);
    }
    progress.report(1);
    copy.commit();
    return warningsOfPlace(extents, side.originalLength);
}

bool DiscSaver::isOurs(const File& disc, const DiscLevel& present) const {
    const auto isOnDisc = [&](const LevelParts& parts) {
        return holdsLevelParts(disc, present.extents, parts);
    };
    return std::ranges::any_of(written_, isOnDisc) ||
           (present.extents == level_.extents && isOnDisc(opened_));
}

} // namespace trestle::ratchet
