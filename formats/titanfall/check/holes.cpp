#include "formats/titanfall/check/holes.h"

#include "core/base/parallel.h"
#include "formats/titanfall/probe/exact_search.h"

#include <atomic>

namespace trestle::titanfall {
namespace {

/// An edge that is this close to other collision rests on it.
constexpr float restingDistance = 1;
/// A player is 72 high, so nobody gets to an edge that lies less far behind a surface.
constexpr float buriedDepth = 64;

/// A triangle's use of an edge. Uses of one edge have the same `edge`.
struct EdgeOfTriangle {
    std::uint64_t edge = 0;
    std::uint16_t header = 0;
    std::uint16_t triangle = 0;
    std::uint8_t corner = 0;
    bool runsUp = false;
};

/// Calls `visit(uses)` for each edge.
template <typename Visit>
void forSharedEdges(std::vector<EdgeOfTriangle>& uses, Visit&& visit) {
    std::sort(uses.begin(), uses.end(),
              [](const EdgeOfTriangle& one, const EdgeOfTriangle& other) { return one.edge < other.edge; });
    for (std::size_t first = 0, last = 0; first < uses.size(); first = last) {
        while (last < uses.size() && uses[last].edge == uses[first].edge) {
            ++last;
        }
        visit(std::span<const EdgeOfTriangle>(uses).subspan(first, last - first));
    }
}

class HoleFinder {
public:
    HoleFinder(const MapState& state, const Collision& collision)
        : state_(state), collision_(collision), keys_(state.keys()), index_(indexOf(state, collision)),
          brushes_(brushTreeOf(state, collision)), marks_(keys_.size()), isShell_(keys_.size()) {
        for (std::size_t header = 0; header < keys_.size(); ++header) {
            const Header& own = state.header(keys_[header]);
            marks_[header].resize(own.data.triangleCount());
            isShell_[header] = state.opened().isTrigger(own.filing.model) ||
                               (own.data.record.texture < state.textures().size() &&
                                isSkyOrTool(state.textures()[own.data.record.texture]));
        }
    }

    HolePieces find(Progress& progress) {
        // Most edges are shared within their header, which leaves few for the whole map to sort.
        std::vector<std::vector<EdgeOfTriangle>> unshared(keys_.size());
        parallelFor(keys_.size(), [&](std::size_t header) {
            progress.report(0.1);
            unshared[header] = edgesLeftBy(header);
        });
        std::vector<EdgeOfTriangle> all;
        for (const std::vector<EdgeOfTriangle>& some : unshared) {
            all.insert(all.end(), some.begin(), some.end());
        }
        forSharedEdges(all, [&](std::span<const EdgeOfTriangle> uses) { mark(uses); });

        std::vector<HolePieces> found(keys_.size());
        std::atomic<std::size_t> done = 0;
        parallelFor(keys_.size(), [&](std::size_t header) {
            progress.report(0.3 + 0.7 * static_cast<double>(done++) / static_cast<double>(keys_.size()));
            found[header] = isShell_[header] ? HolePieces() : piecesOf(header);
        });
        HolePieces pieces;
        for (const HolePieces& some : found) {
            std::ranges::copy(some.openEdges, std::back_inserter(pieces.openEdges));
            std::ranges::copy(some.floorsFacingDown, std::back_inserter(pieces.floorsFacingDown));
        }
        return pieces;
    }

private:
    /// In marks_, above a bit for each corner whose edge no other triangle has.
    static constexpr std::uint8_t woundAgainstFloor = 8;
    static constexpr std::uint8_t woundAgainstNeighbour = 16;

    enum class Met { Nothing, Front, Back };

    const TriColl& dataOf(std::size_t header) const { return state_.header(keys_[header]).data; }

    Triangle inWorld(std::size_t header, const Triangle& corners) const {
        return state_.header(keys_[header]).filing.model ? placed(state_.placementOf(keys_[header]), corners)
                                                         : corners;
    }

    double normalZOf(const EdgeOfTriangle& use) const {
        const std::optional<Triangle> corners = dataOf(use.header).corners(use.triangle);
        return corners ? frontNormal(inWorld(use.header, *corners)).z() : 0;
    }

    std::vector<EdgeOfTriangle> edgesLeftBy(std::size_t header) {
        const TriColl& data = dataOf(header);
        std::vector<std::uint64_t> points(data.vertexCount());
        for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
            points[vertex] = hashOfPoint(data.vertex(vertex));
        }
        const std::uint64_t model = state_.header(keys_[header]).filing.model.value_or(0);
        std::vector<EdgeOfTriangle> uses;
        uses.reserve(3 * data.triangleCount());
        data.forSoundTriangles([&](std::size_t triangle, const Triangle&) {
            const std::array<std::uint32_t, 3> corners = data.word(triangle).corners();
            for (std::uint8_t corner = 0; corner < 3; ++corner) {
                const std::uint64_t from = points[corners[corner]];
                const std::uint64_t to = points[corners[(corner + 1) % 3]];
                uses.push_back({std::min(from, to) * 0xC2B2AE3D27D4EB4F + std::max(from, to) + model,
                                static_cast<std::uint16_t>(header), static_cast<std::uint16_t>(triangle),
                                corner, from < to});
            }
        });
        std::vector<EdgeOfTriangle> left;
        forSharedEdges(uses, [&](std::span<const EdgeOfTriangle> shared) {
            if (shared.size() != 2 || shared[0].runsUp == shared[1].runsUp) {
                left.insert(left.end(), shared.begin(), shared.end());
            }
        });
        return left;
    }

