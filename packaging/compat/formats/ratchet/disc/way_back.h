#pragma once

#include "core/document/format.h"
#include "formats/ratchet/codec/disc_contents.h"
#include "formats/ratchet/disc/level_backup.h"
#include "formats/ratchet/disc/side_file.h"

// Keeps an image's side file in step with it, and restores from it.
namespace trestle::ratchet {

Path sideFilePath(const Path& image);

/// The image's side file, if that still holds for it and for this level. Otherwise a new one, which takes
/// the image as it is for the original.
SideFile sideFileFor(const File& disc, const DiscLevel& level);

/// Stores all that putting `parts` at `target` will replace, before any of it is. An older side file that
/// `side` does not continue is set aside under a numbered name.
void keepReplacedSectors(SideFile& side, const File& disc, const DiscLevel& level, const LevelParts& parts,
                         const Extents& target);
/// Records how a finished save has left the image.
void settleSideFile(SideFile& side, const File& disc);

/// Cuts off what lies beyond the original image and all its levels, and makes the volume's size agree.
void trimImage(File& disc, const SideFile& side);

} // namespace trestle::ratchet
