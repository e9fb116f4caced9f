#pragma once

#include "core/scene/handle.h"

namespace trestle {

enum class TransformMode { Move, Rotate, Scale };

/// What a transform is held to: an axis, the plane across that axis, or nothing.
struct Constraint {
    enum class Type { Free, Axis, Plane };

    Type type = Type::Free;
    int axis = 0;

    bool operator==(const Constraint&) const = default;
    bool allows(int other) const { return type == Type::Free || (type == Type::Axis) == (other == axis); }
};

struct ToolSettings {
    TransformMode gizmo = TransformMode::Move;
    /// A click casts a ray through the collision, and selects nothing.
    bool probing = false;
    /// Clicks and boxes take the points of the selected objects.
    bool editingPoints = false;
    /// A dragged handle swings the one opposite with it.
    bool handlesInLine = false;
    bool snapping = false;
    float gridStep = 1;
    float angleStep = 15;
    bool localAxes = false;
    /// Each object turns and scales about its own origin, not about the selection's.
    bool ownPivots = false;
    /// While this is not null, each click places that class.
    Handle placedClass = {};
    /// These three vary what a click places.
    bool randomTurn = false;
    bool randomScale = false;
    bool alignsToSurface = false;
    /// Moves, and points that are clicked, go to a vertex near the pointer.
    bool snapsToVertices = false;
    /// Clicks and boxes take single faces, and not their objects.
    bool selectingFaces = false;
};

} // namespace trestle
