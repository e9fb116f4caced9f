#pragma once

#include "core/sources/disc_backup.h"
#include "formats/ratchet/codec/disc_contents.h"

// Levels in the backup of a disc image, each under the sector of its header.
namespace trestle::ratchet {

DiscBackup::Level keptLevel(const Extents& extents, std::uint32_t checksum);
Extents keptExtents(const DiscBackup::Level& level);

/// The image's side file, if that still holds for it and for this level. Otherwise a new one, which takes
/// the image as it is for the original.
DiscBackup backupForLevel(const File& disc, const DiscLevel& level);

/// Stores all that putting `parts` at `target` will replace, before any of it is.
void backUpLevel(DiscBackup& side, const File& disc, const DiscLevel& level, const LevelParts& parts,
                 const Extents& target);

/// Cuts off what lies beyond the original image and all its levels, and makes the volume's size agree.
void trimImage(File& disc, const DiscBackup& side);

bool canRestoreDisc(const Path& image);
/// The numbers of the levels in the image's backup; none if it has no usable one.
std::vector<int> levelsInBackup(const Path& image);
OriginalFile originalDisc(const Path& image);
/// Not set if the level was never saved. Throws an Error if the image has no usable side file.
std::optional<LevelParts> originalLevelParts(const File& disc, const DiscLevel& level);
/// Gives back the image as it was before the first save, and removes the side file. `announce` gets the
/// number and the parts of each level before any is put back.
void restoreDisc(const Path& image, const std::function<void(int, const LevelParts&)>& announce);

} // namespace trestle::ratchet
