#pragma once

#include "core/io/safe_save.h"

// The steps of saveFiles(), for callers that hold the SaveLock across more than the writing.
namespace trestle {

void completeSaveLocked(const Path& mainFile);

struct BackupOptions {
    /// For a save over changes that are not this level's, whoever made them.
    bool startNew = false;
    /// As in FileList.
    std::vector<Path> absent;
};
void saveFilesLocked(const std::vector<FileChange>& changes, KeepOriginal keep,
                     const BackupOptions& options = {}, const std::function<void()>& approve = {});

/// For a failure that came after the file had changed. `state` says what the file is now.
Error unfinishedSave(const Path& file, std::string_view state, const Error& failure);

/// Throws an Error if `target` is a disc image, a backup or a side file, which no other output may replace.
void requireReplaceable(const Path& target);

} // namespace trestle
