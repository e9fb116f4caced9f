#include "core/sources/folder_saver.h"

#include "core/base/text.h"
#include "core/io/file_checksum.h"
#include "core/io/save_steps.h"

#include <utility>

namespace trestle {
namespace {

using Content = LevelFileState::Content;

std::uint64_t sizeOfPieces(const std::vector<ByteView>& pieces) {
    std::uint64_t size = 0;
    for (const ByteView piece : pieces) {
        size += piece.size();
    }
    return size;
}

auto fingerprintOf(const Content& content) {
    return content ? std::optional(std::pair(sizeOfPieces(*content), checksumOfPieces(*content)))
                   : std::nullopt;
}

/// By content, since a time stamp can be too coarse, or change for nothing.
bool fileHolds(const Path& path, const Content& content) {
    if (!content || sortOfFile(path) != FileSort::Regular) {
        return !content && !fileExists(path);
    }
    const File file(path);
    std::uint64_t offset = 0;
    return file.size() == sizeOfPieces(*content) && std::ranges::all_of(*content, [&](ByteView piece) {
               return file.holds(std::exchange(offset, offset + piece.size()), piece);
           });
}

FileChange changeTo(const LevelFileState& file) {
    return {file.path, file.content.value_or(std::vector<ByteView>()), !file.content};
}

std::string nameKeyOf(const Path& path) {
    return lowerCase(toText(path.filename()));
}

} // namespace

struct FolderSaver::Comparison {
    const LevelFileState* file = nullptr;
    bool changedByOthers = false;
    /// The save has to replace what the others wrote.
    bool needed = true;
};

FolderSaver::Comparison FolderSaver::compare(const LevelFileState& file, bool isOpenedFile,
                                             const WrittenFiles& written) {
    if (isOpenedFile && fileHolds(file.path, file.opened)) {
        return {&file};
    }
    const auto found = written.find(nameKeyOf(file.path));
    const Fingerprint known =
        found != written.end() ? found->second : fingerprintOf(isOpenedFile ? file.opened : Content());
    const Fingerprint onDisk = fileExists(file.path)
                                   ? Fingerprint({stampOf(file.path).size, checksumOfFile(file.path)})
                                   : std::nullopt;
    if (known == onDisk) {
        return {&file};
    }
    return {&file, true,
            file.role == LevelFileState::Role::Essential || fingerprintOf(file.content) != known};
}

std::vector<std::string> FolderSaver::save(const std::vector<LevelFileState>& files, Purpose purpose) {
    const Path& mainFile = files.front().path;
    const std::lock_guard guard(mutex_);
    requireReplaceable(mainFile);
    const SaveLock lock(mainFile);
    completeSaveLocked(mainFile);

    const bool sameContent = isSameFile(mainFile, openedFile_);
    // A hard link under another name has other siblings.
    const bool isOpenedFile = sameContent && nameKeyOf(mainFile) == nameKeyOf(openedFile_) &&
                              isSameFile(mainFile.parent_path(), openedFile_.parent_path());
    const bool isKnown = isOpenedFile || (written_.contains(mainFile) && fileExists(mainFile));
    std::vector<Comparison> differing;
    bool overwrites = false;
    for (const LevelFileState& file : files) {
        if (fileHolds(file.path, file.content)) {
            continue;
        }
        differing.push_back(isKnown ? compare(file, isOpenedFile, written_[mainFile]) : Comparison{&file});
        if (differing.back().changedByOthers && differing.back().needed && fileExists(file.path)) {
            if (purpose != Purpose::Overwrite) {
                throw Error("another program has changed it since the level was opened, so nothing was "
                            "written; open the level again, or save it under another name")
                    .inFile(file.path)
                    .because(Error::Reason::ChangedOnDisk);
            }
            overwrites = true;
        }
    }

    std::vector<std::string> warnings;
    std::vector<FileChange> changes{changeTo(files.front())};
    bool hasWork = false;
    for (const auto& [file, changedByOthers, needed] : differing) {
        if (!needed && !(overwrites && file->role == LevelFileState::Role::Part)) {
            warnings.push_back(fmt::format("{} was {} by another program, and was not overwritten; open the "
                                           "level again to see that change",
                                           toText(file->path.filename()),
                                           fileExists(file->path) ? "changed" : "deleted"));
            continue;
        }
        hasWork = true;
        if (file != &files.front()) {
            changes.push_back(changeTo(*file));
        }
    }
    // These belong to the level that is replaced, and the user has not named them.
    const bool takesOtherFiles =
        purpose != Purpose::Package && fileExists(mainFile) &&
        std::ranges::any_of(std::span(changes).subspan(1), fileExists, &FileChange::path);
    const bool keep = sameContent || overwrites || (takesOtherFiles && !isKnown);
    write(files, hasWork ? changes : std::vector<FileChange>(), keep ? KeepOriginal::Yes : KeepOriginal::No,
          overwrites, isKnown || purpose == Purpose::Save || purpose == Purpose::Overwrite);
    return warnings;
}

void FolderSaver::write(const std::vector<LevelFileState>& files, const std::vector<FileChange>& changes,
                        KeepOriginal keep, bool overwrites, bool remember) {
    BackupOptions backup{.startNew = overwrites};
    for (const LevelFileState& file : files) {
        if (!fileExists(file.path)) {
            backup.absent.push_back(file.path.filename());
        }
    }
    WrittenFiles now;
    for (const LevelFileState& file : remember ? std::span(files) : std::span<const LevelFileState>()) {
        now[nameKeyOf(file.path)] = fingerprintOf(file.content);
    }
    const Path& mainFile = files.front().path;
    try {
        if (!changes.empty()) {
            saveFilesLocked(changes, keep, backup, files.front().approve);
        }
    } catch (const Error& error) {
        // The journal completes it before anything else is done with these files.
        if (remember && error.reason() == Error::Reason::SaveUnfinished) {
            written_[mainFile] = std::move(now);
        }
        throw;
    }
    if (remember) {
        written_[mainFile] = std::move(now);
    }
}

} // namespace trestle
