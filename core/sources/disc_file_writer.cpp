#include "core/sources/disc_file_writer.h"

#include "core/base/text.h"
#include "core/sources/gamecube_source.h"
#include "core/sources/iso9660.h"

#include <utility>

namespace trestle {
namespace {

SectorRun sectorsOf(const DiscExtent& extent) {
    const auto first = static_cast<std::int64_t>(extent.start / discSectorSize);
    return {first, discSectorsFor(extent.end()) - first};
}

DiscExtent keptExtent(const DiscBackup::Level& kept) {
    return {loadUnchecked<std::uint64_t>(kept.place.data()), loadUnchecked<std::uint64_t>(&kept.place[8])};
}

Bytes originalContent(const DiscBackup& side, const File& image, const DiscBackup::Level& kept) {
    const DiscExtent extent = keptExtent(kept);
    Bytes content = image.read(extent.start, extent.length, "a saved file");
    for (auto sector = side.sectors.lower_bound(sectorsOf(extent).start);
         sector != side.sectors.end() && sector->first < sectorsOf(extent).end(); ++sector) {
        const std::uint64_t start = sector->first * discSectorSize;
        const std::uint64_t from = std::max(start, extent.start);
        const std::uint64_t to = std::min(start + discSectorSize, extent.end());
        std::copy_n(&sector->second[from - start], to - from, content.data() + (from - extent.start));
    }
    if (checksum(content) != kept.checksum) {
        failAsStaleBackup(image);
    }
    return content;
}

DiscBackup loadBackupOfFiles(const DiscSource& disc) {
    DiscBackup side = loadDiscBackup(disc.image(), [&](const File& /*image*/) { return disc.identity(); });
    if (!side.levels.empty() && std::cmp_greater_equal(side.levels.rbegin()->first, disc.files().size())) {
        failAsStaleBackup(disc.image());
    }
    return side;
}

/// The whole sectors of a file's target. Files need not start or end with a sector, so the neighbours' bytes
/// are in them.
Bytes sectorsWith(const File& image, const DiscExtent& target, ByteView content) {
    const std::uint64_t start = sectorsOf(target).start * discSectorSize;
    Bytes bytes(sectorsOf(target).size * discSectorSize);
    for (const std::uint64_t edge : {start, start + bytes.size() - discSectorSize}) {
        if (!bytes.empty() && edge < image.size()) {
            const std::uint64_t length = std::min<std::uint64_t>(discSectorSize, image.size() - edge);
            image.readInto(edge, std::span(bytes).subspan(edge - start, length), "a file");
        }
    }
    std::ranges::copy(content, bytes.data() + (target.start - start));
    return bytes;
}

/// A backup holds whole sectors, so a last one that is incomplete may not be written to.
DiscExtent incompleteSector(const DiscBackup& side) {
    const std::uint64_t rest = side.originalLength % discSectorSize;
    return {side.originalLength - rest, rest > 0 ? std::uint64_t{discSectorSize} : 0};
}

bool isFree(const DiscExtent& wanted, const std::vector<DiscExtent>& used) {
    return std::ranges::none_of(used, [&](const DiscExtent& extent) { return extent.overlaps(wanted); });
}

DiscExtent firstGap(const DiscSource& disc, std::vector<DiscExtent> used, const DiscFileChange& change) {
    std::ranges::sort(used, {}, &DiscExtent::start);
    DiscExtent gap{0, change.content.size()};
    for (const DiscExtent& extent : used) {
        if (extent.overlaps(gap)) {
            gap.start = roundUp(extent.end(), disc.alignment());
        }
    }
    if (gap.end() > disc.capacity()) {
        throw Error(fmt::format("{} would have {} bytes, and no gap on the disc is that large; save it as "
                                "loose files, and rebuild the disc",
                                toText(disc.files()[change.index].name), gap.length))
            .inFile(disc.image().path());
    }
    return gap;
}

/// The contents first, and then all their entries in one write.
void putFiles(File& image, const DiscSource& disc, const std::vector<DiscFileChange>& changes,
              const std::vector<DiscExtent>& targets) {
    std::map<std::uint64_t, Bytes> entries;
    std::uint64_t end = 0;
    for (std::size_t number = 0; number < changes.size(); ++number) {
        const DiscExtent& target = targets[number];
        if (!image.holds(target.start, changes[number].content)) {
            writeChangedSectors(image, sectorsOf(target).start,
                                sectorsWith(image, target, changes[number].content));
        }
        entries[disc.files()[changes[number].index].entryOffset] = disc.entryFor(target);
        end = std::max(end, target.end());
    }
    image.flush();
    if (iso9660::isImage(image) && discSectorsFor(end) > iso9660::readVolumeSectors(image)) {
        iso9660::writeVolumeSectors(image, discSectorsFor(end));
    }
    const std::uint64_t start = entries.begin()->first;
    Bytes span =
        image.read(start, entries.rbegin()->first + entries.rbegin()->second.size() - start, "directory");
    for (const auto& [offset, entry] : entries) {
        std::ranges::copy(entry, span.data() + (offset - start));
    }
    image.write(start, span);
    image.flush();
}

} // namespace

DiscBackup backupOfFiles(const DiscSource& disc) {
    try {
        DiscBackup side = loadBackupOfFiles(disc);
        for (const auto& [index, kept] : side.levels) {
            originalContent(side, disc.image(), kept);
        }
        return side;
    } catch (const Error&) {
        return newDiscBackup(disc.image(), [&](const File& /*image*/) { return disc.identity(); });
    }
}

void chooseTargets(const DiscSource& disc, const DiscBackup& side, std::vector<DiscFileChange>& changes) {
    const std::vector<DiscExtent> reserved = disc.reservedExtents(side.originalLength);
    for (DiscFileChange& change : changes) {
        const DiscFile& file = disc.files()[change.index];
        if (!isFree({file.entryOffset, disc.entryFor({}).size()}, {incompleteSector(side)})) {
            throw Error("the image ends inside the sector that lists this level; it is truncated")
                .inFile(disc.image().path());
        }
        DiscExtent home = file.extent;
        std::vector<DiscExtent> used{incompleteSector(side)};
        for (std::size_t index = 0; index < disc.files().size(); ++index) {
            // A file's first place stays its own, so that it can be restored.
            const auto kept = side.levels.find(static_cast<std::int64_t>(index));
            if (kept != side.levels.end()) {
                (index == change.index ? home : used.emplace_back()) = keptExtent(kept->second);
            }
            if (index != change.index) {
                used.push_back(disc.files()[index].extent);
            }
        }
        std::ranges::transform(changes, std::back_inserter(used), &DiscFileChange::target);

        const DiscExtent atHome{home.start, change.content.size()};
        const std::uint64_t ownEnd =
            home.start % discSectorSize == 0 ? roundUp(home.end(), discSectorSize) : home.end();
        const DiscExtent beyond{ownEnd, atHome.end() - std::min(atHome.end(), ownEnd)};
        const bool fits = home.length > 0 && isFree(atHome, used) && isFree(beyond, reserved) &&
                          atHome.end() <= std::max(disc.capacity(), side.originalLength);
        used.insert(used.end(), reserved.begin(), reserved.end());
        used.push_back(home);
        change.target = fits ? atHome : firstGap(disc, std::move(used), change);
    }
}

void backUpFiles(const DiscSource& disc, DiscBackup& side, const std::vector<DiscFileChange>& changes) {
    const File& image = disc.image();
    for (const DiscFileChange& change : changes) {
        const DiscFile& file = disc.files()[change.index];
        std::vector<SectorRun> replaced = changedSectors(image, sectorsOf(change.target).start,
                                                         sectorsWith(image, change.target, change.content));
        replaced.push_back(sectorsOf({file.entryOffset, disc.entryFor({}).size()}));
        DiscBackup::Level kept{.checksum =
                                   checksum(image.read(file.extent.start, file.extent.length, "a file"))};
        store<std::uint64_t>(kept.place, 0, file.extent.start);
        store<std::uint64_t>(kept.place, 8, file.extent.length);
        keepSectors(side, image, static_cast<std::int64_t>(change.index), kept, replaced);
    }
}

void writeDiscFiles(File& image, const DiscSource& disc, const std::vector<DiscFileChange>& changes) {
    std::vector<DiscExtent> targets;
    std::uint64_t end = image.size();
    bool overwrites = false;
    for (const DiscFileChange& change : changes) {
        targets.push_back(change.target);
        end = std::max(end, change.target.end());
        overwrites = overwrites || change.target.overlaps(disc.files()[change.index].extent);
    }
    if (overwrites) {
        // The level waits behind the image's end while its own place is written.
        std::vector<DiscExtent> spare;
        for (const DiscFileChange& change : changes) {
            end = spare.emplace_back(DiscExtent{roundUp(end, disc.alignment()), change.content.size()}).end();
        }
        if (isGameCubeImage(image) && end > UINT32_MAX) {
            throw Error("is too large for a GameCube image").inFile(image.path());
        }
        putFiles(image, disc, changes, spare);
    }
    putFiles(image, disc, changes, targets);
}

void trimToFiles(File& image, const DiscBackup& side) {
    std::uint64_t length = side.originalLength;
    for (const std::shared_ptr<const DiscSource> disc = openDisc(image.path());
         const DiscFile& file : disc->files()) {
        if (file.extent.length > 0 && file.extent.end() > length && file.extent.end() <= image.size()) {
            length = roundUp(file.extent.end(), discSectorSize);
        }
    }
    setImageLength(image, side, length);
}

bool canRestoreDiscFiles(const Path& image) {
    try {
        return fileExists(discBackupPath(image)) && !loadBackupOfFiles(*openDisc(image)).levels.empty();
    } catch (const Error&) {
        return false;
    }
}

OriginalFile originalOfDiscFiles(const Path& image) {
    const std::shared_ptr<const DiscSource> disc = openDisc(image);
    const DiscBackup side = loadBackupOfFiles(*disc);
    for (const auto& [index, kept] : side.levels) {
        originalContent(side, disc->image(), kept);
    }
    return originalImage(side, image);
}

void restoreDiscFiles(const Path& image) {
    requireDiscBackup(image);
    const SaveLock lock(resolved(image));
    File file(image, File::Mode::Update);
    const std::shared_ptr<const DiscSource> disc = openDisc(image);
    DiscBackup side = loadBackupOfFiles(*disc);
    std::map<Path, std::vector<DiscFileChange>> byFolder;
    for (const auto& [index, kept] : side.levels) {
        byFolder[disc->files()[index].name.parent_path()].push_back(
            {static_cast<std::size_t>(index), originalContent(side, file, kept), keptExtent(kept)});
    }
    restoreImage(file, side, [&] {
        for (const auto& [folder, changes] : byFolder) {
            writeDiscFiles(file, *disc, changes);
        }
    });
}

} // namespace trestle
