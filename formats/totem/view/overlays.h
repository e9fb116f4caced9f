#pragma once

#include "core/document/inspection.h"
#include "formats/totem/level/handles.h"

namespace trestle::totem {

std::vector<OverlayChoice> surfaceOverlayChoices();

/// A surface and its parts are shown in each of its placements.
Overlay overlayOf(const LevelState& state, Handle object, const OverlayOptions& options);

std::vector<Grip> gripsOf(const LevelState& state, FileIndex node);

} // namespace trestle::totem
