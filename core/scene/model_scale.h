#pragma once

#include "core/scene/model.h"

namespace trestle {

/// Scaled around its origin by a factor above 0. Throws an Error if a coordinate becomes too large.
std::shared_ptr<const Model> withScaledSize(Model model, float factor);

} // namespace trestle
