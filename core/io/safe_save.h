#pragma once

#include "core/base/progress.h"
#include "core/io/file.h"

namespace trestle {

/// A file being written beside its target. The target is untouched until commit(), and a staged file
/// that is never committed is removed.
class StagedFile {
public:
    explicit StagedFile(const Path& target);
    ~StagedFile();
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;

    File& file() { return *file_; }
    /// Writes at the end, and reads it back.
    void append(ByteView bytes);
    /// Fills the file with a copy of `source`, a block at a time.
    void copyFrom(const File& source, Progress& progress);

    /// Flushes and closes it.
    void finish();
    /// Puts it in the target's place.
    void commit();
    /// Leaves it on the disk for a journal to commit.
    void release() { owned_ = false; }

    static Path stagingPath(const Path& target);

private:
    Path target_;
    std::optional<File> file_;
    bool owned_ = true;
};

/// Replaces one file, or leaves it as it was.
void writeFile(const Path& path, ByteView bytes);

struct FileChange {
    Path path;
    /// The content, end to end.
    std::vector<ByteView> pieces;
    bool remove = false;
};

enum class KeepOriginal { No, Yes };

/// Changes files of one folder as a whole; the first is the one that users open. After a failure or a
/// kill, and completeInterruptedSave(), either all are old or all are new.
void saveFiles(const std::vector<FileChange>& changes, KeepOriginal keep);

/// Finishes a saveFiles() that was cut short past its point of no return.
void completeInterruptedSave(const Path& mainFile);

/// The file itself, unless another program held it when a save was to be completed. Then it is the staged
/// file, or empty if the save removes it.
Path savedContentOf(const Path& path);

} // namespace trestle
