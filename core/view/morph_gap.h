#pragma once

#include "core/scene/model.h"

namespace trestle {

/// For each face of a LOD at morph factor 1, how far its corners and centre stay from the next LOD at
/// most: the pop that a player sees at the switch. Empty if there is no next LOD.
std::vector<float> morphGaps(const Model& model, std::size_t lod);

} // namespace trestle
