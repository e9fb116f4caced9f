#include "formats/totem/shape/pose.h"

namespace trestle::totem {

Eigen::Matrix3d turnOf(const Pose& pose, QuaternionOrder order) {
    const Eigen::Vector4d q = pose.rotation.cast<double>();
    const Eigen::Quaterniond turn =
        order == QuaternionOrder::WFirst ? Eigen::Quaterniond(q[0], q[1], q[2], q[3]) : Eigen::Quaterniond(q);
    return turn.normalized().toRotationMatrix();
}

void setTurn(Pose& pose, const Eigen::Matrix3d& turn, QuaternionOrder order) {
    const Eigen::Quaterniond q = Eigen::Quaterniond(turn).normalized();
    const Eigen::Vector4f stored =
        (order == QuaternionOrder::WFirst ? Eigen::Vector4d(q.w(), q.x(), q.y(), q.z()) : q.coeffs())
            .cast<float>();
    pose.rotation = stored.dot(pose.rotation) < 0 ? Eigen::Vector4f(-stored) : stored;
}

Eigen::Affine3d matrixOf(const Pose& pose, QuaternionOrder order) {
    Eigen::Affine3d matrix = Eigen::Affine3d::Identity();
    matrix.linear() = turnOf(pose, order) * pose.scale.cast<double>().asDiagonal();
    matrix.translation() = pose.translation.cast<double>();
    return matrix;
}

std::optional<Pose> poseWith(Pose pose, const Eigen::Affine3d& matrix, QuaternionOrder order) {
    Eigen::Vector3d scale = matrix.linear().colwise().norm();
    scale = (pose.scale.array() < 0).select(-scale, scale);
    if (matrix.linear().determinant() * scale.prod() < 0) {
        scale.x() = -scale.x();
    }
    const Eigen::Matrix3d turn = matrix.linear() * scale.cwiseInverse().asDiagonal();
    if (!((turn.transpose() * turn - Eigen::Matrix3d::Identity()).array().abs() < 1e-4).all()) {
        return std::nullopt;
    }
    // What only rounding would change keeps its bits.
    if (!turn.isApprox(turnOf(pose, order), 3e-7)) {
        setTurn(pose, turn, order);
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(scale[axis] - pose.scale[axis]) > 1e-6 * std::abs(scale[axis])) {
            pose.scale[axis] = static_cast<float>(scale[axis]);
        }
    }
    if (!matrix.translation().isApprox(pose.translation.cast<double>(), 3e-7)) {
        pose.translation = matrix.translation().cast<float>();
    }
    return pose;
}

Eigen::Affine3d affineOf(const Matrix4& stored) {
    Eigen::Affine3d matrix(stored.cast<double>());
    matrix.makeAffine();
    return matrix;
}

bool nearlyEqual(const Eigen::Affine3d& first, const Eigen::Affine3d& second) {
    return (first.linear() - second.linear()).norm() <= 1e-3 * first.linear().norm() &&
           (first.translation() - second.translation()).norm() <= 1e-2 + 1e-4 * first.translation().norm();
}

} // namespace trestle::totem
