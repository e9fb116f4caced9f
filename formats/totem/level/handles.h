#pragma once

#include "core/scene/handle.h"
#include "formats/totem/level/level_state.h"

namespace trestle::totem {

// Places in Document::kinds().
constexpr std::uint32_t nodeKind = 0;
constexpr std::uint32_t surfaceKind = 1;
constexpr std::uint32_t pointKind = 2;
constexpr std::uint32_t patchKind = 3;
constexpr std::uint32_t gripKind = 4;
constexpr std::uint32_t faceKind = 5;
constexpr std::uint32_t fileKind = 6;
constexpr std::uint32_t bitmapKind = 7;

/// The most telling object for a file: its node or its surface if it is one.
Handle handleOf(const LevelState& state, FileIndex file);

std::uint32_t countParts(const LevelState& state, FileIndex owner, std::uint32_t partKind);

/// The point that a grip shows, or the patch that a face does; any other handle as it is. A node numbers
/// its grips and faces on through all the surfaces that it draws.
Handle surfacePartOf(const LevelState& state, Handle part);
/// The reverse, for a node that draws the part's surface.
Handle nodePartOf(const LevelState& state, FileIndex node, Handle surfacePart);

} // namespace trestle::totem
