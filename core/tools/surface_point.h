#pragma once

#include "core/editing/editor.h"

// The place in the level that the pointer means.
namespace trestle {

struct SurfacePoint {
    Vector3 position = Vector3::Zero();
    /// Towards the camera's side of the surface, or up where there is none.
    Vector3 normal = Vector3::UnitZ();
    bool isVertex = false;
};

/// As surfaceUnder(), or a vertex near the pixel if that is wanted.
SurfacePoint surfacePointAt(Editor& editor, const Vector2& pixel, bool snapsToVertices);

/// The corner of a face under or beside the pixel that is nearest to it, if one is near. `skip` is as in
/// Picker.
std::optional<Vector3> vertexNear(Editor& editor, const Vector2& pixel,
                                  const std::function<bool(std::size_t)>& skip = {});

/// The point that is nearest to the pixel on screen, within `reach` pixels.
std::optional<Vector3> nearestOnScreen(const Camera& camera, std::span<const Vector3> points,
                                       const Vector2& pixel, float reach);

} // namespace trestle
