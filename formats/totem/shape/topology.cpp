#include "formats/totem/shape/topology.h"

#include <numeric>

namespace trestle::totem {

Adjacency::Adjacency(std::size_t keys, const Pairs& pairs) : starts_(keys + 1), items_(pairs.size()) {
    for (const auto& pair : pairs) {
        ++starts_[pair.first + 1];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    std::vector<std::uint32_t> next = starts_;
    for (const auto& pair : pairs) {
        items_[next[pair.first]++] = pair.second;
    }
}

Topology::Topology(const Surface& surface) : isHandle(surface.vertices.size()) {
    Adjacency::Pairs points;
    Adjacency::Pairs sides;
    Adjacency::Pairs normals;
    for (std::uint32_t index = 0; index < surface.patches.size(); ++index) {
        const Patch& patch = surface.patches[index];
        const std::optional<Rim>& rim = rims.emplace_back(rimOf(surface, patch));
        if (!rim) {
            continue;
        }
        soundPatches.push_back(index);
        for (const std::uint16_t point : *rim) {
            points.emplace_back(point, index);
        }
        for (std::uint32_t corner = 0; corner < 4; ++corner) {
            sides.emplace_back(patch.curves[corner], index);
            if (patch.normals[corner] < surface.normals.size()) {
                normals.emplace_back(patch.normals[corner], 4 * index + corner);
            }
        }
    }
    patchesOfPoint = {surface.vertices.size(), points};
    patchesOfCurve = {surface.curves.size(), sides};
    cornersOfNormal = {surface.normals.size(), normals};

    Adjacency::Pairs curves;
    for (std::uint32_t index = 0; index < surface.curves.size(); ++index) {
        if (isSoundCurve(surface, index)) {
            for (const std::uint16_t point : surface.curves[index].points()) {
                curves.emplace_back(point, index);
            }
        }
    }
    curvesOfPoint = {surface.vertices.size(), curves};
    for (std::size_t point = 0; point < isHandle.size(); ++point) {
        const auto ends = [&](std::uint32_t curve) {
            return surface.curves[curve].start == point || surface.curves[curve].end == point;
        };
        isHandle[point] = !curvesOfPoint[point].empty() && std::ranges::none_of(curvesOfPoint[point], ends);
    }
}

void sortDistinct(std::vector<std::uint32_t>& numbers) {
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
}

} // namespace trestle::totem
