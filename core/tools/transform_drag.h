#pragma once

#include "core/tools/gizmo.h"
#include "core/tools/pointer.h"
#include "core/tools/repeating.h"

namespace trestle {

/// One move, turn or scale of the selection, steered by the mouse or by a typed number. It is a preview
/// until finish() makes it one undo step; destroying it before then leaves no trace.
class TransformDrag {
public:
    /// `grabbed` is the point of the world that is to stay under the pointer in a move.
    TransformDrag(Editor& editor, const ToolSettings& settings, TransformMode mode, Constraint constraint,
                  const Pivot& pivot, const Pointer& start, const Vector3& grabbed);
    ~TransformDrag();
    TransformDrag(const TransformDrag&) = delete;
    TransformDrag& operator=(const TransformDrag&) = delete;

    void moveTo(const Pointer& pointer);
    /// X, Y or Z for an axis (a capital for the plane across it), part of a number, or a backspace.
    void type(char key);
    /// Throws an Error if the level refuses the result.
    void finish();

    Constraint constraint() const { return constraint_; }
    /// The running value, or why it is refused.
    std::string readout() const;
    /// The axes that it is held to.
    Overlay guides() const;

private:
    /// Along each of the pivot's axes: units, degrees or factors.
    Eigen::Vector3d amounts() const;
    Eigen::Vector3d draggedOffset() const;
    double draggedFactor() const;
    int turnAxis() const;
    double snapped(double value, double step) const;
    TransformRequest request() const;
    std::vector<Edit> edits() const;
    void refresh();

    Editor& editor_;
    ToolSettings settings_;
    TransformMode mode_;
    Constraint constraint_;
    Pivot pivot_;
    Vector3 grabbed_;
    std::vector<Handle> objects_;
    Pointer start_;
    Pointer pointer_;
    /// Counter-clockwise around the pivot on screen, summed so that it can pass half a turn.
    double sweptDegrees_ = 0;
    std::string typed_;
    std::string refusal_;
    /// In a move that snaps to vertices: the selection's vertex nearest to where it began, and where that
    /// goes.
    std::optional<Vector3> heldVertex_;
    std::optional<Vector3> targetVertex_;
    /// Sorted.
    std::vector<Handle> movedOwners_;
};

} // namespace trestle
