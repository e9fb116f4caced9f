#pragma once

#include "core/scene/box_tree.h"
#include "formats/titanfall/map/map_state.h"

namespace trestle::titanfall {

/// A corner may be this far in front of a bevel's plane, and one must be farther than this behind it.
constexpr double bevelTolerance = 1.0 / 32;
/// A corner that is farther in front than this is a fault, even allowing for rounding.
constexpr double bevelReach = bevelTolerance + 1.0 / 512;

/// How far each corner of `triangle` is in front of the plane through `point`.
inline Vector3d heightsAbove(const Vector3& point, const Vector3d& normal, const Triangle& triangle) {
    const auto height = [&](const Vector3& corner) {
        return normal.dot(corner.cast<double>() - point.cast<double>());
    };
    return {height(triangle[0]), height(triangle[1]), height(triangle[2])};
}

/// Where a header is. Only headers of one model can meet.
struct HeaderPlace {
    Box bounds;
    std::uint32_t model = 0;
};

/// By number.
std::vector<HeaderPlace> placesOf(const MapState& state);

/// Chooses bevels by the rule that covers Titanfall's own maps: a triangle that does not face steeply down
/// names each plane, of the triangles at its corners, that it lies behind.
class BevelChooser {
public:
    /// The headers must outlive it, and keep their shapes.
    BevelChooser(std::span<const TriColl> headers, std::vector<HeaderPlace> places);

    /// For choosing in many headers. Boxes around long triangles overlap so much that finding corners by them
    /// would take quadratic time.
    void indexAllCorners();

    /// The headers that may share a corner with this one, itself included.
    std::vector<std::uint32_t> neighboursOf(std::uint32_t header) const;
    /// For each triangle of `header`, whether it shares a corner with one of `others`.
    std::vector<bool> touching(std::uint32_t header, std::span<const std::uint32_t> others) const;
    /// Sets the lists of the `wanted` triangles. Throws an Error if they cannot all be stored.
    void choose(std::uint32_t header, const std::vector<bool>& wanted, std::vector<BevelList>& lists) const;

private:
    struct Face;

    struct CornerUse {
        std::array<float, 3> position;
        std::uint32_t triangle = 0;
    };

    std::span<const CornerUse> usesAt(std::uint32_t header, const Vector3& corner) const;
    /// The triangles that `header` can meet at a corner; none if the corner is crowded.
    std::vector<Face> facesAt(std::uint32_t header, const Vector3& corner) const;
    static BevelList bevelsAmong(std::vector<const Face*>& candidates, std::uint32_t header,
                                 const Triangle& corners);

    std::span<const TriColl> headers_;
    std::vector<HeaderPlace> places_;
    BoxTree tree_;
    /// For each header, by position.
    std::vector<Lazy<std::vector<CornerUse>>> corners_;
    /// The headers that have a vertex in each bucket of a hash table, end to end; empty unless it is indexed.
    std::vector<std::uint32_t> bucketStarts_;
    std::vector<std::uint32_t> bucketHeaders_;
};

} // namespace trestle::titanfall
