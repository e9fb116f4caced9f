#pragma once

#include "core/base/math.h"

#include <span>
#include <vector>

namespace trestle {

/// Pixels count from the top left of the view, in device-independent units.
struct Camera {
    enum class Side { Top, Front, Right };

    static constexpr float fieldOfView = 0.9F;

    int upAxis = 2;
    Vector3 position = Vector3::Zero();
    /// Radians. At yaw 0 and pitch 0, X points to the right and the up axis up.
    float yaw = 0.6F;
    float pitch = -0.55F;
    /// How far ahead the point of interest is. It sets the size of an orthographic view.
    float focusDistance = 10;
    bool orthographic = false;
    Vector2 viewSize{1, 1};

    Vector3 forward() const;
    Vector3 right() const;
    Vector3 up() const { return right().cross(forward()); }
    Vector3 focus() const { return position + focusDistance * forward(); }
    float depthOf(const Vector3& point) const { return (point - position).dot(forward()); }

    /// From the world to clip space, with a depth range that takes in `content`.
    Matrix4 viewProjection(const Box& content) const;
    /// Starts at the eye or, in an orthographic view, before all of `content`.
    Ray rayThrough(const Vector2& pixel, const Box& content = {}) const;
    /// The point under a pixel at that depth.
    Vector3 pointAt(const Vector2& pixel, float depth) const;
    /// Empty for a point behind the eye.
    std::optional<Vector2> pixelOf(const Vector3& point) const;
    float unitsPerPixel(float depth) const;

    /// Moves, without turning, until they fill the view.
    void frame(std::span<const Vector3> points);
    void frame(const Box& box);
    void look(const Vector2& radians);
    void orbit(const Vector3& pivot, const Vector2& radians);
    /// Drags what lies at that depth along with the pointer.
    void pan(const Vector2& pixels, float depth);
    /// Multiplies the distance to `target`, which stays under the pointer.
    void zoom(const Vector3& target, float factor);
    /// An orthographic view of the point of interest.
    void viewFrom(Side side);
};

/// None for an empty box.
std::vector<Vector3> cornersOf(const Box& box);

} // namespace trestle
