#include "formats/titanfall/probe/exact_search.h"

namespace trestle::titanfall {

std::optional<double> meetFromFront(const Ray& ray, const Triangle& corners) {
    // Triangles overlap by this fraction, so that rounding lets no ray through a shared edge.
    constexpr double seam = 1e-9;
    const Vector3d first = corners[0].cast<double>();
    const Vector3d edgeU = corners[2].cast<double>() - first;
    const Vector3d edgeV = corners[1].cast<double>() - first;
    const Vector3d direction = ray.direction.cast<double>();
    const Vector3d acrossV = direction.cross(edgeV);
    const double facing = edgeU.dot(acrossV);
    // Below this, a triangle seen edge-on or of no area leaves only rounding noise.
    if (!(facing > 1e-14 * (edgeU.squaredNorm() + edgeV.squaredNorm()))) {
        return std::nullopt;
    }
    const Vector3d fromCorner = ray.origin.cast<double>() - first;
    const Vector3d acrossU = fromCorner.cross(edgeU);
    const double u = fromCorner.dot(acrossV) / facing;
    const double v = direction.dot(acrossU) / facing;
    const double distance = edgeV.dot(acrossU) / facing;
    return u >= -seam && v >= -seam && u + v <= 1 + seam && distance >= 0 ? std::optional(distance)
                                                                          : std::nullopt;
}

void keepNearer(std::optional<RayHit>& nearest, const RayHit& hit) {
    if (!nearest || std::pair(hit.distance, hit.triangle) < std::pair(nearest->distance, nearest->triangle)) {
        nearest = hit;
    }
}

const TriangleIndex& indexOf(const MapState& state, const Collision& collision) {
    return collision.index.get([&] {
        std::vector<Box> bounds;
        std::vector<Affine> placements;
        for (const std::uint32_t key : state.keys()) {
            placements.push_back(state.placementOf(key));
            bounds.push_back(transformed(state.boundsOf(key), placements.back()));
        }
        return TriangleIndex(bounds, [&collision, placements](std::size_t header) {
            std::vector<TriangleIndex::Entry> entries;
            collision.table.headers[header].forSoundTriangles(
                [&](std::size_t triangle, const Triangle& corners) {
                    entries.push_back(
                        {placed(placements[header], corners), static_cast<std::uint32_t>(triangle)});
                });
            return entries;
        });
    });
}

std::optional<RayHit> searchExactly(const TriangleIndex& index, const Ray& ray) {
    std::vector<RayHit> backs;
    return searchExactly(index, ray, backs);
}

std::optional<RayHit> searchExactly(const TriangleIndex& index, const Ray& ray, std::vector<RayHit>& backs) {
    std::optional<RayHit> nearest;
    float reach = std::numeric_limits<float>::max();
    index.along(ray, reach, [&](std::uint32_t header, const TriangleIndex::Entry& entry) {
        if (const std::optional<double> distance = meetFromFront(ray, entry.corners)) {
            keepNearer(nearest, {{header, entry.number}, *distance});
            reach = std::min(reach, static_cast<float>(*distance * 1.00001 + 0.01));
        } else if (const std::optional<double> behind =
                       meetFromFront(ray, {entry.corners[0], entry.corners[2], entry.corners[1]})) {
            backs.push_back({{header, entry.number}, *behind});
        }
    });
    // The back of a two-sided sheet lies where its front stops the ray.
    std::erase_if(backs, [&](const RayHit& back) {
        return nearest && back.distance > nearest->distance - sameHitDistance;
    });
    std::ranges::sort(backs, {}, [](const RayHit& back) { return std::pair(back.distance, back.triangle); });
    // At an edge, the ray meets both triangles.
    backs.erase(std::unique(backs.begin(), backs.end(),
                            [](const RayHit& first, const RayHit& second) {
                                return second.distance - first.distance <= sameHitDistance;
                            }),
                backs.end());
    return nearest;
}

std::optional<BrushHit> meetBrush(const MapState& state, std::uint32_t brush, const Ray& ray) {
    const Affine& placement = state.placementOfBrush(brush);
    const Matrix3 toModel = placement.linear().transpose();
    const Ray local{toModel * (ray.origin - placement.translation()), toModel * ray.direction};
    std::optional<BrushEntry> entry =
        state.isSolidBrush(brush) ? enterBrush(state.brushes()[brush].stored.shape, local) : std::nullopt;
    if (!entry) {
        return std::nullopt;
    }
    entry->normal = placement.linear() * entry->normal;
    return BrushHit{brush, *entry};
}

const BoxTree& brushTreeOf(const MapState& state, const Collision& collision) {
    return collision.brushTree.get([&] {
        std::vector<Box> bounds(state.brushes().rowCount());
        for (std::size_t key = 0; key < bounds.size(); ++key) {
            if (state.isSolidBrush(key)) {
                bounds[key] = transformed(state.brushes()[key].stored.bounds(), state.placementOfBrush(key));
            }
        }
        return BoxTree(bounds);
    });
}

std::vector<BrushHit> searchBrushes(const MapState& state, const Collision& collision, const Ray& ray) {
    const BoxTree& tree = brushTreeOf(state, collision);
    std::vector<BrushHit> hits;
    double nearest = std::numeric_limits<double>::infinity();
    float reach = std::numeric_limits<float>::max();
    tree.along(ray, reach, [&](std::uint32_t brush) {
        if (const std::optional<BrushHit> hit = meetBrush(state, brush, ray)) {
            hits.push_back(*hit);
            nearest = std::min(nearest, hit->entry.distance);
            reach = std::min(reach, static_cast<float>(nearest * 1.00001 + 0.01));
        }
    });
    std::erase_if(hits, [&](const BrushHit& hit) { return hit.entry.distance > nearest + sameHitDistance; });
    std::ranges::sort(hits, {}, &BrushHit::brush);
    return hits;
}

} // namespace trestle::titanfall
