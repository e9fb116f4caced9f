#pragma once

#include "core/io/file.h"
#include "core/io/sibling_files.h"

namespace trestle {

class LevelSaver;

/// Named files that a level is opened from: a folder, a disc image or an archive. A name is a path from the
/// source's top, which is the empty name. Any thread may call any function, and what they return outlives
/// the source.
class Source {
public:
    struct Entry {
        bool isFolder = false;
        std::uint64_t size = 0;
    };
    /// Gives the files that exist and belong with a main file.
    using SiblingLister = std::function<std::vector<Path>(const Path&)>;

    virtual ~Source() = default;

    /// The names of the files and folders directly in `folder`, in no order. Empty if there is no such
    /// folder.
    virtual std::vector<Path> list(const Path& folder) const = 0;
    /// Not set if nothing has that name.
    virtual std::optional<Entry> entry(const Path& name) const = 0;
    /// Throws an Error if there is no such file.
    virtual File open(const Path& name) const = 0;
    /// How the user knows the file: "games/disc.iso/DATA/A.DPS".
    virtual Path pathOf(const Path& name) const = 0;
    /// For the level whose main file is at locate(). It saves to folders, and in place if the source can be
    /// written.
    virtual std::shared_ptr<LevelSaver> saverOf(const Path& mainFile) const = 0;

    /// Whether pathOf() gives paths that the system can open.
    virtual bool isOnDisk() const { return false; }
    /// The name beside which a level's other files are. Only a symbolic link makes a difference: see
    /// levelLocation().
    virtual Path locate(const Path& mainFile, const SiblingLister& /*siblingsOf*/) const { return mainFile; }
    /// Finishes a save of this level that was interrupted.
    virtual void completeSave(const Path& /*mainFile*/) const {}

    bool contains(const Path& name) const { return entry(name).has_value(); }
    /// 0 for a missing file.
    std::uint64_t sizeOf(const Path& name) const { return entry(name).value_or(Entry()).size; }
    /// The name with symbolic links followed.
    Path resolve(const Path& name) const {
        return locate(name, [](const Path& /*mainFile*/) { return std::vector<Path>(); });
    }
    /// Finds the files beside this one in any letter case.
    SiblingFiles siblingsOf(const Path& mainFile) const {
        return {pathOf(mainFile), list(mainFile.parent_path())};
    }
};

} // namespace trestle
