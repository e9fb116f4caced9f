#include "core/base/math.h"

#include <algorithm>

namespace trestle {

std::optional<float> intersect(const Ray& ray, const Triangle& triangle) {
    // Triangles overlap by this fraction, so that a ray cannot slip through a shared edge.
    constexpr float seam = 1e-5F;
    const Vector3 edgeU = triangle[1] - triangle[0];
    const Vector3 edgeV = triangle[2] - triangle[0];
    const Vector3 acrossV = ray.direction.cross(edgeV);
    const float inverse = 1 / edgeU.dot(acrossV);
    const Vector3 fromCorner = ray.origin - triangle[0];
    const float u = fromCorner.dot(acrossV) * inverse;
    if (!(u >= -seam && u <= 1 + seam)) {
        return std::nullopt;
    }
    const Vector3 acrossU = fromCorner.cross(edgeU);
    const float v = ray.direction.dot(acrossU) * inverse;
    const float distance = edgeV.dot(acrossU) * inverse;
    if (v >= -seam && u + v <= 1 + seam && distance >= 0) {
        return distance;
    }
    return std::nullopt;
}

Vector3 closestPoint(const Triangle& triangle, const Vector3& point) {
    const Vector3 normal = areaNormalOf(triangle);
    bool aboveFace = normal.squaredNorm() > 0;
    Vector3 nearest = triangle[0];
    for (std::size_t i = 0; i < 3; ++i) {
        const Vector3 edge = triangle[(i + 1) % 3] - triangle[i];
        const Vector3 offset = point - triangle[i];
        aboveFace = aboveFace && edge.cross(offset).dot(normal) >= 0;
        const float along =
            edge.isZero(0) ? 0 : std::clamp(offset.dot(edge) / edge.squaredNorm(), 0.0F, 1.0F);
        const Vector3 onEdge = triangle[i] + along * edge;
        if ((onEdge - point).squaredNorm() < (nearest - point).squaredNorm()) {
            nearest = onEdge;
        }
    }
    return aboveFace ? point - normal * ((point - triangle[0]).dot(normal) / normal.squaredNorm()) : nearest;
}

Box transformed(const Box& box, const Affine& transform) {
    if (box.isEmpty()) {
        return box;
    }
    // Whole columns of four, which are one instruction each: this runs for every node at each step of a drag.
    Eigen::Vector4f low = transform.matrix().col(3);
    Eigen::Vector4f high = low;
    for (int axis = 0; axis < 3; ++axis) {
        const Eigen::Vector4f toMin = transform.matrix().col(axis) * box.min()[axis];
        const Eigen::Vector4f toMax = transform.matrix().col(axis) * box.max()[axis];
        low += toMin.cwiseMin(toMax);
        high += toMin.cwiseMax(toMax);
    }
    return {low.head<3>(), high.head<3>()};
}

} // namespace trestle
