#pragma once

#include <Eigen/Geometry>

#include <array>
#include <cstdint>
#include <numbers>
#include <optional>

namespace trestle {

using Vector2 = Eigen::Vector2f;
using Vector3 = Eigen::Vector3f;
using Matrix3 = Eigen::Matrix3f;
using Matrix4 = Eigen::Matrix4f;
using Affine = Eigen::Affine3f;
using Box = Eigen::AlignedBox3f;
using Triangle = std::array<Vector3, 3>;

constexpr double radiansPerDegree = std::numbers::pi / 180;

struct Sphere {
    Vector3 centre = Vector3::Zero();
    float radius = 0;
};

/// The direction has length 1, so that a distance along it is in world units.
struct Ray {
    Vector3 origin = Vector3::Zero();
    Vector3 direction = Vector3::UnitX();

    Vector3 at(float distance) const { return origin + distance * direction; }
};

/// Towards the side from which the corners run counter-clockwise, and twice as long as the area.
inline Vector3 areaNormalOf(const Triangle& triangle) {
    return (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]);
}

/// The distance at which the ray meets either side of the triangle.
std::optional<float> intersect(const Ray& ray, const Triangle& triangle);

Vector3 closestPoint(const Triangle& triangle, const Vector3& point);

/// The box around a box that has been moved by `transform`.
Box transformed(const Box& box, const Affine& transform);

} // namespace trestle
