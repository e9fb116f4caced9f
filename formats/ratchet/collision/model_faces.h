#pragma once

#include "core/scene/model.h"
#include "formats/ratchet/collision/collision_face.h"

namespace trestle::ratchet {

/// Collision for a class that has none, in its own space. A LOD that is too dense for the cells of the grid
/// is simplified further.
std::vector<CollisionFace> facesOfCoarsestLod(const Model& model, std::uint8_t type = plainSurface);

} // namespace trestle::ratchet
