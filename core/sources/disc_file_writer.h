#pragma once

#include "core/sources/disc_backup.h"
#include "core/sources/disc_source.h"

// Replacing files of a disc's file system, so that at every moment its directory points at a whole level.
namespace trestle {

struct DiscFileChange {
    /// In DiscSource::files(). The backup keeps the file under this number too.
    std::size_t index = 0;
    Bytes content;
    DiscExtent target = {};
};

/// The image's backup if that still holds. Otherwise a new one, which takes the image as it is for the
/// original.
DiscBackup backupOfFiles(const DiscSource& disc);

/// Gives each its first place if it fits there, or else a gap. Throws an Error if there is none.
void chooseTargets(const DiscSource& disc, const DiscBackup& side, std::vector<DiscFileChange>& changes);

/// Stores all that writeDiscFiles() will replace, before any of it is.
void backUpFiles(const DiscSource& disc, DiscBackup& side, const std::vector<DiscFileChange>& changes);

/// `image` is the disc, or a copy of it. The files are of one folder.
void writeDiscFiles(File& image, const DiscSource& disc, const std::vector<DiscFileChange>& changes);

/// Cuts off what lies beyond the original image and all its files.
void trimToFiles(File& image, const DiscBackup& side);

bool canRestoreDiscFiles(const Path& image);
OriginalFile originalOfDiscFiles(const Path& image);
/// Gives back the image as it was before the first save, and removes the backup.
void restoreDiscFiles(const Path& image);

} // namespace trestle
