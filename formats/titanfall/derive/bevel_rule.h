#pragma once

#include "core/scene/box_tree.h"
#include "formats/titanfall/codec/bevels.h"

namespace trestle::titanfall {

/// A corner may be this far in front of a bevel's plane, and one must be farther than this behind it.
constexpr double bevelTolerance = 1.0 / 32;

/// How far each corner of `triangle` is in front of the plane of `other`.
inline Vector3d heightsAbove(const Triangle& other, const Vector3d& otherNormal, const Triangle& triangle) {
    const auto height = [&](const Vector3& corner) {
        return otherNormal.dot(corner.cast<double>() - other[0].cast<double>());
    };
    return {height(triangle[0]), height(triangle[1]), height(triangle[2])};
}

/// Where a header is. Only headers of one model can meet.
struct HeaderPlace {
    Box bounds;
    std::uint32_t model = 0;
};

/// Chooses bevels by the rule that covers Titanfall's own maps: a triangle that does not face steeply down
/// names each plane, of the triangles at its corners, that it lies behind.
class BevelChooser {
public:
    /// The headers must outlive it, and keep their shapes.
    BevelChooser(std::span<const TriColl> headers, std::vector<HeaderPlace> places);

    /// The headers that may share a corner with this one, itself included.
    std::vector<std::uint32_t> neighboursOf(std::uint32_t header) const;
    /// For each triangle of `header`, whether it shares a corner with one of `others`.
    std::vector<bool> touching(std::uint32_t header, std::span<const std::uint32_t> others) const;
    /// Sets the lists of the `wanted` triangles. Throws an Error if they cannot all be stored.
    void choose(std::uint32_t header, const std::vector<bool>& wanted, std::vector<BevelList>& lists) const;

private:
    std::span<const TriColl> headers_;
    std::vector<HeaderPlace> places_;
    BoxTree tree_;
};

} // namespace trestle::titanfall
