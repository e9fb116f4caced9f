#pragma once

#include "core/io/file_list.h"
#include "formats/titanfall/codec/map_files.h"

namespace trestle::titanfall {

/// The checksums of the map files that were last exported to a mod, so that an export never replaces what was
/// changed there. It is kept beside the mod's folder, since the folder is shared as a whole.
class ExportRecord {
public:
    explicit ExportRecord(const Path& modFolder);

    /// Whether this .bsp of the mod has been exported before.
    bool knows(const Path& map) const { return list_.fileChecksums.contains(map.filename()); }
    /// For an existing file of a map that it knows.
    bool hasChanged(const Path& file) const;
    /// Throws an Error if the .bsp or one of its .bsp_lump files has changed.
    void requireUnchanged(const Path& map) const;

    /// After `opened` was exported as `map`.
    void update(const MapFiles& opened, const Path& map);

private:
    Path path_;
    FileList list_;
};

} // namespace trestle::titanfall
