#pragma once

#include "core/io/bytes.h"

#include <functional>
#include <memory>
#include <mutex>

class QFile;
class QLockFile;

// Files and folders on disk. Each failure is an Error that names the file.
namespace trestle {

class FileContent;

/// Any number of threads may read one at once.
class File {
public:
    enum class Mode { Read, Update, Create };

    explicit File(Path path, Mode mode = Mode::Read);
    /// A read-only file inside an archive or a disc image. `path` only names it.
    File(Path path, std::shared_ptr<const FileContent> content);
    ~File();
    File(const File&) = delete;
    File& operator=(const File&) = delete;

    const Path& path() const { return path_; }
    std::uint64_t size() const;

    /// Exactly these bytes; checks the range before allocating. `what` names them in an error.
    Bytes read(std::uint64_t offset, std::uint64_t length, std::string_view what) const;
    void readInto(std::uint64_t offset, std::span<std::uint8_t> buffer, std::string_view what) const;
    /// Whether the file holds `expected` at `offset`; false if it ends before.
    bool holds(std::uint64_t offset, ByteView expected) const;

    void write(std::uint64_t offset, ByteView bytes);
    void resize(std::uint64_t length);
    /// Returns once all that was written is on the disk.
    void flush();

private:
    void requireInside(std::uint64_t offset, std::uint64_t length, std::string_view what) const;
    void require(bool succeeded, std::string_view action) const;
    QFile& writable();

    Path path_;
    /// Exactly one of these two is set.
    std::unique_ptr<QFile> file_;
    std::shared_ptr<const FileContent> content_;
    /// A QFile has one position for all its readers.
    mutable std::mutex mutex_;
};

/// A whole file, refused unread if it is larger than `limit`.
Bytes readFile(const Path& path, std::uint64_t limit);
Bytes readAll(const File& file, std::uint64_t limit);

/// Replaces `to` in one step.
void renameFile(const Path& from, const Path& to);
/// Does nothing if there is no such file.
void removeFile(const Path& path);
void createFolder(const Path& path);
/// Does nothing where the file system has no permissions.
void copyPermissions(const Path& from, const Path& to);
/// Makes the renames and removals in a folder last through a power cut.
void flushFolder(const Path& folder);

/// Files and folders, in no order. Empty if the folder cannot be read.
std::vector<Path> filesIn(const Path& folder);
bool fileExists(const Path& path);
/// False only for a file that exists and may not be changed.
bool isWritable(const Path& path);
bool isSameFile(const Path& first, const Path& second);
/// "level.wad" and ".original" give "level.wad.original".
Path withSuffix(const Path& path, std::string_view suffix);
/// The absolute path with links followed, so that a save replaces a file and not the link to it.
Path resolved(const Path& path);

/// Tells whether a file has been written to since. A missing file has the default stamp.
struct FileStamp {
    std::uint64_t size = 0;
    std::int64_t modified = 0;

    bool operator==(const FileStamp&) const = default;
};

FileStamp stampOf(const Path& path);

/// Keeps other Trestle processes from saving to a path. A lock left by a killed process is taken over.
class SaveLock {
public:
    explicit SaveLock(const Path& path);
    ~SaveLock();
    SaveLock(const SaveLock&) = delete;
    SaveLock& operator=(const SaveLock&) = delete;

private:
    std::unique_ptr<QLockFile> lock_;
};

/// Creates a folder and its parents. When it goes, so do those of them that it made and that are still empty.
class OutputFolder {
public:
    explicit OutputFolder(const Path& path);
    ~OutputFolder();
    OutputFolder(const OutputFolder&) = delete;
    OutputFolder& operator=(const OutputFolder&) = delete;

private:
    void removeEmpty() noexcept;

    /// The innermost first.
    std::vector<Path> created_;
};

/// For tests: `hook` runs before each change to the disk, and may throw to stand for a full disk or a kill.
void setBeforeWriteHook(std::function<void()> hook);

/// Links are followed.
enum class FileSort { Missing, Regular, Folder, Other };
FileSort sortOfFile(const Path& path);
bool isSymbolicLink(const Path& path);
/// Without "." and "..". Links stay.
Path absolutePath(const Path& path);

/// Throws an Error if another program keeps the file from being replaced, as it can on Windows.
void requireNotHeld(const Path& path);
/// For cleaning up: removes a file or an empty folder, and says whether it did.
bool tryToRemove(const Path& path) noexcept;

} // namespace trestle
