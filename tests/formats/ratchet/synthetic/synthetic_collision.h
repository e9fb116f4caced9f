#pragma once

#include "formats/ratchet/codec/tie_class.h"
#include "formats/ratchet/codec/tie_instance.h"
#include "formats/ratchet/collision/collision_face.h"

#include <functional>

namespace trestle::ratchet {

using GroundHeight = std::function<float(float x, float y)>;

/// In class space: `bands` rings of `sides` quads and two lids, `offset` outside the class's finest LOD. It
/// shares no corner with what is seen, as on retail.
std::vector<CollisionFace> coarseHull(const TieClass& tieClass, int sides, int bands, float offset,
                                      std::uint8_t type);

/// Rounded quads of side `step` that cover the area in X and Y.
std::vector<CollisionFace> groundFaces(const Box& area, float step, const GroundHeight& height);

/// A collision block: the ground, and a coarse hull around each tie whose cells have room for it. 2,350 ties
/// give about 200,000 faces.
Bytes syntheticCollision(const std::vector<TieClass>& classes, const std::vector<TieInstance>& ties,
                         const GroundHeight& height);

} // namespace trestle::ratchet
