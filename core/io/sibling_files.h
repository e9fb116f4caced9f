#pragma once

#include "core/base/error.h"

#include <functional>
#include <map>
#include <vector>

// The files that belong with a level's main file: those beside it whose names start with its stem.
namespace trestle {

/// One listing of a main file's folder, for finding its siblings in any letter case.
class SiblingFiles {
public:
    explicit SiblingFiles(const Path& mainFile);
    /// `folder` lists what is beside the main file, which need not be on disk.
    SiblingFiles(const Path& mainFile, const std::vector<Path>& folder);

    /// `wanted`, unless it is missing and a file differs from it only in letter case. Throws an Error if
    /// several do.
    Path find(const Path& wanted) const;

private:
    Path mainFile_;
    /// By name in lower case.
    std::multimap<std::string, Path> names_;
};

/// The name that a sibling of `oldMain` has once that is renamed to `newMain`. All are bare names.
Path renamedSibling(const Path& name, const Path& oldMain, const Path& newMain);

/// The absolute path beside which a level's files are. For a symbolic link that is its target, unless only
/// the link has siblings. Throws an Error if the two have different ones.
Path levelLocation(const Path& mainFile, const std::function<std::vector<Path>(const Path&)>& siblingsOf);

} // namespace trestle
