#pragma once

#include "core/editing/editor.h"
#include "core/tools/tool_settings.h"

namespace trestle {

/// The origin and the right-handed unit axes that a transform of the selection uses.
struct Pivot {
    Vector3 origin = Vector3::Zero();
    Matrix3 axes = Matrix3::Identity();
};

/// Empty if nothing that is selected can be transformed. One object is always scaled along its own axes,
/// because any others would shear it.
std::optional<Pivot> pivotOf(const Editor& editor, const ToolSettings& settings, TransformMode mode);
/// The same for objects that can be transformed. `placed` is as in Editor::pivot.
std::optional<Pivot> pivotAmong(const Document& document, std::span<const Handle> objects,
                                const ToolSettings& settings, TransformMode mode,
                                const std::optional<Vector3>& placed);

/// The handles around a pivot, of one size on screen at any distance.
class Gizmo {
public:
    static constexpr float reachInPixels = 90;

    Gizmo(const Pivot& pivot, TransformMode mode, const Camera& camera);

    std::optional<Constraint> handleAt(const Vector2& pixel) const;
    Overlay overlay(const std::optional<Constraint>& highlighted) const;

private:
    /// A line through the points, or a convex face if it is filled.
    struct Shape {
        Constraint handle;
        std::vector<Vector2> points;
        bool filled = false;
    };

    void addAxis(int axis);
    void addPlane(int axis);
    void addRing(int axis);
    void addSquare(Constraint handle, const Vector2& centre, float reach);
    Vector2 pixelAt(const Vector3& offset) const;

    Pivot pivot_;
    TransformMode mode_;
    Camera camera_;
    std::vector<Shape> shapes_;
};

/// Shapes given in pixels, as an overlay to draw with no depth test.
void addScreenLine(Overlay& overlay, const Camera& camera, const Vector2& from, const Vector2& to,
                   float width, Color color);
void addScreenFace(Overlay& overlay, const Camera& camera, std::span<const Vector2> points, Color color);

constexpr std::array<Color, 3> axisColors{{{230, 110, 190}, {90, 200, 120}, {80, 160, 255}}};
/// Of the ruler, the pivot and whatever else a tool marks.
constexpr Color toolColor{255, 225, 70};

} // namespace trestle
