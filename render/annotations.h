#pragma once

#include "core/scene/overlay.h"
#include "core/view/camera.h"
#include "render/screen_painter.h"

// What is written over the picture.
namespace trestle::render {

/// Each at the end of a line from its point, and moved down where it would cover an earlier one.
void drawLabels(ScreenPainter& painter, const Camera& camera, std::span<const Overlay::Label> labels);
/// At the top left.
void drawLegend(ScreenPainter& painter, const Camera& camera, std::span<const LegendEntry> legend);
/// At the bottom right: the world's axes as the camera sees them, and its position.
void drawAxes(ScreenPainter& painter, const Camera& camera);

} // namespace trestle::render
