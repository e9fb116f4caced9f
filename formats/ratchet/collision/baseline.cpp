#include "formats/ratchet/collision/baseline.h"

namespace trestle::ratchet {
namespace {

constexpr float squareSide = 16;
constexpr int squaresAcross = static_cast<int>(collisionExtent / squareSide);

int squareAlong(float coordinate) {
    return static_cast<int>(std::clamp(coordinate / squareSide, 0.0F, squaresAcross - 1.0F));
}

/// Tells apart faces with the same box, whichever corner each starts at.
auto tieBreakerOf(const CollisionFace& face) {
    const Vector3 centre = face.centre();
    const Vector3 normal = face.normal();
    return std::tuple(centre.x(), centre.y(), centre.z(), normal.x(), normal.y(), normal.z(), face.type);
}

bool hasCornersNear(const CollisionFace& face, const CollisionFace& other, float tolerance) {
    return std::ranges::all_of(face.points(), [&](const Vector3& corner) {
        return std::ranges::any_of(other.points(), [&](const Vector3& candidate) {
            return (candidate - corner).cwiseAbs().maxCoeff() <= tolerance;
        });
    });
}

} // namespace

Baseline::Baseline(const CollisionMesh& mesh, std::span<const CollisionFace> put,
                   std::span<const CollisionFace> originals)
    : stored_(mesh.faces), included_(mesh.faces.size(), true) {
    for (const CollisionFace& face : put) {
        if (const auto number = stored_.find(face)) {
            included_[*number] = false;
        }
    }
    for (const CollisionFace& face : originals) {
        if (const auto number = stored_.find(face)) {
            included_[*number] = true;
        } else {
            restored_.add(face);
        }
    }
    included_.resize(stored_.size() + restored_.size(), true);
    sortIntoRegions();
}

void Baseline::sortIntoRegions() {
    std::vector<Region> squares(std::size_t{squaresAcross} * squaresAcross);
    for (std::uint32_t number = 0; number < included_.size(); ++number) {
        if (included_[number]) {
            const Box box = face(number).bounds();
            Region& square = squares[squareAlong(box.min().y()) * squaresAcross + squareAlong(box.min().x())];
            square.entries.push_back({box, number});
            square.bounds.extend(box);
        }
    }
    for (Region& square : squares) {
        regionOfSquare_.push_back(square.entries.empty() ? -1 : static_cast<std::int32_t>(regions_.size()));
        std::ranges::sort(square.entries, [&](const Entry& first, const Entry& second) {
            for (int axis = 0; axis < 3; ++axis) {
                if (first.box.min()[axis] != second.box.min()[axis]) {
                    return first.box.min()[axis] < second.box.min()[axis];
                }
            }
            return tieBreakerOf(face(first.number)) < tieBreakerOf(face(second.number));
        });
        if (!square.entries.empty()) {
            regions_.push_back(std::move(square));
        }
    }
}

std::optional<std::uint32_t> Baseline::find(const CollisionFace& face) const {
    if (const auto number = stored_.find(face)) {
        return included_[*number] ? number : std::nullopt;
    }
    const auto restored = restored_.find(face);
    return restored ? std::optional<std::uint32_t>(stored_.size() + *restored) : std::nullopt;
}

std::vector<std::uint32_t> Baseline::facesTouching(const Box& box) const {
    std::vector<std::uint32_t> numbers;
    for (const Region& region : regions_) {
        if (!region.bounds.intersects(box)) {
            continue;
        }
        for (const Entry& entry : region.entries) {
            if (entry.box.min().x() > box.max().x()) {
                break;
            }
            if (entry.box.intersects(box)) {
                numbers.push_back(entry.number);
            }
        }
    }
    return numbers;
}

bool Baseline::hasFaceLike(const CollisionFace& wanted, float tolerance) const {
    const Vector3 start = wanted.bounds().min();
    const auto holdsIt = [&](const Region& region) {
        auto entry = std::ranges::lower_bound(region.entries, start.x() - tolerance, {},
                                              [](const Entry& some) { return some.box.min().x(); });
        for (; entry != region.entries.end() && entry->box.min().x() <= start.x() + tolerance; ++entry) {
            if ((entry->box.min() - start).cwiseAbs().maxCoeff() <= tolerance &&
                hasCornersNear(wanted, face(entry->number), tolerance) &&
                face(entry->number).normal().dot(wanted.normal()) >= 0) {
                return true;
            }
        }
        return false;
    };
    for (int y = squareAlong(start.y() - tolerance); y <= squareAlong(start.y() + tolerance); ++y) {
        for (int x = squareAlong(start.x() - tolerance); x <= squareAlong(start.x() + tolerance); ++x) {
            if (const int region = regionOfSquare_[y * squaresAcross + x];
                region >= 0 && holdsIt(regions_[region])) {
                return true;
            }
        }
    }
    return false;
}

} // namespace trestle::ratchet
