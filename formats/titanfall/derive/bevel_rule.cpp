#include "formats/titanfall/derive/bevel_rule.h"

namespace trestle::titanfall {
namespace {

/// The triangles of some headers, found by the positions of those of their corners that lie in a region.
class CornerIndex {
public:
    struct Face {
        Bevel name;
        Triangle corners;
        Vector3d normal;
    };

    struct Use {
        std::array<float, 3> position;
        std::uint32_t face = 0;
    };

    CornerIndex(std::span<const TriColl> headers, std::span<const std::uint32_t> numbers, const Box& region) {
        for (const std::uint32_t number : numbers) {
            headers[number].forSoundTriangles([&](std::size_t triangle, const Triangle& corners) {
                add({number, static_cast<std::uint32_t>(triangle)}, corners, region);
            });
        }
        std::ranges::sort(uses_, {}, &Use::position);
    }

    std::span<const Use> at(const Vector3& corner) const {
        const auto first = std::ranges::lower_bound(uses_, keyOf(corner), {}, &Use::position);
        return {first, std::ranges::upper_bound(first, uses_.end(), keyOf(corner), {}, &Use::position)};
    }
    const Face& face(std::uint32_t number) const { return faces_[number]; }

private:
    static std::array<float, 3> keyOf(const Vector3& corner) { return {corner.x(), corner.y(), corner.z()}; }

    void add(const Bevel& name, const Triangle& corners, const Box& region) {
        const std::size_t before = uses_.size();
        for (const Vector3& corner : corners) {
            if (region.contains(corner)) {
                uses_.push_back({keyOf(corner), static_cast<std::uint32_t>(faces_.size())});
            }
        }
        if (uses_.size() > before) {
            faces_.push_back({name, corners, frontNormal(corners)});
        }
    }

    std::vector<Face> faces_;
    std::vector<Use> uses_;
};

/// Ascending, so that the triangle's own header comes first.
std::vector<std::uint32_t> facesAtCorners(const CornerIndex& index, const Triangle& corners) {
    std::vector<std::uint32_t> faces;
    for (const Vector3& corner : corners) {
        const auto uses = index.at(corner);
        if (uses.size() > BevelReader::longestChain) {
            fail("{} triangles share a corner; the limit is {}", uses.size(), BevelReader::longestChain);
        }
        std::ranges::transform(uses, std::back_inserter(faces), &CornerIndex::Use::face);
    }
    std::ranges::sort(faces);
    faces.erase(std::unique(faces.begin(), faces.end()), faces.end());
    return faces;
}

BevelList bevelsFor(const CornerIndex& index, const Triangle& corners) {
    BevelList list;
    if (frontNormal(corners).z() < -0.5) {
        return list;
    }
    std::vector<std::pair<Vector3d, double>> planes;
    for (const std::uint32_t number : facesAtCorners(index, corners)) {
        const CornerIndex::Face& face = index.face(number);
        const Vector3d heights = heightsAbove(face.corners, face.normal, corners);
        const auto isSamePlane = [&](const auto& plane) {
            return (plane.first - face.normal).norm() < 1e-6 && std::abs(plane.second - heights[0]) < 1e-3;
        };
        if (heights.maxCoeff() <= bevelTolerance && heights.minCoeff() < -bevelTolerance &&
            std::ranges::none_of(planes, isSamePlane)) {
            planes.emplace_back(face.normal, heights[0]);
            list.push_back(face.name);
        }
    }
    return list;
}

} // namespace

BevelChooser::BevelChooser(std::span<const TriColl> headers, std::vector<HeaderPlace> places)
    : headers_(headers), places_(std::move(places)) {
    std::vector<Box> boxes;
    std::ranges::transform(places_, std::back_inserter(boxes), &HeaderPlace::bounds);
    tree_ = BoxTree(boxes);
}

std::vector<std::uint32_t> BevelChooser::neighboursOf(std::uint32_t header) const {
    const HeaderPlace& own = places_[header];
    std::vector<std::uint32_t> neighbours;
    tree_.touching(own.bounds, [&](std::uint32_t other) {
        if (places_[other].model == own.model && places_[other].bounds.intersects(own.bounds)) {
            neighbours.push_back(other);
        }
    });
    // With its own header first, a plane is named there if it can be, which needs no chain.
    std::ranges::sort(neighbours, {}, [&](std::uint32_t other) { return std::pair(other != header, other); });
    return neighbours;
}

std::vector<bool> BevelChooser::touching(std::uint32_t header, std::span<const std::uint32_t> others) const {
    std::vector<bool> touches(headers_[header].triangleCount());
    if (!others.empty()) {
        const CornerIndex index(headers_, others, places_[header].bounds);
        headers_[header].forSoundTriangles([&](std::size_t triangle, const Triangle& corners) {
            touches[triangle] = std::ranges::any_of(
                corners, [&](const Vector3& corner) { return !index.at(corner).empty(); });
        });
    }
    return touches;
}

void BevelChooser::choose(std::uint32_t header, const std::vector<bool>& wanted,
                          std::vector<BevelList>& lists) const {
    const CornerIndex index(headers_, neighboursOf(header), places_[header].bounds);
    std::size_t total = 0;
    for (std::size_t triangle = 0; triangle < lists.size(); ++triangle) {
        if (wanted[triangle]) {
            const std::optional<Triangle> corners = headers_[header].corners(triangle);
            lists[triangle] = corners ? bevelsFor(index, *corners) : BevelList();
        }
        total += lists[triangle].size();
        requireBevelValuesFit(total);
    }
}

} // namespace trestle::titanfall
