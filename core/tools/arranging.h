#pragma once

#include "core/editing/editor.h"

// Edits that put the selection somewhere.
namespace trestle {

/// The surface under a pixel, or else the floor, or else a point at the camera's focus.
Vector3 surfaceUnder(Editor& editor, const Vector2& pixel);

/// Stands each object on what lies below it: a placement by its origin, anything else by its lowest
/// point. An object with nothing below stays.
std::vector<Edit> dropToGround(Editor& editor);

/// Gives each origin the coordinate of the last selected object's.
std::vector<Edit> alignOrigins(const Editor& editor, int axis);
/// Spaces the origins evenly over the length that they span, in the order in which they were selected.
std::vector<Edit> distributeOrigins(const Editor& editor, int axis);
/// Moves each origin to the nearest point of the grid.
std::vector<Edit> snapOrigins(const Editor& editor, float step);

/// A step along the world axes nearest to the screen's right and ahead, and along the up axis.
Eigen::Vector3d nudgeOffset(const Camera& camera, const Vector3& rightAheadUp);

} // namespace trestle
