#pragma once

#include "core/base/math.h"
#include "core/io/bytes.h"

namespace trestle::titanfall {

using Vector3d = Eigen::Vector3d;

constexpr std::size_t vectorSize = 12;

/// False for what is not finite, or so far out that arithmetic on it could overflow.
inline bool isUsable(const Vector3& point) {
    constexpr float farthest = 1e7F;
    return std::abs(point.x()) <= farthest && std::abs(point.y()) <= farthest &&
           std::abs(point.z()) <= farthest;
}

inline Vector3 loadVector(const std::uint8_t* place) {
    return {loadUnchecked<float>(place), loadUnchecked<float>(place + 4), loadUnchecked<float>(place + 8)};
}

inline void storeVector(std::span<std::uint8_t> bytes, std::size_t offset, const Vector3& vector) {
    for (int axis = 0; axis < 3; ++axis) {
        store<float>(bytes, offset + sizeof(float) * axis, vector[axis]);
    }
}

inline void appendVector(Bytes& bytes, const Vector3& vector) {
    bytes.resize(bytes.size() + vectorSize);
    storeVector(bytes, bytes.size() - vectorSize, vector);
}

inline Box boundsOf(const Triangle& corners) {
    return {corners[0].cwiseMin(corners[1]).cwiseMin(corners[2]),
            corners[0].cwiseMax(corners[1]).cwiseMax(corners[2])};
}

inline Vector3 middleOf(const Triangle& corners) {
    return (corners[0] + corners[1] + corners[2]) / 3;
}

inline Triangle placed(const Affine& placement, const Triangle& corners) {
    return {placement * corners[0], placement * corners[1], placement * corners[2]};
}

/// Of a triangle that is clockwise from the front, as the map's are. Zero if it has no area.
inline Vector3d frontNormal(const Triangle& corners) {
    const Vector3d first = corners[0].cast<double>();
    return (corners[2].cast<double>() - first).cross(corners[1].cast<double>() - first).normalized();
}

} // namespace trestle::titanfall
