#pragma once

#include "ui/session.h"

namespace trestle::ui {

/// What is drawn through the scene: the selection, the game's aids for it, LOD rings and the probe.
Overlay levelOverlays(const Session& session);

/// How much the game hides from where the camera is; empty unless the occlusion view is on.
QString describeOcclusion(const Session& session);

} // namespace trestle::ui
