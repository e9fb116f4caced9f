#pragma once

#include "core/scene/model.h"

namespace trestle {

/// With a box filter, which leaves an axis that keeps its size as it is, and mixes no new colours into a tiny
/// image.
Image resizedImage(const Image& image, int width, int height);

} // namespace trestle
