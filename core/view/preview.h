#pragma once

#include "core/view/detail.h"

#include <span>

namespace trestle {

/// Draws one model in its own space, without a graphics context, for thumbnails. The background is
/// transparent. `faceColors`, if not empty, stands in for the textures and the light.
Image drawPreview(const Node& node, const Detail& detail, const Camera& camera,
                  std::span<const Color> faceColors = {});

} // namespace trestle
