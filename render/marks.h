#pragma once

#include "core/view/drawn_nodes.h"
#include "core/view/face_style.h"

namespace trestle::render {

/// How a node is to be shaded and marked, as the bits that marks.glsl names.
inline int marksOf(const Stage& stage, const DrawnNode& drawn) {
    const Node& node = stage.scene().nodes[drawn.node];
    const Layer& layer = stage.scene().layers[node.layer];
    const int greyMark = !hasColorCode(layer) ? 0 : stage.state(drawn.node).faceColors ? 256 : 128;
    return (drawn.emphasis == DrawnNode::Emphasis::Selected ? 1 : 0) |
           (drawn.emphasis == DrawnNode::Emphasis::Highlighted ? 64 : 0) | (node.skippedByGame ? 2 : 0) |
           (node.hasOwnLight() ? 0 : 4) | (drawn.occluded ? 8 : 0) | (layer.aid ? 16 : 0) | greyMark |
           (stage.settings.tintByLod && node.hasLodsByDepth() ? 32 : 0);
}

} // namespace trestle::render
