#pragma once

#include "core/base/color_set.h"
#include "core/scene/overlay.h"
#include "formats/titanfall/codec/tricoll.h"

namespace trestle::titanfall {

constexpr Color litColor = hue::yellow;
constexpr Color nodeBoxColor = hue::green;
constexpr Color enteredBoxColor = hue::blue;
constexpr Color gridCellColor = hue::purple;

/// A header whose nodes have no place in the world adds nothing.
inline void addNodeBox(Overlay& overlay, const TriColl& data, std::size_t node, const Affine& placement) {
    if (data.hasNodeSpace()) {
        const TurnedBox box = data.nodeBox(node);
        overlay.addBox(box.ownBox(), placement * box.placement(), enteredBoxColor);
    }
}

inline void addThickOutline(Overlay& overlay, const Triangle& corners, Color color) {
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        overlay.strokes.push_back({corners.at(corner), corners.at((corner + 1) % 3), color});
    }
}

/// For corners that are clockwise from the front.
inline void addLitFace(Overlay& overlay, const Triangle& corners, Color color) {
    overlay.addOutline(corners, color);
    color.a = 140;
    overlay.faces.push_back({{corners[0], corners[2], corners[1]}, color});
}

} // namespace trestle::titanfall
