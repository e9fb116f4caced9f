#include "formats/titanfall/codec/packed_box.h"

namespace trestle::titanfall {

void appendPackedBox(Bytes& bytes, const PackedBox& box) {
    const std::size_t start = bytes.size();
    bytes.resize(start + packedBoxSize);
    for (std::size_t field = 0; field < box.size(); ++field) {
        store<std::int16_t>(bytes, start + 2 * field, box[field]);
    }
}

std::optional<PackedBox> packBox(const Vector3d& low, const Vector3d& high, double margin) {
    PackedBox box{0, 0, 0, INT16_MIN, 0, 0, 0, 0};
    for (int axis = 0; axis < 3; ++axis) {
        const double centre = std::round((low[axis] + high[axis]) / 2);
        const double extent = std::ceil(std::max(high[axis] - centre, centre - low[axis])) + margin;
        if (!(std::abs(centre) <= INT16_MAX && extent <= INT16_MAX)) {
            return std::nullopt;
        }
        box[axis] = static_cast<std::int16_t>(centre);
        box[4 + axis] = static_cast<std::int16_t>(extent);
    }
    return box;
}

bool TurnedBox::meets(const Ray& ray, double reach, double margin) const {
    const Vector3d start = alongAxes(ray.origin.cast<double>() - centre);
    const Vector3d step = alongAxes(ray.direction.cast<double>());
    double entry = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double extent = extents[axis] + margin;
        if (step[axis] == 0) {
            if (std::abs(start[axis]) > extent) {
                return false;
            }
            continue;
        }
        const double inverse = 1 / step[axis];
        entry = std::max(entry, -start[axis] * inverse - extent * std::abs(inverse));
        reach = std::min(reach, -start[axis] * inverse + extent * std::abs(inverse));
    }
    return entry <= reach;
}

Affine TurnedBox::placement() const {
    Affine result = Affine::Identity();
    result.linear().col(0) = Vector3d(cos, -sin, 0).cast<float>();
    result.linear().col(1) = Vector3d(sin, cos, 0).cast<float>();
    result.translation() = centre.cast<float>();
    return result;
}

} // namespace trestle::titanfall
