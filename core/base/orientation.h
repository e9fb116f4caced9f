#pragma once

#include "core/base/math.h"

// A stored matrix seen as rotation and scale. The matrix stays the truth: changing one view keeps
// the other, and keeps any shear.
namespace trestle {

/// Rz·Ry·Rx from degrees. Quarter turns are exact.
Eigen::Matrix3d rotationFromDegrees(const Eigen::Vector3d& degrees);

/// Degrees for Rz·Ry·Rx, with the rounding noise of a float matrix taken out.
Vector3 rotationOf(const Matrix3& linear);
/// The lengths of the columns; a mirror makes x negative.
Vector3 scaleOf(const Matrix3& linear);

Matrix3 withRotation(const Matrix3& linear, const Vector3& degrees);
/// Leaves alone, bit for bit, each column whose scale stays.
Matrix3 withScale(const Matrix3& linear, const Vector3& scale);

/// Applies `linear` about `pivot`.
Eigen::Affine3d aboutPivot(const Eigen::Matrix3d& linear, const Eigen::Vector3d& pivot);
Eigen::Affine3d translationBy(const Eigen::Vector3d& offset);
bool isTranslation(const Eigen::Affine3d& change);

} // namespace trestle
