#pragma once

#include "core/io/file_list.h"

#include <optional>

// The backup of a level that was saved over: the folder "NAME.original" holds each file as it was before
// Trestle first changed it. docs/files.md has the format.
namespace trestle {

/// The name that a level's backup and side files add their endings to. That is the file's own, unless it is
/// under files/ of an extracted GameCube disc, all of which Dolphin puts on the disc.
Path sideFileBase(const Path& mainFile);
/// `suffix` added to sideFileBase(), or to the file's own name if only that exists.
Path sideFilePath(const Path& mainFile, std::string_view suffix);

Path backupFolder(const Path& mainFile);

/// Renames a backup that no longer matches its level to NAME.1, NAME.2 and so on. Empty if there is none.
Path setBackupAside(const Path& backup);

/// Throws an Error if `target` is an existing backup or side file, or is in a backup folder.
void requireNoBackupFile(const Path& target);

/// A level's backup folder. It is found, and still applies, after the level is renamed together with it.
class Backup {
public:
    /// Throws an Error if there is none, or its index is damaged.
    explicit Backup(const Path& mainFile);
    static Backup empty(const Path& mainFile);
    static bool exists(const Path& mainFile);

    struct Entry {
        /// In the level's folder.
        Path path;
        /// In the backup folder; not set if the file did not exist.
        std::optional<Path> copy;
    };

    /// The main file first.
    std::vector<Entry> entries() const;
    /// Those that are neither as Trestle left them nor as they are in the backup. A deleted file is not among
    /// them, since nothing is lost by writing it.
    std::vector<Path> filesChangedByOthers() const;
    /// Those that the level did not have when the backup was made, and that another program has added.
    std::vector<Path> filesAddedByOthers() const;
    /// Throws an Error if restoring would lose what another program wrote.
    void requireRestorable() const;

    /// Copies the files of a save that have no copy yet, and notes the content that they are about to have.
    void add(const FileList& aboutToChange);
    void remove() const;

private:
    Backup(Path mainFile, FileList index);

    Path pathOf(const Path& storedName) const;
    Path copyOf(const Path& storedName) const;
    std::uint32_t checksumOnDisk(const Path& storedName) const;

    Path mainFile_;
    FileList index_;
    /// The main file's name when the backup was made. The index goes by the names of that time.
    Path storedMain_;
    mutable std::map<Path, std::uint32_t> checksumsOnDisk_;
};

/// Backs up the files of a save that has been staged. Unless the save goes ahead, a backup that this started
/// is removed again.
class PendingBackup {
public:
    /// With `startNew`, an existing backup is set aside even if it could be continued.
    PendingBackup(const Path& mainFile, const FileList& aboutToChange, bool startNew = false);
    ~PendingBackup();
    PendingBackup(const PendingBackup&) = delete;
    PendingBackup& operator=(const PendingBackup&) = delete;

    void keep() { newFolder_.clear(); }

private:
    void undo() noexcept;

    Path newFolder_;
    Path olderFolder_;
};

} // namespace trestle
