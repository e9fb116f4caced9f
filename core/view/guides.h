#pragma once

#include "core/scene/overlay.h"
#include "core/view/stage.h"

// The overlays that the editor adds to any game's own.
namespace trestle {

constexpr Color selectionColor{255, 160, 40};
constexpr Color occlusionColor{40, 225, 235};
constexpr Color highlightColor{255, 255, 255};
constexpr Color skippedColor{205, 70, 240};

/// A grid at the stage's floor height, if it has one.
Overlay floorGrid(const Stage& stage);

/// In an orthographic view, lines at a power of two times `step`. Empty in perspective.
Overlay flatViewGrid(const Camera& camera, float step);

/// What the colours of the shown layers, the face style, the LOD tint and the stripes mean.
Overlay stageLegend(const Stage& stage);

/// The edges of selected faces in merged layers, and brackets around selected placements.
Overlay selectionOutline(const Stage& stage);

/// Circles at the near, mid and far distances of the selected placements, if those are few.
Overlay lodRings(const Stage& stage);
/// For the rings of one placement, each at a place that is in view.
Overlay lodRingLabels(const Stage& stage, const Camera& camera);

/// Where a frozen camera stands and what it sees.
Overlay cameraOutline(const Camera& camera);

/// In the occlusion view, the cell of the visibility grid that the camera, or the frozen one, is in.
Overlay cellOutline(const Stage& stage, const Camera& camera);

} // namespace trestle
