#include "formats/titanfall/derive/bevel_rule.h"

#include <numeric>

namespace trestle::titanfall {
namespace {

/// A bevel that is left out only stops a hull a little early. These limits keep a fan of any size within the
/// format's, and a triangle of it still finds those beside it at its other corners.
constexpr std::size_t mostFacesAtACorner = 64;
constexpr std::size_t mostBevelsChosen = 64;

std::array<float, 3> cornerKey(const Vector3& corner) {
    return {corner.x(), corner.y(), corner.z()};
}

std::size_t bucketOf(const Vector3& corner, std::size_t bucketCount) {
    std::uint64_t hash = 0;
    for (const float coordinate : corner) {
        // Adding 0 makes the two zeros alike.
        hash = (std::rotl(hash, 21) ^ std::bit_cast<std::uint32_t>(coordinate + 0.0F)) * 0x9E3779B97F4A7C15U;
    }
    return (hash >> 32) * bucketCount >> 32;
}

} // namespace

struct BevelChooser::Face {
    Bevel name;
    Vector3 point;
    Vector3d normal;
};

BevelChooser::BevelChooser(std::span<const TriColl> headers, std::vector<HeaderPlace> places)
    : headers_(headers), places_(std::move(places)), corners_(places_.size()) {
    std::vector<Box> boxes;
    std::ranges::transform(places_, std::back_inserter(boxes), &HeaderPlace::bounds);
    tree_ = BoxTree(boxes);
}

void BevelChooser::indexAllCorners() {
    std::size_t vertices = 0;
    for (const TriColl& header : headers_) {
        vertices += header.vertexCount();
    }
    const auto forEachVertex = [&](const auto& visit) {
        for (std::uint32_t header = 0; header < headers_.size(); ++header) {
            for (std::size_t vertex = 0; vertex < headers_[header].vertexCount(); ++vertex) {
                visit(header, bucketOf(headers_[header].vertex(vertex), vertices + 1));
            }
        }
    };
    bucketStarts_.assign(vertices + 2, 0);
    forEachVertex([&](std::uint32_t /*header*/, std::size_t bucket) { ++bucketStarts_[bucket]; });
    std::partial_sum(bucketStarts_.begin(), bucketStarts_.end(), bucketStarts_.begin());
    bucketHeaders_.resize(vertices);
    forEachVertex(
        [&](std::uint32_t header, std::size_t bucket) { bucketHeaders_[--bucketStarts_[bucket]] = header; });
}

std::vector<std::uint32_t> BevelChooser::neighboursOf(std::uint32_t header) const {
    const HeaderPlace& own = places_[header];
    std::vector<std::uint32_t> neighbours;
    tree_.touching(own.bounds, [&](std::uint32_t other) {
        if (places_[other].model == own.model && places_[other].bounds.intersects(own.bounds)) {
            neighbours.push_back(other);
        }
    });
    return neighbours;
}

std::vector<bool> BevelChooser::touching(std::uint32_t header, std::span<const std::uint32_t> others) const {
    std::vector<bool> touches(headers_[header].triangleCount());
    for (const std::uint32_t other : others) {
        headers_[header].forSoundTriangles([&](std::size_t triangle, const Triangle& corners) {
            touches[triangle] = touches[triangle] || std::ranges::any_of(corners, [&](const Vector3& corner) {
                                    return !usesAt(other, corner).empty();
                                });
        });
    }
    return touches;
}

void BevelChooser::choose(std::uint32_t header, const std::vector<bool>& wanted,
                          std::vector<BevelList>& lists) const {
    const TriColl& own = headers_[header];
    std::vector<std::optional<std::vector<Face>>> facesByVertex(own.vertexCount());
    std::vector<const Face*> candidates;
    std::size_t total = 0;
    for (std::size_t triangle = 0; triangle < lists.size(); ++triangle) {
        if (wanted[triangle]) {
            lists[triangle].clear();
        }
        if (const auto corners = wanted[triangle] ? own.corners(triangle) : std::nullopt;
            corners && frontNormal(*corners).z() >= -0.5) {
            candidates.clear();
            for (const std::uint32_t vertex : own.word(triangle).corners()) {
                std::optional<std::vector<Face>>& faces = facesByVertex[vertex];
                if (!faces) {
                    faces = facesAt(header, own.vertex(vertex));
                }
                std::ranges::transform(*faces, std::back_inserter(candidates),
                                       [](const Face& face) { return &face; });
            }
            lists[triangle] = bevelsAmong(candidates, header, *corners);
        }
        requireBevelValuesFit(total += lists[triangle].size());
    }
}

std::span<const BevelChooser::CornerUse> BevelChooser::usesAt(std::uint32_t header,
                                                              const Vector3& corner) const {
    if (!places_[header].bounds.contains(corner)) {
        return {};
    }
    const std::vector<CornerUse>& uses = corners_[header].get([&] {
        std::vector<CornerUse> all;
        all.reserve(3 * headers_[header].triangleCount());
        headers_[header].forSoundTriangles([&](std::size_t triangle, const Triangle& corners) {
            for (const Vector3& position : corners) {
                all.push_back({cornerKey(position), static_cast<std::uint32_t>(triangle)});
            }
        });
        std::ranges::sort(all, {}, &CornerUse::position);
        return all;
    });
    const auto first = std::ranges::lower_bound(uses, cornerKey(corner), {}, &CornerUse::position);
    return {first, std::find_if(first, uses.end(),
                                [&](const CornerUse& use) { return use.position != cornerKey(corner); })};
}

std::vector<BevelChooser::Face> BevelChooser::facesAt(std::uint32_t header, const Vector3& corner) const {
    std::vector<Face> faces;
    faces.reserve(8);
    Box region(corner);
    const auto addFacesOf = [&](std::uint32_t other) {
        if (region.isEmpty() || places_[other].model != places_[header].model) {
            return;
        }
        const std::span<const CornerUse> uses = usesAt(other, corner);
        if (faces.size() + uses.size() > mostFacesAtACorner) {
            faces.clear();
            // An empty region ends the search.
            region.setEmpty();
            return;
        }
        for (const CornerUse& use : uses) {
            if (const std::optional<Triangle> corners = headers_[other].corners(use.triangle)) {
                faces.push_back({{other, use.triangle}, corners->front(), frontNormal(*corners)});
            }
        }
    };
    if (bucketStarts_.empty()) {
        tree_.touching(region, addFacesOf);
        return faces;
    }
    const std::size_t bucket = bucketOf(corner, bucketStarts_.size() - 1);
    for (std::size_t place = bucketStarts_[bucket]; place < bucketStarts_[bucket + 1] && !region.isEmpty();
         ++place) {
        if (place == bucketStarts_[bucket] || bucketHeaders_[place] != bucketHeaders_[place - 1]) {
            addFacesOf(bucketHeaders_[place]);
        }
    }
    return faces;
}

BevelList BevelChooser::bevelsAmong(std::vector<const Face*>& candidates, std::uint32_t header,
                                    const Triangle& corners) {
    std::erase_if(candidates, [&](const Face* face) {
        const Vector3d heights = heightsAbove(face->point, face->normal, corners);
        return heights.maxCoeff() > bevelTolerance || heights.minCoeff() >= -bevelTolerance;
    });
    // With its own header first, a plane is named there if it can be, which needs no chain.
    std::ranges::sort(candidates, {},
                      [&](const Face* face) { return std::pair(face->name.header != header, face->name); });
    const auto heightOf = [&](const Face* face) {
        return heightsAbove(face->point, face->normal, corners)[0];
    };
    BevelList list;
    list.reserve(candidates.size());
    for (const Face* face : candidates) {
        const auto isSamePlane = [&](const Face* chosen) {
            return (chosen->normal - face->normal).squaredNorm() < 1e-12 &&
                   std::abs(heightOf(chosen) - heightOf(face)) < 1e-3;
        };
        // Those that are chosen gather at the front.
        if (list.size() < mostBevelsChosen &&
            std::ranges::none_of(std::span(candidates).first(list.size()), isSamePlane)) {
            candidates[list.size()] = face;
            list.push_back(face->name);
        }
    }
    return list;
}

std::vector<HeaderPlace> placesOf(const MapState& state) {
    std::vector<HeaderPlace> places;
    for (const std::uint32_t key : state.keys()) {
        places.push_back({state.boundsOf(key), state.header(key).filing.model.value_or(0)});
    }
    return places;
}

} // namespace trestle::titanfall
