#include "tests/formats/ratchet/synthetic/synthetic_collision.h"

#include "formats/ratchet/collision/collision_mesh.h"

#include <map>
#include <set>

namespace trestle::ratchet {
namespace {

std::vector<Vector3> finestPointsOf(const TieClass& tieClass) {
    std::vector<Vector3> points;
    for (const TiePacket& packet : tieClass.lods[0]) {
        for (const TieVertex& vertex : packet.vertices) {
            points.push_back(tieClass.toClassSpace(vertex.position));
        }
    }
    return points;
}

/// Anticlockwise from above, around the points that lie within `reach` of height `z`.
std::vector<Vector3> hullRing(const std::vector<Vector3>& points, const Box& bounds, float z, float reach,
                              int sides, float offset) {
    Box slice;
    for (const Vector3& point : points) {
        if (std::abs(point.z() - z) <= reach) {
            slice.extend(point);
        }
    }
    const Box& around = slice.isEmpty() ? bounds : slice;
    std::vector<Vector3> ring;
    for (int side = 0; side < sides; ++side) {
        const float angle =
            2 * std::numbers::pi_v<float> * (static_cast<float>(side) + 0.5F) / static_cast<float>(sides);
        const Vector3 direction(std::cos(angle), std::sin(angle), 0);
        const Vector3 radii = around.sizes().array() / 2 + offset;
        ring.emplace_back(around.center() +
                          radii.cwiseProduct(direction) / direction.lpNorm<Eigen::Infinity>());
        ring.back().z() = z;
    }
    return ring;
}

/// Counts the hull's vertices into its cells, unless it would crowd one or leave the grid.
bool findRoom(std::map<GridCell, std::size_t>& vertexCounts, const std::vector<CollisionFace>& hull) {
    constexpr std::size_t crowded = 200;
    std::map<GridCell, std::set<std::array<float, 3>>> vertices;
    for (const CollisionFace& face : hull) {
        if (!isInsideGrid(face)) {
            return false;
        }
        for (const GridCell cell : cellsTouchedBy(face)) {
            for (const Vector3& corner : face.points()) {
                vertices[cell].insert({corner.x(), corner.y(), corner.z()});
            }
        }
    }
    if (std::ranges::any_of(vertices, [&](const auto& cell) {
            return vertexCounts[cell.first] + cell.second.size() > crowded;
        })) {
        return false;
    }
    for (const auto& [cell, corners] : vertices) {
        vertexCounts[cell] += corners.size();
    }
    return true;
}

} // namespace

std::vector<CollisionFace> coarseHull(const TieClass& tieClass, int sides, int bands, float offset,
                                      std::uint8_t type) {
    const std::vector<Vector3> points = finestPointsOf(tieClass);
    Box bounds;
    for (const Vector3& point : points) {
        bounds.extend(point);
    }
    const float rise = (bounds.sizes().z() + 2 * offset) / static_cast<float>(bands);
    std::vector<std::vector<Vector3>> rings;
    for (int ring = 0; ring <= bands; ++ring) {
        const float z = bounds.min().z() - offset + static_cast<float>(ring) * rise;
        rings.push_back(hullRing(points, bounds, z, rise / 2 + offset, sides, offset));
    }
    std::vector<CollisionFace> faces;
    for (int band = 0; band < bands; ++band) {
        for (int side = 0; side < sides; ++side) {
            const int next = (side + 1) % sides;
            faces.push_back(
                {{rings[band][side], rings[band + 1][side], rings[band + 1][next], rings[band][next]},
                 4,
                 type});
        }
    }
    for (int side = 1; side + 1 < sides; ++side) {
        faces.push_back(
            CollisionFace::of(rings.front()[0], rings.front()[side], rings.front()[side + 1], type));
        faces.push_back(CollisionFace::of(rings.back()[0], rings.back()[side + 1], rings.back()[side], type));
    }
    return faces;
}

std::vector<CollisionFace> groundFaces(const Box& area, float step, const GroundHeight& height) {
    const auto corner = [&](int column, int row) {
        const Vector3 spot =
            area.min() + step * Vector3(static_cast<float>(column), static_cast<float>(row), 0);
        return roundedCorner({spot.x(), spot.y(), height(spot.x(), spot.y())});
    };
    const Eigen::Array3i counts = (area.sizes().array() / step).ceil().cast<int>();
    std::vector<CollisionFace> faces;
    for (int y = 0; y < counts.y(); ++y) {
        for (int x = 0; x < counts.x(); ++x) {
            faces.push_back({{corner(x, y), corner(x, y + 1), corner(x + 1, y + 1), corner(x + 1, y)}, 4});
        }
    }
    return faces;
}

Bytes syntheticCollision(const std::vector<TieClass>& classes, const std::vector<TieInstance>& ties,
                         const GroundHeight& height) {
    // The largest levels are made to measure the handling of ties, and their collision would not fit the
    // format.
    constexpr std::size_t solidTies = 2500;
    std::map<std::int32_t, std::vector<CollisionFace>> hulls;
    for (const TieClass& tieClass : classes) {
        hulls[tieClass.number] = coarseHull(tieClass, 12, 5, 0.15F, 1 + tieClass.number % 12);
    }
    std::vector<CollisionFace> faces;
    Box area;
    std::map<GridCell, std::size_t> vertexCounts;
    for (const TieInstance& tie : std::span(ties).first(std::min(ties.size(), solidTies))) {
        std::vector<CollisionFace> hull = hulls.at(tie.classNumber);
        for (CollisionFace& face : hull) {
            face = roundedFace(transformedFace(face, tie.matrix.usableTransform().cast<double>()));
        }
        if (findRoom(vertexCounts, hull)) {
            for (const CollisionFace& face : hull) {
                faces.push_back(face);
                area.extend(face.bounds());
            }
        }
    }
    if (!area.isEmpty()) {
        const Box wider = Box((area.min().array() - 8).floor(), area.max().array() + 8)
                              .intersection(Box(Vector3::Zero(), Vector3::Constant(collisionExtent - 4)));
        std::ranges::copy(groundFaces(wider, wider.sizes().x() < 400 ? 3 : 8, height),
                          std::back_inserter(faces));
    }
    return newCollisionBlock(faces);
}

} // namespace trestle::ratchet
