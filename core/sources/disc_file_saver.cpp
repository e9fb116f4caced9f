#include "core/sources/disc_file_saver.h"

#include "core/base/text.h"
#include "core/io/backup.h"
#include "core/io/safe_save.h"
#include "core/io/save_steps.h"

namespace trestle {
namespace {

Bytes joinedContent(const LevelFileState::Content& content) {
    Bytes bytes;
    for (const ByteView piece : content.value_or(std::vector<ByteView>())) {
        append(bytes, piece);
    }
    return bytes;
}

bool discHolds(const DiscSource& disc, std::size_t index, ByteView content) {
    const DiscExtent& extent = disc.files()[index].extent;
    return extent.length == content.size() && (content.empty() || disc.image().holds(extent.start, content));
}

/// Whether an earlier save was cut short while the file waited behind the image's end.
bool isLeftBehind(const DiscSource& disc, const DiscBackup& side) {
    return !side.levels.empty() && !side.settled && disc.image().size() > side.originalLength;
}

} // namespace

std::vector<std::string> DiscFileSaver::save(const std::vector<LevelFileState>& files, Purpose purpose) {
    const Path& target = files.front().path;
    const std::optional<PackedPath> packed = splitPackedPath(target);
    const std::string extension = extensionOf(target);
    const Path& own = files.front().nameInSource;
    if (!discHolding(target) && !isSameFile(target, image_) && extension != ".iso" && extension != ".gcm") {
        if (!own.empty() && extension != extensionOf(own)) {
            throw Error(
                fmt::format(
                    "end the name in .iso for a copy of the disc image, or in {} for the level's own files",
                    toText(own.extension())))
                .inFile(target);
        }
        return elsewhere_.save(files, purpose);
    }
    if (own.empty()) {
        throw Error("this level cannot be saved into a disc image; save it to a folder").inFile(target);
    }
    if (packed &&
        lowerCase(toPortableText(packed->name)) != lowerCase(toPortableText(own.lexically_normal()))) {
        throw Error(fmt::format("inside a disc image, this level can only be saved as {}", toText(own)))
            .inFile(target);
    }
    const std::lock_guard guard(mutex_);
    if (packed || isSameFile(target, image_)) {
        saveInPlace(resolved(packed ? packed->archive : target), files, purpose);
    } else {
        saveCopy(target, files);
    }
    return {};
}

std::vector<DiscFileChange> DiscFileSaver::changesTo(const DiscSource& disc,
                                                     const std::vector<LevelFileState>& files,
                                                     bool& changedByOthers) const {
    disc.requireNoOverlap();
    std::vector<DiscFileChange> changes;
    for (const LevelFileState& file : files) {
        DiscFileChange change{disc.indexOf(file.nameInSource), joinedContent(file.content)};
        if (discHolds(disc, change.index, change.content)) {
            continue;
        }
        const DiscExtent& extent = disc.files()[change.index].extent;
        const auto isWritten = [&](const auto& known) {
            return known.first == extent.length &&
                   known.second == checksum(disc.image().read(extent.start, extent.length, "a file"));
        };
        changedByOthers = changedByOthers || !(discHolds(disc, change.index, joinedContent(file.opened)) ||
                                               std::ranges::any_of(written_, isWritten));
        changes.push_back(std::move(change));
    }
    return changes;
}

void DiscFileSaver::saveInPlace(const Path& image, const std::vector<LevelFileState>& files,
                                Purpose purpose) {
    const SaveLock lock(image);
    File file(image, File::Mode::Update);
    const std::shared_ptr<const DiscSource> disc = openDisc(image);
    bool changedByOthers = false;
    std::vector<DiscFileChange> changes = changesTo(*disc, files, changedByOthers);
    if (changedByOthers && purpose != Purpose::Overwrite) {
        throw Error("another program has changed this level in the image since it was opened, so nothing was "
                    "written; open the level again, or save it under another name")
            .inFile(image)
            .because(Error::Reason::ChangedOnDisk);
    }
    DiscBackup side = changedByOthers
                          ? newDiscBackup(file, [&](const File& /*image*/) { return disc->identity(); })
                          : backupOfFiles(*disc);
    if (isLeftBehind(*disc, side)) {
        changes.clear();
        for (const LevelFileState& each : files) {
            changes.push_back({disc->indexOf(each.nameInSource), joinedContent(each.content)});
        }
    }
    if (changes.empty()) {
        return;
    }
    chooseTargets(*disc, side, changes);
    for (const DiscFileChange& change : changes) {
        written_.emplace(change.content.size(), checksum(change.content));
    }
    const bool isFirstSave = side.levels.empty();
    try {
        backUpFiles(*disc, side, changes);
        try {
            writeDiscFiles(file, *disc, changes);
        } catch (const Error&) {
            // After a full disk, what was appended in vain should not stay to fill it.
            trimToFiles(file, side);
            throw;
        }
        trimToFiles(file, side);
        settleDiscBackup(side, file);
    } catch (const Error& error) {
        if (discHolds(*openDisc(image), changes.front().index, changes.front().content)) {
            throw unfinishedSave(
                image, "the level is saved, but the image could not be cleaned up; save it again", error);
        }
        if (isFirstSave) {
            dropUnusedDiscBackup(side, file);
        }
        throw;
    }
}

void DiscFileSaver::saveCopy(const Path& target, const std::vector<LevelFileState>& files) {
    requireNoBackupFile(target);
    const SaveLock lock(resolved(target));
    const std::shared_ptr<const DiscSource> disc = openDisc(image_);
    bool changedByOthers = false;
    std::vector<DiscFileChange> changes = changesTo(*disc, files, changedByOthers);
    const DiscBackup side = backupOfFiles(*disc);
    chooseTargets(*disc, side, changes);
    StagedFile copy(target);
    copy.copyFrom(disc->image(), Progress::unwatched());
    if (!changes.empty()) {
        writeDiscFiles(copy.file(), *disc, changes);
        trimToFiles(copy.file(), side);
    }
    for (const DiscFileChange& change : changes) {
        written_.emplace(change.content.size(), checksum(change.content));
    }
    copy.commit();
}

} // namespace trestle
