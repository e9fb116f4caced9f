#pragma once

#include "formats/ratchet/codec/disc_contents.h"

// Changing a level inside an image, so that at every moment its header points at a whole level.
namespace trestle::ratchet {
// NOLINTBEGIN(readability-redundant-declaration): the library's own headers declare some of these too.

/// The runs of sectors in which the disc differs from `bytes` at `firstSector`, or has ended.
std::vector<Range> differingSectors(const File& disc, std::int64_t firstSector, ByteView bytes);

/// Writes the parts to `target` and then points the header there. For sectors that the level is not in now,
/// or for an image that nobody else sees yet.
void putLevel(File& disc, const DiscLevel& level, const LevelParts& parts, const Extents& target);

/// Where `target` overlaps `present`, the level goes to the end of the image first. That copy is left there.
void moveLevel(File& disc, const DiscLevel& level, const LevelParts& parts, const Extents& present,
               const Extents& target);

// NOLINTEND(readability-redundant-declaration)
} // namespace trestle::ratchet
