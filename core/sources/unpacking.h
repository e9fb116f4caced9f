#pragma once

#include "core/base/progress.h"
#include "core/sources/source.h"

namespace trestle {

struct ListedFile {
    Path name;
    std::uint64_t size = 0;
};

/// Every file of an archive or a disc image, sorted by name.
std::vector<ListedFile> allFilesOf(const Source& source);

/// The files that have these names or are in these folders, in any letter case. Throws an Error for a name
/// that gives none.
std::vector<ListedFile> filesNamed(const Source& source, std::span<const std::string> names);

/// Writes each under its own path in `folder`. A file that cannot be read is left out, and its error is
/// returned. Throws an Error, before it writes anything, if it would replace a file that differs in size or
/// content.
std::vector<std::string> unpackFiles(const Source& source, std::span<const ListedFile> files,
                                     const Path& folder, Progress& progress);

/// A line for each file that unpackFiles() gives another name: see safePaths().
std::vector<std::string> renamedByUnpacking(const Source& source, std::span<const ListedFile> files);

} // namespace trestle
