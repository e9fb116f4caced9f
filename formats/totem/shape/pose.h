#pragma once

#include "formats/totem/codec/node.h"

namespace trestle::totem {

/// The sources disagree on how a node stores its quaternion, so each archive is asked.
enum class QuaternionOrder { WFirst, WLast };

Eigen::Matrix3d turnOf(const Pose& pose, QuaternionOrder order);
void setTurn(Pose& pose, const Eigen::Matrix3d& turn, QuaternionOrder order);
/// Translation × rotation × scale.
Eigen::Affine3d matrixOf(const Pose& pose, QuaternionOrder order);

/// The pose with that matrix that is most like `pose`; empty for a shear, which no pose has.
std::optional<Pose> poseWith(Pose pose, const Eigen::Affine3d& matrix, QuaternionOrder order);

Eigen::Affine3d affineOf(const Matrix4& stored);
/// Whether only rounding parts them.
bool nearlyEqual(const Eigen::Affine3d& first, const Eigen::Affine3d& second);

} // namespace trestle::totem
