#pragma once

#include "formats/titanfall/derive/bevel_rule.h"

namespace trestle::titanfall {

/// Clears nearly all bevels within one header in a few float instructions each. It errs only towards doubt,
/// and what it doubts is measured in doubles.
class BevelScreen {
public:
    /// In columns: the x, y and z of a triangle's corners, the last one twice.
    using Corners = Eigen::Array<float, 4, 3>;

    BevelScreen() = default;
    /// `bounds` hold all corners that will be given.
    BevelScreen(const Box& bounds, std::size_t triangles)
        : centre_(bounds.center().cast<double>()),
          allowance_(bevelTolerance - (bounds.diagonal().norm() + 1.0) / (1 << 20)),
          planes_(triangles, Eigen::Array4f(0, 0, 0, 1)) {}

    void setPlane(std::size_t triangle, const Vector3d& a, const Vector3d& b, const Vector3d& c) {
        if (const Vector3d normal = (c - a).cross(b - a); normal.squaredNorm() > 0) {
            const Vector3d unit = normal * (1 / normal.norm());
            planes_[triangle] =
                Eigen::Array4d(unit.x(), unit.y(), unit.z(), unit.dot(a - centre_) + allowance_)
                    .cast<float>();
        }
    }

    Corners cornersOf(const Vector3d& a, const Vector3d& b, const Vector3d& c) const {
        Corners corners;
        for (int axis = 0; axis < 3; ++axis) {
            corners.col(axis) =
                (Eigen::Array4d(a[axis], b[axis], c[axis], c[axis]) - centre_[axis]).cast<float>();
        }
        return corners;
    }

    bool clears(const Corners& corners, std::span<const std::uint16_t> bevels) const {
        Eigen::Array4f highest = Eigen::Array4f::Zero();
        for (const std::size_t bevel : bevels) {
            if (bevel >= planes_.size()) {
                return false;
            }
            const Eigen::Array4f& plane = planes_[bevel];
            highest = highest.max(corners.col(0) * plane[0] + corners.col(1) * plane[1] +
                                  (corners.col(2) * plane[2] - plane[3]));
        }
        return highest.maxCoeff() <= 0;
    }

private:
    Vector3d centre_ = Vector3d::Zero();
    /// The tolerance, less what rounding can cost.
    double allowance_ = 0;
    std::vector<Eigen::Array4f> planes_;
};

} // namespace trestle::titanfall
