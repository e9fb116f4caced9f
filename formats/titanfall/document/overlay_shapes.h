#pragma once

#include "core/scene/overlay.h"
#include "formats/titanfall/codec/tricoll.h"

namespace trestle::titanfall {

constexpr Color litColor{255, 220, 70};

/// Coloured by its depth. A header whose nodes have no place in the world adds nothing.
inline void addNodeBox(Overlay& overlay, const TriColl& data, std::size_t node, const Affine& placement) {
    constexpr auto depthColors = std::to_array<Color>(
        {{255, 80, 70}, {255, 190, 50}, {110, 235, 90}, {70, 200, 255}, {200, 130, 255}});
    if (data.hasNodeSpace()) {
        const TurnedBox box = data.nodeBox(node);
        overlay.addBox(box.ownBox(), placement * box.placement(),
                       depthColors.at(NodeTree::depth(node) % depthColors.size()));
    }
}

/// For corners that are clockwise from the front.
inline void addLitFace(Overlay& overlay, const Triangle& corners, Color color) {
    overlay.addOutline(corners, color);
    color.a = 140;
    overlay.faces.push_back({{corners[0], corners[2], corners[1]}, color});
}

} // namespace trestle::titanfall
