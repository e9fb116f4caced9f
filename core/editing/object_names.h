#pragma once

#include "core/document/document.h"
#include "core/editing/names_file.h"

#include <map>
#include <set>

namespace trestle {

using NameMap = std::map<Handle, std::string>;

/// Parts and the records of a table have no names.
bool canBeNamed(const Kind& kind);

/// The names that a user has given to the objects of an open level. They are held by handle, so they follow
/// every edit. Their file describes the level as it is on disk, and is read again before each write, so that
/// what others have put there stays.
///
/// All that reads or writes throws an Error that names the file. The names then stay as they were set, and
/// the file as it was.
class ObjectNames {
public:
    ObjectNames() = default;
    /// `saved` is what `levelFile` holds.
    ObjectNames(Snapshot saved, const Path& levelFile, std::optional<int> level);

    /// Deleted objects keep theirs, for undo.
    const NameMap& all() const { return names_; }
    /// An empty name removes it. Throws an Error, and changes nothing, if the name is not valid.
    void set(std::span<const Handle> objects, std::string_view name);
    /// False after set() until it is written, which for a new object takes a save of the level.
    bool isStored(Handle object) const { return !unstored_.contains(object); }

    /// Returns the file's entries.
    std::vector<StoredName> load();
    void store();
    /// After a save, which may have renumbered the objects or gone to another file.
    void followSave(Snapshot saved, const Path& levelFile);

private:
    void write(const std::vector<StoredName>& present);

    Snapshot saved_;
    Path path_;
    std::optional<int> level_;
    NameMap names_;
    std::set<Handle> unstored_;
    /// Those of other levels, and of objects that this one lacks.
    std::vector<StoredName> others_;
};

} // namespace trestle
