#include "tests/formats/titanfall/synthetic/plain_search.h"

namespace trestle::titanfall {

std::optional<RayHit> searchPlainly(const MapState& state, const Ray& ray) {
    std::optional<RayHit> nearest;
    for (const std::uint32_t key : state.keys()) {
        const Header& header = state.header(key);
        header.data.forSoundTriangles([&](std::size_t triangle, const Triangle& corners) {
            if (const auto distance = meetFromFront(
                    ray, header.filing.model ? placed(state.placementOf(key), corners) : corners)) {
                keepNearer(nearest, {{state.numberOf(key), static_cast<std::uint32_t>(triangle)}, *distance});
            }
        });
    }
    return nearest;
}

} // namespace trestle::titanfall
