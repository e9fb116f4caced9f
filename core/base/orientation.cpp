#include "core/base/orientation.h"

#include <cmath>

namespace trestle {
namespace {

Eigen::Matrix3d turnAbout(int axis, double degrees) {
    double sine = std::sin(degrees * radiansPerDegree);
    double cosine = std::cos(degrees * radiansPerDegree);
    if (std::fmod(degrees, 90) == 0) {
        sine = std::round(sine);
        cosine = std::round(cosine);
    }
    const int first = (axis + 1) % 3;
    const int second = (axis + 2) % 3;
    Eigen::Matrix3d turn = Eigen::Matrix3d::Identity();
    turn(first, first) = turn(second, second) = cosine;
    turn(second, first) = sine;
    turn(first, second) = -sine;
    return turn;
}

Eigen::Vector3d exactScale(const Eigen::Matrix3d& linear) {
    Eigen::Vector3d scale = linear.colwise().norm();
    if (linear.determinant() < 0) {
        scale.x() = -scale.x();
    }
    return scale;
}

/// The rotation that takes X along the first column and Y towards the second.
Eigen::Matrix3d exactRotation(const Eigen::Matrix3d& linear) {
    const Eigen::Vector3d x = linear.col(0).normalized() * (linear.determinant() < 0 ? -1 : 1);
    const Eigen::Vector3d z = x.cross(linear.col(1)).normalized();
    Eigen::Matrix3d rotation;
    rotation << x, z.cross(x), z;
    return rotation.allFinite() && rotation.determinant() > 0.5 ? rotation : Eigen::Matrix3d::Identity();
}

/// The nearest multiple of `step` if only noise lies between it and `exact`.
float withoutNoise(double exact, double step, double noise) {
    const double round = std::round(exact / step) * step;
    return static_cast<float>(std::abs(round - exact) <= noise ? round : exact) + 0.0F;
}

} // namespace

Eigen::Matrix3d rotationFromDegrees(const Eigen::Vector3d& degrees) {
    return turnAbout(2, degrees.z()) * turnAbout(1, degrees.y()) * turnAbout(0, degrees.x());
}

Vector3 rotationOf(const Matrix3& linear) {
    const Eigen::Matrix3d r = exactRotation(linear.cast<double>());
    const double level = std::hypot(r(0, 0), r(1, 0));
    const bool gimbalLocked = level < 1e-6;
    const Eigen::Vector3d radians(
        gimbalLocked ? 0 : std::atan2(r(2, 1), r(2, 2)), std::atan2(-r(2, 0), level),
        gimbalLocked ? std::atan2(-r(0, 1), r(1, 1)) : std::atan2(r(1, 0), r(0, 0)));
    Vector3 degrees;
    for (int axis = 0; axis < 3; ++axis) {
        const float angle = withoutNoise(radians[axis] / radiansPerDegree, 1e-3, 2e-5);
        degrees[axis] = angle == -180 ? 180 : angle;
    }
    return degrees;
}

Vector3 scaleOf(const Matrix3& linear) {
    const Eigen::Vector3d exact = exactScale(linear.cast<double>());
    Vector3 scale;
    for (int axis = 0; axis < 3; ++axis) {
        scale[axis] = withoutNoise(exact[axis], 1e-4, 3e-7 * std::abs(exact[axis]));
    }
    return scale;
}

Matrix3 withRotation(const Matrix3& linear, const Vector3& degrees) {
    const Eigen::Matrix3d exact = linear.cast<double>();
    Eigen::Matrix3d unturned = exactRotation(exact).transpose() * exact;
    for (int column = 0; column < 3; ++column) {
        const double noise = 3e-7 * unturned.col(column).norm();
        unturned.col(column) = (unturned.col(column).array().abs() < noise).select(0, unturned.col(column));
    }
    return (rotationFromDegrees(degrees.cast<double>()) * unturned).cast<float>();
}

Matrix3 withScale(const Matrix3& linear, const Vector3& scale) {
    const Eigen::Matrix3d exact = linear.cast<double>();
    const Eigen::Vector3d before = exactScale(exact);
    const Vector3 shown = scaleOf(linear);
    Matrix3 result = linear;
    for (int axis = 0; axis < 3; ++axis) {
        if (scale[axis] != shown[axis]) {
            const bool lost = !std::isnormal(before[axis]);
            const Eigen::Vector3d unit =
                lost ? exactRotation(exact).col(axis).eval() : exact.col(axis) / before[axis];
            result.col(axis) = (unit * scale[axis]).cast<float>();
        }
    }
    return result;
}

Eigen::Affine3d aboutPivot(const Eigen::Matrix3d& linear, const Eigen::Vector3d& pivot) {
    Eigen::Affine3d change = translationBy(pivot - linear * pivot);
    change.linear() = linear;
    return change;
}

Eigen::Affine3d translationBy(const Eigen::Vector3d& offset) {
    return Eigen::Affine3d(Eigen::Translation3d(offset));
}

bool isTranslation(const Eigen::Affine3d& change) {
    return change.linear() == Eigen::Matrix3d::Identity();
}

} // namespace trestle
