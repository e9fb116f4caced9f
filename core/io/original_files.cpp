#include "core/io/original_files.h"

#include "core/base/text.h"
#include "core/io/backup.h"
#include "core/io/save_steps.h"

#include <list>

namespace trestle {
namespace {

constexpr std::uint64_t originalFileLimit = std::uint64_t{4} << 30;

/// Beside a link's target, and beside the link, which is the older if there are both.
std::vector<Path> pathsWithBackup(const Path& mainFile) {
    std::vector<Path> paths{resolved(mainFile)};
    if (isSymbolicLink(mainFile)) {
        paths.push_back(mainFile);
    }
    std::erase_if(paths, [](const Path& path) { return !Backup::exists(path); });
    return paths;
}

void restoreFrom(const Backup& backup) {
    const std::vector<Backup::Entry> entries = backup.entries();
    const Path& mainFile = entries.front().path;
    backup.requireRestorable();
    std::list<Bytes> contents;
    std::vector<FileChange> changes;
    for (const Backup::Entry& entry : entries) {
        FileChange& change = changes.emplace_back(FileChange{.path = entry.path, .remove = !entry.copy});
        if (entry.copy) {
            change.pieces = {contents.emplace_back(readFile(*entry.copy, originalFileLimit))};
        }
    }
    saveFilesLocked(changes, KeepOriginal::No);
    try {
        for (const Backup::Entry& entry : entries) {
            if (entry.copy) {
                copyPermissions(*entry.copy, entry.path);
            }
        }
        backup.remove();
    } catch (const Error& error) {
        throw unfinishedSave(mainFile, "the original is restored, but its backup could not be removed",
                             error);
    }
}

} // namespace

void keepOriginalFiles(const Path& mainFile, const FileList& aboutToChange, const Path& /*stagedMainFile*/) {
    PendingBackup(mainFile, aboutToChange).keep();
}

bool hasOriginalFiles(const Path& mainFile) {
    return !pathsWithBackup(mainFile).empty();
}

Path originalOf(const Path& mainFile) {
    const std::vector<Path> paths = pathsWithBackup(mainFile);
    return paths.empty() ? backupFolder(mainFile) / mainFile.filename()
                         : *Backup(paths.back()).entries().front().copy;
}

void restoreOriginalFiles(const Path& mainFile) {
    const std::vector<Path> paths = pathsWithBackup(mainFile);
    if (paths.empty()) {
        throw Error("there is no backup: Trestle has not saved over this file").inFile(mainFile);
    }
    const SaveLock lock(mainFile);
    for (const Path& path : paths) {
        completeSaveLocked(path);
        const Backup backup(path);
        if (path == paths.front() || backup.filesChangedByOthers().empty()) {
            restoreFrom(backup);
        }
    }
}

} // namespace trestle
