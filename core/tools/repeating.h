#pragma once

#include "core/tools/gizmo.h"

// Commands that can be done again to another selection.
namespace trestle {

/// A move, rotation or scale, apart from the objects that it is done to.
struct TransformRequest {
    std::string verb;
    TransformMode mode = TransformMode::Move;
    /// Along each of the pivot's axes: units, degrees or factors.
    Eigen::Vector3d amounts = Eigen::Vector3d::Zero();
    ToolSettings settings = {};
    /// As in Editor::pivot.
    std::optional<Vector3> placedPivot = {};
};

std::vector<Edit> transformEdits(const Document& document, const std::vector<Handle>& objects,
                                 const TransformRequest& request, const Pivot& pivot);
Repeat repeatOfTransform(const TransformRequest& request);
Command transformCommand(const Document& document, const std::vector<Handle>& objects,
                         const TransformRequest& request);
Command duplicateCommand(const Document& document, const std::vector<Handle>& objects,
                         const Eigen::Vector3d& offset);

/// That of the current step. A duplicate and the transforms of its copies that followed count as one. Throws
/// an Error if there is nothing to repeat.
Repeat lastRepeat(const History& history);

} // namespace trestle
