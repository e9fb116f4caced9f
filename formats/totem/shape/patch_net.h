#pragma once

#include "formats/totem/codec/surface.h"

namespace trestle::totem {

/// The vertex numbers around a patch. Side i starts at entry 3 i with its corner, followed by two handles.
using Rim = std::array<std::uint16_t, 12>;

/// The 16 control points, row by row, with u along a row.
using Net = std::array<Vector3, 16>;

using Cubic = std::array<Vector3, 4>;

bool isSoundCurve(const Surface& surface, std::size_t curve);
/// The vertex numbers of a side, from its corner to the next. Its curve must exist.
std::array<std::uint16_t, 4> sideOf(const Surface& surface, const Patch& patch, std::size_t side);
/// Empty if an index is out of range.
std::optional<Rim> rimOf(const Surface& surface, const Patch& patch);

/// `points` is any table of vertices.
template <typename Points>
Net netOf(const Rim& rim, const Points& points) {
    constexpr std::array<std::size_t, 12> places{0, 1, 2, 3, 7, 11, 15, 14, 13, 12, 8, 4};
    Net net;
    for (std::size_t i = 0; i < rim.size(); ++i) {
        net[places[i]] = points[rim[i]];
    }
    // Each inner point completes the parallelogram at its corner.
    net[5] = net[1] + net[4] - net[0];
    net[6] = net[2] + net[7] - net[3];
    net[9] = net[13] + net[8] - net[12];
    net[10] = net[11] + net[14] - net[15];
    return net;
}

template <typename Points>
Cubic cubicOf(const Curve& curve, const Points& points) {
    return {points[curve.start], points[curve.startHandle], points[curve.endHandle], points[curve.end]};
}

/// A corner of a patch, and the handles after and before it.
inline std::array<std::uint16_t, 3> cornerOf(const Rim& rim, std::size_t corner) {
    return {rim[3 * corner], rim[3 * corner + 1], rim[(3 * corner + 11) % 12]};
}

/// Points to the front, and is as long as the two handles span.
template <typename Points>
Eigen::Vector3d cornerNormal(const Rim& rim, std::size_t corner, const Points& points) {
    const auto [at, after, before] = cornerOf(rim, corner);
    const Eigen::Vector3d back = (points[before] - points[at]).template cast<double>();
    return back.cross((points[after] - points[at]).template cast<double>());
}

Vector3 pointOn(const Cubic& cubic, float t);

} // namespace trestle::totem
