#pragma once

#include "core/document/format.h"
#include "formats/ratchet/codec/disc_contents.h"
#include "formats/ratchet/disc/side_file.h"

// Keeps an image's side file in step with it, and restores from it.
namespace trestle::ratchet {
// NOLINTBEGIN(readability-redundant-declaration): the library's own headers declare some of these too.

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

bool canRestoreDisc(const Path& image);
OriginalFile originalDisc(const Path& image);
/// Gives back the image as it was before the first save, and removes the side file. `announce` gets the
/// number and the parts of each level before any is put back.
void restoreDisc(const Path& image, const std::function<void(int, const LevelParts&)>& announce);

// NOLINTEND(readability-redundant-declaration)
} // namespace trestle::ratchet
