#pragma once

#include "core/io/file_list.h"

// The folder "NAME.original" holds each of a level's files as it was before Trestle first changed it.
namespace trestle {

/// Copies those files of `aboutToChange` that have no copy yet. If the files are not as
/// Trestle left them, they are a new original, and the older folder is set aside under a numbered name.
void keepOriginalFiles(const Path& mainFile, const FileList& aboutToChange, const Path& stagedMainFile);

bool hasOriginalFiles(const Path& mainFile);
/// Where the main file's own original is kept.
Path originalOf(const Path& mainFile);

/// Puts the originals back and removes their folder. Refuses if another program has changed one of them.
void restoreOriginalFiles(const Path& mainFile);

} // namespace trestle
