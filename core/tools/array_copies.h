#pragma once

#include "core/editing/editor.h"

// Copies along a line, an arc or a spiral.
namespace trestle {

/// The most objects that one array may make.
constexpr std::int64_t arrayLimit = 10000;

/// Copy k is turned by k times `degrees` about the up axis through the pivot, and then moved by k steps.
struct ArrayRequest {
    std::int64_t count = 1;
    Eigen::Vector3d step = Eigen::Vector3d::Zero();
    double degrees = 0;
    Eigen::Vector3d pivot = Eigen::Vector3d::Zero();
    int upAxis = 2;
    /// When the array is repeated on other objects, the pivot stays. Otherwise it keeps its place beside
    /// them.
    bool isPivotFixed = true;

    Eigen::Affine3d changeOf(std::int64_t copy) const;
};

/// Repeated on its own copies, it continues from the last. Throws an Error if the count is out of range or
/// an object cannot be copied.
Command arrayCommand(const Document& document, const std::vector<Handle>& objects,
                     const ArrayRequest& request);

enum class ArrayShape { Line, Arc, Spiral };

/// Twelve in all, each touching the next: a row, a ring or one turn of a stair. It uses the placed pivot, if
/// there is one.
ArrayRequest suggestedArray(const Editor& editor, const std::vector<Handle>& objects, ArrayShape shape);

} // namespace trestle
