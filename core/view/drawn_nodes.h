#pragma once

#include "core/view/detail.h"
#include "core/view/stage.h"

namespace trestle {

struct DrawnNode {
    enum class Emphasis { None, Selected, Highlighted };

    /// Its place in the scene.
    std::size_t node = 0;
    Detail detail;
    /// The occlusion view is on, and the game would hide it.
    bool occluded = false;
    /// Shown by a tint, where there is no outline.
    Emphasis emphasis = Emphasis::None;
};

/// What a frame draws of the instanced and textured layers and of the sky, in the scene's order.
std::vector<DrawnNode> drawnNodes(const Stage& stage, const Camera& camera);

/// What the visibility grid does for a camera, in whatever direction it looks.
struct Occlusion {
    Box cell;
    /// Nodes of the layers that are on.
    std::size_t hidden = 0;
    std::size_t total = 0;
};

/// For the frozen camera, if there is one. Empty where that is in no cell.
std::optional<Occlusion> occlusionFrom(const Stage& stage, const Camera& camera);

} // namespace trestle
