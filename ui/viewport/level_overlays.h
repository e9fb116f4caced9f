#pragma once

#include "render/viewport.h"
#include "ui/session.h"

namespace trestle::ui {

/// What is drawn through the scene: the selection, the game's aids for it, LOD rings and the probe.
Overlay levelOverlays(const Session& session);

/// Gives the viewport the overlays of the coming frame. Those that do not follow the camera are made again
/// only if they are `stale`.
void showOverlays(render::Viewport& viewport, Session& session, const Overlay& ofTools, bool stale);

/// How much the game hides from where the camera is; empty unless the occlusion view is on.
QString describeOcclusion(const Session& session);

} // namespace trestle::ui
