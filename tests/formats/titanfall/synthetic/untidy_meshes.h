#pragma once

#include "core/scene/model.h"

// Meshes to import as collision. Every face has vertices of its own, as in an STL file.
namespace trestle::titanfall {

/// Counter-clockwise from the front.
void addFace(Mesh& mesh, const Triangle& corners);

/// A cone about an upright axis: every triangle has the apex for a corner.
void addFan(Mesh& mesh, const Vector3& apex, float radius, int triangles);

/// About that many triangles around the origin: fine rolling ground with T-junctions, two-sided sheets over
/// it, a fan, and triangles thousands of units long.
Mesh untidyGround(int triangles);

} // namespace trestle::titanfall
