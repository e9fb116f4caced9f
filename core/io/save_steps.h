#pragma once

#include "core/io/safe_save.h"

// The steps of saveFiles(), for callers that hold the SaveLock across more than the writing.
namespace trestle {

void completeSaveLocked(const Path& mainFile);
void saveFilesLocked(const std::vector<FileChange>& changes, KeepOriginal keep);

/// For a failure that came after the file had changed. `state` says what the file is now.
Error unfinishedSave(const Path& file, std::string_view state, const Error& failure);

/// Throws an Error if `target` is a disc image, which a smaller file must never replace.
void requireNoDiscImage(const Path& target);

} // namespace trestle