    /// Neighbours that face the same way run along their edge in opposite directions.
    void mark(std::span<const EdgeOfTriangle> uses) {
        if (uses.size() == 1) {
            marks_[uses[0].header][uses[0].triangle] |= 1U << uses[0].corner;
        }
        for (std::size_t own = 0; uses.size() == 2 && uses[0].runsUp == uses[1].runsUp && own < 2; ++own) {
            marks_[uses[own].header][uses[own].triangle] |=
                woundAgainstNeighbour | (normalZOf(uses[1 - own]) > 0 ? woundAgainstFloor : 0);
        }
    }

    HolePieces piecesOf(std::size_t header) const {
        HolePieces pieces;
        dataOf(header).forSoundTriangles([&](std::size_t triangle, const Triangle& stored) {
            const Triangle corners = inWorld(header, stored);
            const Vector3 upwards = -areaNormalOf(corners);
            const std::uint8_t marks = marks_[header][triangle];
            if ((marks == 0 && upwards.z() >= 0) || upwards.isZero(0)) {
                return;
            }
            const Handle part = handleOf(kind::triangle, keys_[header], triangle);
            const Bevel own{static_cast<std::uint32_t>(header), static_cast<std::uint32_t>(triangle)};
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const Triangle turned{corners[corner], corners[(corner + 1) % 3], corners[(corner + 2) % 3]};
                if ((marks >> corner & 1) != 0 && isOpen(own, turned)) {
                    pieces.openEdges.push_back({part, turned});
                }
            }
            if (frontNormal(corners).z() < -leastFloorNormal &&
                ((marks & woundAgainstFloor) != 0 ||
                 isNoCeiling(own, middleOf(corners), (marks & woundAgainstNeighbour) != 0))) {
                pieces.floorsFacingDown.push_back({part, corners});
            }
        });
        return pieces;
    }

    /// For the edge from the first corner to the second.
    bool isOpen(const Bevel& own, const Triangle& corners) const {
        return std::ranges::any_of(std::array{0.5F, 0.15F, 0.85F}, [&](float along) {
            const Vector3 point = corners[0] + along * (corners[1] - corners[0]);
            const Vector3 inwards = corners[2] - point;
            // Buried is an edge under a floor, or one whose triangle comes out through another surface.
            return !index_.hasOtherTriangleNear(point, restingDistance, own.header, own.triangle) &&
                   !isAtBrush(point) && firstMet(own, {point, Vector3::UnitZ()}, buriedDepth) != Met::Back &&
                   firstMet(own, {point, inwards.normalized()}, std::min(inwards.norm(), buriedDepth)) !=
                       Met::Back;
        });
    }

    /// A ceiling has a floor below it, or is the underside of something. The floor may be the one that faces
    /// down, unless this triangle disagrees with its neighbours.
    bool isNoCeiling(const Bevel& own, const Vector3& middle, bool disagrees) const {
        constexpr float anyDistance = 1e5F;
        const Vector3 step = restingDistance * Vector3::UnitZ();
        const Ray down{middle + step, -Vector3::UnitZ()};
        if (firstMet(own, {middle - step, Vector3::UnitZ()}, anyDistance) == Met::Back) {
            return false;
        }
        const Met below = firstMet(own, down, anyDistance);
        return (below == Met::Nothing || (below == Met::Back && disagrees)) && !isAtBrush(middle) &&
               searchBrushes(state_, collision_, down).empty();
    }

    /// Of two sides of a sheet, the back counts on the way up and the front on the way down.
    Met firstMet(const Bevel& own, const Ray& ray, float reach) const {
        std::array nearest{double{reach}, double{reach}};
        const double limit = reach;
        index_.along(ray, reach, [&](std::uint32_t header, const TriangleIndex::Entry& entry) {
            if (isShell_[header] || Bevel{header, entry.number} == own) {
                return;
            }
            const Triangle& face = entry.corners;
            const bool isBack = areaNormalOf(face).dot(ray.direction) < 0;
            if (const auto distance =
                    meetFromFront(ray, isBack ? Triangle{face[0], face[2], face[1]} : face)) {
                nearest.at(isBack ? 1 : 0) = std::min(nearest.at(isBack ? 1 : 0), *distance);
                reach = std::min(reach, static_cast<float>(*distance) + restingDistance);
            }
        });
        if (std::min(nearest[0], nearest[1]) >= limit) {
            return Met::Nothing;
        }
        const double bias = ray.direction.z() > 0 ? sameHitDistance : -sameHitDistance;
        return nearest[1] < nearest[0] + bias ? Met::Back : Met::Front;
    }

    /// Inside one counts too.
    bool isAtBrush(const Vector3& point) const {
        bool found = false;
        brushes_.touching(
            {point.array() - restingDistance, point.array() + restingDistance}, [&](std::uint32_t key) {
                const Brush& brush = state_.brushes()[key].stored.shape;
                const Vector3 local = state_.placementOfBrush(key).inverse(Eigen::Isometry) * point;
                const auto isBehind = [&](const Eigen::Vector4f& plane) {
                    return plane.head<3>().dot(local) - plane.w() <= restingDistance * plane.head<3>().norm();
                };
                found = found ||
                        (((local - brush.centre).cwiseAbs() - brush.extents).maxCoeff() <= restingDistance &&
                         std::ranges::all_of(brush.planes, isBehind));
            });
        return found;
    }

    const MapState& state_;
    const Collision& collision_;
    /// These and the rest are by a header's number.
    std::vector<std::uint32_t> keys_;
    const TriangleIndex& index_;
    const BoxTree& brushes_;
    std::vector<std::vector<std::uint8_t>> marks_;
    std::vector<bool> isShell_;
};

} // namespace

HolePieces findHolePieces(const MapState& state, const Collision& collision, Progress& progress) {
    return HoleFinder(state, collision).find(progress);
}

} // namespace trestle::titanfall
