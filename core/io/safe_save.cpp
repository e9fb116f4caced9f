#include "core/io/safe_save.h"

#include "core/base/text.h"
#include "core/io/backup.h"
#include "core/io/save_steps.h"

#include <list>

namespace trestle {
namespace {

Path saveJournalPath(const Path& mainFile) {
    return withSuffix(mainFile, ".trestle-save");
}

/// The files that a save could not replace or remove, because another program holds them.
struct HeldFiles {
    std::mutex mutex;
    /// Each with the staged file that it is to become; empty if it is to go.
    std::map<Path, Path> contents;
};

HeldFiles& heldFiles() {
    static HeldFiles files;
    return files;
}

/// Can be repeated: a staged file that is gone has been renamed already.
void carryOut(const Path& mainFile, const FileList& journal) {
    std::optional<Error> held;
    for (const auto& [name, present] : journal.files) {
        const Path path = mainFile.parent_path() / name;
        const Path staged = StagedFile::stagingPath(resolved(path));
        const std::lock_guard guard(heldFiles().mutex);
        heldFiles().contents.erase(resolved(path));
        try {
            if (!present) {
                removeFile(path);
            } else if (fileExists(staged)) {
                renameFile(staged, resolved(path));
            }
        } catch (const Error& error) {
            if (error.reason() != Error::Reason::HeldByOthers) {
                throw;
            }
            held = error;
            heldFiles().contents[resolved(path)] = present ? staged : Path();
        }
    }
    if (held) {
        throw Error(*held);
    }
    flushFolder(resolved(mainFile).parent_path());
    removeFile(saveJournalPath(mainFile));
}

/// Of the size and the start only, so that a large save does not wait for it.
std::uint32_t quickChecksumOf(const Path& path) {
    if (!fileExists(path)) {
        return 0;
    }
    const File file(path);
    Bytes start = file.read(0, std::min<std::uint64_t>(file.size(), 1 << 18), "start");
    append<std::uint64_t>(start, file.size());
    return checksum(start);
}

void abandon(const Path& mainFile, const FileList& journal) {
    for (const auto& [name, present] : journal.files) {
        const Path path = resolved(mainFile.parent_path() / name);
        removeFile(StagedFile::stagingPath(path));
        const std::lock_guard guard(heldFiles().mutex);
        heldFiles().contents.erase(path);
    }
    removeFile(saveJournalPath(mainFile));
}

} // namespace

void completeSaveLocked(const Path& mainFile) {
    if (!fileExists(saveJournalPath(mainFile))) {
        return;
    }
    const FileList journal = readFileList(saveJournalPath(mainFile));
    // The rest of the save does not belong with a level that another program has put there since.
    if (fileExists(mainFile) && !journal.checksums.empty() &&
        std::ranges::count(journal.checksums, quickChecksumOf(mainFile)) == 0) {
        abandon(mainFile, journal);
    } else {
        carryOut(mainFile, journal);
    }
}

StagedFile::StagedFile(const Path& target) : target_(resolved(target)) {
    if (const FileSort sort = sortOfFile(target_); sort == FileSort::Folder || sort == FileSort::Other) {
        throw Error("cannot write: it is a folder or a device, not a file").inFile(target);
    }
    if (!isWritable(target_)) {
        throw Error("cannot write: the file is read-only").inFile(target);
    }
    if (!fileExists(target_.parent_path())) {
        throw Error("cannot write: its folder does not exist").inFile(target);
    }
    file_.emplace(stagingPath(target_), File::Mode::Create);
    copyPermissions(target_, file_->path());
}

StagedFile::~StagedFile() {
    file_.reset();
    if (owned_) {
        tryToRemove(stagingPath(target_));
    }
}

void StagedFile::append(ByteView bytes) {
    const std::uint64_t offset = file_->size();
    try {
        file_->write(offset, bytes);
    } catch (const Error& error) {
        // The staged file's name would mean nothing to the user.
        throw Error(error.cause()).inFile(target_);
    }
    if (!file_->holds(offset, bytes)) {
        throw Error("data", offset, "does not read back as it was written").inFile(target_);
    }
}

void StagedFile::copyFrom(const File& source, Progress& progress) {
    const std::uint64_t length = source.size();
    Bytes block(1 << 20);
    for (std::uint64_t done = 0; done < length; done += block.size()) {
        progress.report(static_cast<double>(done) / static_cast<double>(length));
        block.resize(std::min<std::uint64_t>(block.size(), length - done));
        source.readInto(done, block, "data");
        append(block);
    }
}

void StagedFile::finish() {
    if (file_) {
        file_->flush();
        file_.reset();
    }
}

void StagedFile::commit() {
    finish();
    renameFile(stagingPath(target_), target_);
    release();
    flushFolder(target_.parent_path());
}

Path StagedFile::stagingPath(const Path& target) {
    return withSuffix(target, ".trestle-new");
}

void writeFile(const Path& path, ByteView bytes) {
    StagedFile staged(path);
    staged.append(bytes);
    staged.commit();
}

void saveFiles(const std::vector<FileChange>& changes, KeepOriginal keep) {
    expect(!changes.empty(), "a save writes its main file");
    const SaveLock lock(changes.front().path);
    completeSaveLocked(changes.front().path);
    saveFilesLocked(changes, keep);
}

void saveFilesLocked(const std::vector<FileChange>& changes, KeepOriginal keep, const BackupOptions& options,
                     const std::function<void()>& approve) {
    expect(!changes.empty() && !changes.front().remove, "a save writes its main file");
    const Path& mainFile = changes.front().path;
    std::list<StagedFile> staged;
    FileList journal;
    for (const FileChange& change : changes) {
        expect(change.path.parent_path() == mainFile.parent_path(), "the files of a save share a folder");
        journal.files.emplace(change.path.filename(), !change.remove);
        if (!change.remove) {
            StagedFile& file = staged.emplace_back(change.path);
            for (const ByteView piece : change.pieces) {
                file.append(piece);
            }
            file.finish();
        }
    }
    if (approve) {
        approve();
    }
    for (const FileChange& change : changes) {
        requireNotHeld(resolved(change.path));
    }
    std::optional<PendingBackup> backup;
    if (keep == KeepOriginal::Yes) {
        backup.emplace(mainFile, FileList{.files = journal.files, .absent = options.absent},
                       options.startNew);
    }
    if (changes.size() == 1) {
        staged.front().commit();
    } else {
        journal.checksums = {quickChecksumOf(mainFile),
                             quickChecksumOf(StagedFile::stagingPath(resolved(mainFile)))};
        writeFileList(saveJournalPath(mainFile), journal);
    }
    // The point of no return.
    if (backup) {
        backup->keep();
    }
    std::ranges::for_each(staged, &StagedFile::release);
    try {
        completeSaveLocked(mainFile);
    } catch (const Error& error) {
        throw unfinishedSave(
            mainFile,
            "the new files are written, and the save will be completed when the level is next opened", error);
    }
}

void completeInterruptedSave(const Path& mainFile) {
    for (const Path& path : {mainFile, resolved(mainFile)}) {
        if (fileExists(saveJournalPath(path))) {
            const SaveLock lock(path);
            try {
                completeSaveLocked(path);
            } catch (const Error& error) {
                // The level can be read without it: see savedContentOf().
                if (error.reason() != Error::Reason::HeldByOthers) {
                    throw;
                }
            }
        }
    }
}

Path savedContentOf(const Path& path) {
    const std::lock_guard guard(heldFiles().mutex);
    const std::map<Path, Path>& contents = heldFiles().contents;
    const auto found = contents.empty() ? contents.end() : contents.find(resolved(path));
    return found != contents.end() && (found->second.empty() || fileExists(found->second)) ? found->second
                                                                                           : path;
}

Error unfinishedSave(const Path& file, std::string_view state, const Error& failure) {
    return Error(fmt::format("{} ({})", state, failure.what()))
        .inFile(file)
        .because(Error::Reason::SaveUnfinished);
}

void requireReplaceable(const Path& target) {
    requireNoBackupFile(target);
    if (sortOfFile(target) != FileSort::Regular) {
        return;
    }
    if (extensionOf(target) == ".vpk") {
        throw Error("is one of a game's archives, which are never written; choose another name")
            .inFile(target);
    }
    // ISO 9660 and GameCube.
    if (const File file(target);
        file.holds(0x8001, asBytes("CD001")) || file.holds(0x1C, asBytes("\xC2\x33\x9F\x3D"))) {
        throw Error("is a disc image, and this output would overwrite all of it; choose another name, or "
                    "open the disc to change a level on it")
            .inFile(target);
    }
}

} // namespace trestle
