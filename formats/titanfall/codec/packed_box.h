#pragma once

#include "formats/titanfall/codec/vectors.h"

namespace trestle::titanfall {

/// A box that may be turned about Z, as TriColl nodes and the grid store it: centre, -32768 cos, half
/// extents, 32768 sin.
using PackedBox = std::array<std::int16_t, 8>;

constexpr std::size_t packedBoxSize = 16;

inline PackedBox loadPackedBox(const std::uint8_t* place) {
    PackedBox box;
    for (std::size_t field = 0; field < box.size(); ++field) {
        box[field] = loadUnchecked<std::int16_t>(place + 2 * field);
    }
    return box;
}

void appendPackedBox(Bytes& bytes, const PackedBox& box);

/// The least unturned box around `low` and `high`, grown by `margin`. Unset if 16 bits cannot hold it.
std::optional<PackedBox> packBox(const Vector3d& low, const Vector3d& high, double margin);

/// Its axes are (cos, -sin, 0), (sin, cos, 0) and Z.
struct TurnedBox {
    Vector3d centre = Vector3d::Zero();
    Vector3d extents = Vector3d::Zero();
    double cos = 1;
    double sin = 0;

    bool isTurned() const { return cos != 1 || sin != 0; }
    Vector3d alongAxes(const Vector3d& offset) const {
        return {cos * offset.x() - sin * offset.y(), sin * offset.x() + cos * offset.y(), offset.z()};
    }
    /// Negative inside.
    double distanceOutside(const Vector3& point) const {
        return (alongAxes(point.cast<double>() - centre).cwiseAbs() - extents).maxCoeff();
    }
    /// Whether the first `reach` units of the ray touch the box when that is grown by `margin`.
    bool meets(const Ray& ray, double reach, double margin) const;

    /// The box about its own centre and axes, and what puts that in its place.
    Box ownBox() const { return {-extents.cast<float>(), extents.cast<float>()}; }
    Affine placement() const;
};

/// For a box that is stored in the space p × scale + origin.
inline TurnedBox unpackBox(const PackedBox& box, const Vector3& origin = Vector3::Zero(), double scale = 1) {
    return {(Vector3d(box[0], box[1], box[2]) - origin.cast<double>()) / scale,
            Vector3d(box[4], box[5], box[6]) / scale, box[3] / -32768.0, box[7] / 32768.0};
}

} // namespace trestle::titanfall
