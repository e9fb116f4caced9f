#pragma once

#include "core/document/format.h"
#include "core/sources/disc_backup_file.h"
#include "core/sources/disc_sectors.h"

// Keeps the backup of a disc image in step with it. A save calls keepSectors(), writes, and then calls
// settleDiscBackup(), all under the image's SaveLock.
namespace trestle {

/// Gives DiscBackup::identity.
using DiscIdentity = std::function<std::uint32_t(const File&)>;

Path discBackupPath(const Path& image);

/// Takes the image as it is for the original. Nothing is stored yet.
DiscBackup newDiscBackup(const File& disc, const DiscIdentity& identityOf);
/// Throws an Error if there is none, it is damaged, or it no longer matches the image.
DiscBackup loadDiscBackup(const File& disc, const DiscIdentity& identityOf);
/// Throws an Error if the image has none.
void requireDiscBackup(const Path& image);
[[noreturn]] void failAsStaleBackup(const File& disc);

/// Stores the sectors that a save of a level will replace. `level` counts only at its first save. An older
/// backup that `side` does not continue is set aside under a numbered name.
void keepSectors(DiscBackup& side, const File& disc, std::int64_t key, const DiscBackup::Level& level,
                 const std::vector<SectorRun>& replaced);
/// Records how a finished save has left the image.
void settleDiscBackup(DiscBackup& side, const File& disc);
/// After a first save has failed: removes the backup if the image is as it was.
void dropUnusedDiscBackup(const DiscBackup& side, const File& disc) noexcept;

/// Cuts the image off, and makes the size of an ISO 9660 volume agree.
void setImageLength(File& disc, const DiscBackup& side, std::uint64_t length);

/// The image's sectors, with the kept ones laid over them. `what` names them in an error.
Bytes readOriginalSectors(const DiscBackup& side, const File& disc, SectorRun run, std::string_view what);
OriginalFile originalImage(const DiscBackup& side, const Path& image);

/// Gives back the image as it was before the first save, and removes the backup. `moveLevelsBack` runs first,
/// so that the game can keep each level whole at every moment.
void restoreImage(File& disc, DiscBackup& side, const std::function<void()>& moveLevelsBack);

} // namespace trestle
