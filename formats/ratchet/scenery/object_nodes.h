#pragma once

#include "core/scene/scene.h"
#include "formats/ratchet/level/level_state.h"

// What stands for paths, volumes, cameras, sounds, point lights and the ship: lines, and a marker to click.
namespace trestle::ratchet {

/// Of the ship's position in the settings. Its turn follows.
std::size_t shipFieldOf(Game game);
std::vector<Vector3> pointsOfPath(ByteView record);

/// Not set for a path without points, a light set, and the settings of a level without a ship.
std::optional<Affine> frameOfObject(const LevelState& state, Section section, std::size_t row);
Node objectNode(const LevelState& state, Section section, std::size_t row);
std::vector<LegendEntry> objectLegend();

/// Lines for the links of a pvar and, for a moby, those that lead to it.
Overlay linksOverlay(const LevelState& state, Handle owner);

} // namespace trestle::ratchet
