#pragma once

#include "core/document/output.h"
#include "formats/titanfall/codec/map_files.h"

#include <mutex>

// A mod can hold only .ent files, which the game reads over those of a map in its archives.
namespace trestle::titanfall {

/// What one opened map has written. A map in an archive never changes, so any other file in a mod may be the
/// only copy of earlier edits.
class WrittenFiles {
public:
    void note(const Path& file);
    /// Whether an existing file is as it was noted.
    bool holds(const Path& file) const;

private:
    mutable std::mutex mutex_;
    std::map<Path, std::uint32_t> checksums_;
};

/// Whether it is an .ent file in a mod's maps folder, with no .bsp beside it.
bool isOfEntityMod(const Path& file);

/// The game's map with the mod's .ent files. Throws an Error unless the mod is inside the game's folder.
MapFiles readEntityMod(const Path& file);

/// Writes those that are edited or a mod's, beside where `map` would be.
void writeEntityFilesAlone(const MapFiles& files, const Path& map);

/// For a target that ends in .ent. Throws an Error if more than entities has changed.
void saveEntityMod(const MapFiles& files, const Lumps& lumps, const Path& target, const SaveOptions& options);

} // namespace trestle::titanfall
