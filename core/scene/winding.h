#pragma once

#include "core/scene/model.h"

// Which side of a model's faces is the front.
namespace trestle {

/// Whether far more of LOD 0 faces down than up, as when its faces are wound clockwise. A closed model has
/// as much of each, and may be a solid or a room, so this never holds for one.
bool floorsFaceDown(const Model& model, int upAxis);

/// With every face turned over. Normals that already pointed to the new front are kept.
std::shared_ptr<const Model> withFacesFlipped(Model model);

} // namespace trestle
