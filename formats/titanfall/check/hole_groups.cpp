#include "core/base/color_set.h"
#include "core/base/text.h"
#include "formats/titanfall/check/holes.h"

#include <map>
#include <numeric>

namespace trestle::titanfall {
namespace {

using HoleGroup = std::vector<HolePiece>;

/// Places are squares of at least this size, which is doubled until each rule has few enough.
constexpr double leastHolePlace = 256;
constexpr std::size_t mostHolePlaces = 100;

/// For each piece, the lowest-numbered one that it is joined to through its first `corners` corners.
std::vector<std::uint32_t> joinedPieces(std::span<const HolePiece> pieces, std::size_t corners) {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> ends;
    ends.reserve(corners * pieces.size());
    for (std::uint32_t piece = 0; piece < pieces.size(); ++piece) {
        for (const Vector3& corner : std::span(pieces[piece].corners).first(corners)) {
            ends.emplace_back(hashOfPoint(corner), piece);
        }
    }
    std::sort(ends.begin(), ends.end(),
              [](const auto& one, const auto& other) { return one.first < other.first; });
    std::vector<std::uint32_t> roots(pieces.size());
    std::iota(roots.begin(), roots.end(), 0);
    const auto rootOf = [&](std::uint32_t piece) {
        for (; roots[piece] != piece; piece = roots[piece]) {
            roots[piece] = roots[roots[piece]];
        }
        return piece;
    };
    for (std::size_t end = 1; end < ends.size(); ++end) {
        if (ends[end].first == ends[end - 1].first) {
            const std::uint32_t one = rootOf(ends[end].second);
            const std::uint32_t other = rootOf(ends[end - 1].second);
            roots[std::max(one, other)] = std::min(one, other);
        }
    }
    for (std::uint32_t piece = 0; piece < roots.size(); ++piece) {
        roots[piece] = rootOf(piece);
    }
    return roots;
}

/// Pieces that are joined, such as the rim of one hole, stay together.
std::vector<HoleGroup> groupByPlace(std::span<const HolePiece> pieces, std::size_t corners) {
    const std::vector<std::uint32_t> roots = joinedPieces(pieces, corners);
    std::vector<Box> bounds(pieces.size());
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        for (const Vector3& corner : std::span(pieces[piece].corners).first(corners)) {
            bounds[roots[piece]].extend(corner);
        }
    }
    // Counted from one corner, so that squares which grow far enough become one.
    Box all;
    for (const Box& box : bounds) {
        all.extend(box);
    }
    std::map<std::pair<double, double>, std::size_t> places;
    std::vector<std::size_t> placeOfRoot(pieces.size());
    for (int doublings = 0; !pieces.empty() && (doublings == 0 || places.size() > mostHolePlaces);
         ++doublings) {
        places.clear();
        for (std::size_t root = 0; root < pieces.size() && places.size() <= mostHolePlaces; ++root) {
            if (roots[root] == root) {
                const Vector3d place = (bounds[root].center().cast<double>() - all.min().cast<double>()) /
                                       std::ldexp(leastHolePlace, doublings);
                placeOfRoot[root] =
                    places.try_emplace({std::floor(place.x()), std::floor(place.y())}, places.size())
                        .first->second;
            }
        }
    }
    std::vector<HoleGroup> groups(places.size());
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        groups[placeOfRoot[roots[piece]]].push_back(pieces[piece]);
    }
    return groups;
}

float lengthOfEdge(const HolePiece& edge) {
    return (edge.corners[1] - edge.corners[0]).norm();
}

float areaOfPiece(const HolePiece& piece) {
    return areaNormalOf(piece.corners).norm() / 2;
}

bool isEdgeOfFloor(const HolePiece& edge) {
    return frontNormal(edge.corners).z() >= leastFloorNormal;
}

std::string placeInWords(const Vector3& point) {
    return fmt::format("{}, {}, {}", std::lround(point.x()), std::lround(point.y()), std::lround(point.z()));
}

Overlay marksOfEdges(const HoleGroup& edges) {
    Overlay overlay;
    for (const HolePiece& edge : edges) {
        overlay.strokes.push_back({edge.corners[0], edge.corners[1], faultColor});
    }
    overlay.explain({faultColor, "Open edge: no collision continues it", LegendEntry::Swatch::Line});
    return overlay;
}

Overlay marksOfFloors(const HoleGroup& floors) {
    Overlay overlay;
    for (const HolePiece& floor : floors) {
        overlay.addOutline(floor.corners, faultColor);
        overlay.faces.push_back({floor.corners, withAlpha(faultColor, 150)});
    }
    overlay.explain({faultColor, "A floor that faces down"});
    return overlay;
}

Problem holeWarning(const char* rule, std::string message, Handle triangle, HoleGroup group,
                    Overlay (*marks)(const HoleGroup&)) {
    return {.severity = Problem::Severity::Warning,
            .object = handleOf(kind::tricoll, triangle.key),
            .rule = rule,
            .message = std::move(message),
            .part = triangle,
            .marks = [marks, pieces = std::make_shared<const HoleGroup>(std::move(group))] {
                return marks(*pieces);
            }};
}

/// With its rank: first where players can fall, and then where the gaps are longest.
std::pair<std::pair<float, float>, Problem> warningOfEdges(HoleGroup edges) {
    float length = 0;
    float onFloors = 0;
    for (const HolePiece& edge : edges) {
        length += lengthOfEdge(edge);
        onFloors += isEdgeOfFloor(edge) ? lengthOfEdge(edge) : 0;
    }
    const HolePiece worst = *std::ranges::max_element(
        edges, {}, [](const HolePiece& edge) { return std::pair(isEdgeOfFloor(edge), lengthOfEdge(edge)); });
    const auto floors = std::ranges::count_if(edges, isEdgeOfFloor);
    std::string message = fmt::format("{} around {}: {:.0f} units in all, and {} on a floor",
                                      counted(edges.size(), "open edge"),
                                      placeInWords((worst.corners[0] + worst.corners[1]) / 2), length,
                                      floors == 0 ? "none" : std::to_string(floors));
    return {{onFloors, length},
            holeWarning("open-edge", std::move(message), worst.triangle, std::move(edges), marksOfEdges)};
}

Problem warningOfFloors(HoleGroup floors) {
    const HolePiece largest = *std::ranges::max_element(floors, {}, areaOfPiece);
    std::string message = fmt::format(
        "{} of floor around {} {} down, so players fall through", counted(floors.size(), "triangle"),
        placeInWords(middleOf(largest.corners)), floors.size() == 1 ? "faces" : "face");
    return holeWarning("floor-faces-down", std::move(message), largest.triangle, std::move(floors),
                       marksOfFloors);
}

} // namespace

std::vector<Problem> groupHoles(const HolePieces& pieces) {
    std::vector<Problem> problems;
    for (HoleGroup& floors : groupByPlace(pieces.floorsFacingDown, 3)) {
        problems.push_back(warningOfFloors(std::move(floors)));
    }
    std::multimap<std::pair<float, float>, Problem, std::greater<>> ranked;
    for (HoleGroup& edges : groupByPlace(pieces.openEdges, 2)) {
        ranked.insert(warningOfEdges(std::move(edges)));
    }
    for (auto& [rank, problem] : ranked) {
        problems.push_back(std::move(problem));
    }
    return problems;
}

} // namespace trestle::titanfall
