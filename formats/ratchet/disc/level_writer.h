#pragma once

#include "formats/ratchet/codec/disc_contents.h"

// Changing a level inside an image, so that at every moment its header points at a whole level.
namespace trestle::ratchet {

/// Writes the parts to `target` and then points the header there. For sectors that the level is not in now,
/// or for an image that nobody else sees yet.
void putLevel(File& disc, const DiscLevel& level, const LevelParts& parts, const Extents& target);

/// Where `target` overlaps `present`, the level goes to the end of the image first. That copy is left there.
void moveLevel(File& disc, const DiscLevel& level, const LevelParts& parts, const Extents& present,
               const Extents& target);

} // namespace trestle::ratchet
