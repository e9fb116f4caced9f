#pragma once

#include "core/io/file_list.h"

// The way back from a save over an original: the folder "NAME.original" holds each file as it was before
// Trestle first changed it.
namespace trestle {

/// Copies those files of `aboutToChange` that have no copy yet. If the main file is not the one that
/// Trestle left, it is a new original, and the older folder is set aside under a numbered name.
void keepOriginalFiles(const Path& mainFile, const FileList& aboutToChange, const Path& stagedMainFile);

bool hasOriginalFiles(const Path& mainFile);
/// Where the main file's own original is kept.
Path originalOf(const Path& mainFile);

/// Puts the originals back and removes their folder. Refuses if another program has replaced the main file.
void restoreOriginalFiles(const Path& mainFile);

} // namespace trestle
