#pragma once

#include "core/io/file.h"

#include <map>

namespace trestle {

/// The state of some files of one folder: a save's journal, or the index of the originals that it kept.
struct FileList {
    /// Each file's bare name, and whether it is to be there.
    std::map<Path, bool> files;
    /// One for each state of the files in which the list holds.
    std::vector<std::uint32_t> checksums;
    /// In an index: by bare name, the CRC-32 of each state in which Trestle may have left that file.
    std::map<Path, std::vector<std::uint32_t>> fileChecksums = {};
    /// In an index: files that the level could have had, and did not when the backup was made.
    std::vector<Path> absent = {};
};

/// Refuses a name that would lead out of the folder.
FileList readFileList(const Path& path);
void writeFileList(const Path& path, const FileList& list);

} // namespace trestle
