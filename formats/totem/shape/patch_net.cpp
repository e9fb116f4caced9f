#include "formats/totem/shape/patch_net.h"

namespace trestle::totem {

bool isSoundCurve(const Surface& surface, std::size_t curve) {
    return curve < surface.curves.size() &&
           std::ranges::max(surface.curves[curve].points()) < surface.vertices.size();
}

std::array<std::uint16_t, 4> sideOf(const Surface& surface, const Patch& patch, std::size_t side) {
    std::array<std::uint16_t, 4> points = surface.curves[patch.curves[side]].points();
    if (patch.reversed(side)) {
        std::ranges::reverse(points);
    }
    return points;
}

std::optional<Rim> rimOf(const Surface& surface, const Patch& patch) {
    Rim rim{};
    for (std::size_t side = 0; side < 4; ++side) {
        if (!isSoundCurve(surface, patch.curves[side])) {
            return std::nullopt;
        }
        std::copy_n(sideOf(surface, patch, side).begin(), 3, &rim[3 * side]);
    }
    return rim;
}

Vector3 pointOn(const Cubic& cubic, float t) {
    const float s = 1 - t;
    return s * s * s * cubic[0] + 3 * t * s * s * cubic[1] + 3 * t * t * s * cubic[2] + t * t * t * cubic[3];
}

} // namespace trestle::totem
