#pragma once

#include "core/scene/model.h"

namespace trestle {

/// Lines and translucent faces in world space, drawn over the scene.
struct Overlay {
    struct Face {
        Triangle corners;
        Color color;
    };

    /// Of one size on screen.
    struct Dot {
        Vector3 position;
        Color color;
    };

    std::vector<Line> lines;
    std::vector<Face> faces;
    std::vector<Dot> dots;

    /// The edges of `box`, placed by `transform`.
    void addBox(const Box& box, const Affine& transform, Color color);
    void addOutline(const Triangle& triangle, Color color);
    /// `u` and `v` are two radii at right angles.
    void addCircle(const Vector3& centre, const Vector3& u, const Vector3& v, Color color);
    void addCross(const Vector3& centre, float reach, Color color);
    void add(const Overlay& other);

    Box bounds() const;
};

} // namespace trestle
