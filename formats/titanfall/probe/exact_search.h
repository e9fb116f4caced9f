#pragma once

#include "formats/titanfall/map/map_state.h"

namespace trestle::titanfall {

struct RayHit {
    /// The header by its number.
    Bevel triangle;
    double distance = 0;
};

/// Hits this close together are on the same surface.
constexpr double sameHitDistance = 1e-3;

struct BrushHit {
    /// Its key.
    std::uint32_t brush = 0;
    /// Its normal is in the world.
    BrushEntry entry;
};

/// The distance at which the ray meets the solid side of a triangle that is clockwise from that side.
std::optional<double> meetFromFront(const Ray& ray, const Triangle& corners);

/// Keeps the nearer hit. Of two at one distance it keeps the lower triangle, so that no order of search
/// matters.
void keepNearer(std::optional<RayHit>& nearest, const RayHit& hit);

/// `collision` is what compile() made of the state.
const TriangleIndex& indexOf(const MapState& state, const Collision& collision);

/// The first TriColl triangle on the ray, found without the map's own grid and nodes.
std::optional<RayHit> searchExactly(const TriangleIndex& index, const Ray& ray);
/// The same, and the triangles that the ray meets from behind on its way there, the nearest first.
std::optional<RayHit> searchExactly(const TriangleIndex& index, const Ray& ray, std::vector<RayHit>& backs);

/// Of the solid brushes, by key.
const BoxTree& brushTreeOf(const MapState& state, const Collision& collision);
/// Unset if the brush is not solid, or the ray does not enter it.
std::optional<BrushHit> meetBrush(const MapState& state, std::uint32_t brush, const Ray& ray);
/// The solid brushes that the ray enters first, in order of number: several if their sides coincide there.
/// They are found without the map's grid.
std::vector<BrushHit> searchBrushes(const MapState& state, const Collision& collision, const Ray& ray);

} // namespace trestle::titanfall
