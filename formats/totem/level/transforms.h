#pragma once

#include "core/document/edit.h"
#include "formats/totem/level/handles.h"

namespace trestle::totem {

/// Nodes and grips move in the world, points in their surface. Nothing moves twice: not what lies under a
/// node that moves too, nor a point that is named in several ways.
void transformObjects(LevelState& state, std::span<const Handle> objects, const Eigen::Affine3d& change);

/// The moves that keep each handle opposite a transformed one in line with it, at its own length.
std::vector<Edit> alignOppositeHandles(const LevelState& state, const Transform& transform);

} // namespace trestle::totem
