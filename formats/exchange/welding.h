#pragma once

#include "core/scene/model.h"

namespace trestle::exchange {

/// Joins the vertices that are alike in every bit of every array, and drops those that no face has.
void weld(Mesh& mesh);

} // namespace trestle::exchange
