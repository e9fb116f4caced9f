#include "formats/ratchet/collision/ownership.h"

namespace trestle::ratchet {
namespace {

/// A corner that was on a surface is no further from it than this after rounding.
constexpr float roundingError = 0.06F;
/// How many other instances of the class are asked whether they have a face too.
constexpr std::size_t witnessLimit = 6;
/// The cosine of the sharpest bend that the ground is followed around.
constexpr float groundBend = 0.7F;

} // namespace

/// The evidence about the faces around one tie.
class Ownership::Survey {
public:
    Survey(const Ownership& ownership, std::size_t tie)
        : all_(ownership), tie_(tie), reach_(ownership.reaches_[tie]) {
        gather();
        markGround();
        joinPatches();
    }

    std::vector<Claim> claims() {
        std::vector<Claim> claims;
        for (Nearby& near : faces_) {
            if (near.inside && !near.ground) {
                weigh(near);
            }
        }
        for (const Nearby& near : faces_) {
            if (near.inside && !near.ground && isClaimed(near)) {
                claims.push_back({near.number, doubtAbout(near)});
            }
        }
        std::ranges::sort(claims, {}, &Claim::face);
        return claims;
    }

private:
    /// How far a face's corners and centre are from what is seen of a tie.
    struct Fit {
        float mean = 0;
        float worst = 0;
    };

    struct Nearby {
        std::uint32_t number = 0;
        Vector3 normal;
        bool inside = false;
        bool ground = false;
        /// Places in `vertexStarts_`.
        std::array<std::uint32_t, 4> vertices{};
        std::uint32_t patch = 0;
        Fit fit;
        std::optional<Repeats> repeats;
    };

    /// Faces that hang together by their corners, the ground left out.
    struct Patch {
        /// Some lie beyond the tie's reach.
        bool leaks = false;
        bool repeats = false;
        Box inClass;
        float fitSum = 0;
        float count = 0;
    };

    const CollisionFace& faceOf(const Nearby& near) const { return all_.baseline_.face(near.number); }
    const Affine& placement() const { return all_.ties_[tie_].transform; }

    void gather() {
        std::vector<std::pair<std::array<float, 3>, std::uint32_t>> corners;
        for (const std::uint32_t number : all_.baseline_.facesTouching(reach_.inWorld)) {
            const CollisionFace& face = all_.baseline_.face(number);
            for (std::uint32_t slot = 4 * faces_.size(); const Vector3& corner : face.points()) {
                corners.push_back({{corner.x(), corner.y(), corner.z()}, slot++});
            }
            faces_.push_back({.number = number, .normal = face.normal(), .inside = reach_.holds(face)});
        }
        std::ranges::sort(corners);
        for (std::uint32_t place = 0; place < corners.size(); ++place) {
            if (place == 0 || corners[place].first != corners[place - 1].first) {
                vertexStarts_.push_back(place);
            }
            facesAtVertices_.push_back(corners[place].second / 4);
            faces_[corners[place].second / 4].vertices[corners[place].second % 4] = vertexStarts_.size() - 1;
        }
        vertexStarts_.push_back(corners.size());
        vertexDistances_.assign(vertexStarts_.size(), -1);
        neighbours_ = all_.tiesReaching(reach_.inWorld);
    }

    Repeats repeatsOf(Nearby& near) const {
        if (!near.repeats) {
            near.repeats = all_.repeatsOf(tie_, near.number);
        }
        return *near.repeats;
    }

    template <typename Visit>
    void forEachAdjoining(const Nearby& near, Visit&& visit) {
        for (int corner = 0; corner < faceOf(near).cornerCount; ++corner) {
            const std::uint32_t vertex = near.vertices[corner];
            for (std::uint32_t place = vertexStarts_[vertex]; place < vertexStarts_[vertex + 1]; ++place) {
                visit(faces_[facesAtVertices_[place]]);
            }
        }
    }

    /// From a point of the world to what is seen of a tie, up to `limit`.
    float distanceTo(std::size_t tie, const Vector3& point, float limit) const {
        const Reach& reach = all_.reaches_[tie];
        const Affine& transform = all_.ties_[tie].transform;
        const Vector3 scales = reach.toClass.linear().rowwise().norm();
        const auto nearest = reach.surface->nearest(reach.toClass * point, limit * scales.maxCoeff(),
                                                    roundingError * scales.minCoeff());
        return nearest ? std::min((transform * *nearest - point).norm(), limit) : limit;
    }

    /// How far the face is out from the tie's middle, along its normal. Negative if it looks at the tie.
    float standOff(std::size_t tie, const Nearby& near) const {
        return near.normal.dot(faceOf(near).centre() - all_.reaches_[tie].inWorld.center());
    }

    bool liesOnNeighbour(const Nearby& near) const {
        return std::ranges::any_of(neighbours_, [&](std::uint32_t other) {
            const float nearby = all_.reaches_[other].nearby;
            return other != tie_ && all_.reaches_[other].holds(faceOf(near)) &&
                   standOff(other, near) > -roundingError &&
                   std::ranges::all_of(faceOf(near).points(), [&](const Vector3& corner) {
                       return distanceTo(other, corner, 2 * nearby) <= nearby;
                   });
        });
    }

    /// The ground is what runs on smoothly from faces that are beyond this tie's reach and on no other tie.
    void markGround() {
        std::vector<const Nearby*> pending;
        for (const Nearby& seed : faces_) {
            std::optional<bool> isGround;
            for (pending.assign(seed.inside ? 0 : 1, &seed); !pending.empty();) {
                const Nearby& from = *pending.back();
                pending.pop_back();
                forEachAdjoining(from, [&](Nearby& next) {
                    if (!next.inside || next.ground || next.normal.dot(seed.normal) < groundBend) {
                        return;
                    }
                    if (!isGround) {
                        isGround = !liesOnNeighbour(seed);
                    }
                    if (*isGround && !(standOff(tie_, next) > roundingError && repeatsOf(next).often())) {
                        next.ground = true;
                        pending.push_back(&next);
                    }
                });
            }
        }
    }

    void joinPatches() {
        patches_.emplace_back();
        std::vector<Nearby*> pending;
        for (Nearby& first : faces_) {
            if (!first.inside || first.ground || first.patch != 0) {
                continue;
            }
            first.patch = patches_.size();
            Patch& patch = patches_.emplace_back();
            for (pending = {&first}; !pending.empty();) {
                const Nearby& from = *pending.back();
                pending.pop_back();
                forEachAdjoining(from, [&](Nearby& next) {
                    patch.leaks = patch.leaks || !next.inside;
                    if (next.inside && !next.ground && next.patch == 0) {
                        next.patch = first.patch;
                        pending.push_back(&next);
                    }
                });
            }
        }
    }

    void weigh(Nearby& near) {
        const CollisionFace& face = faceOf(near);
        Patch& patch = patches_[near.patch];
        near.fit.mean = near.fit.worst = distanceTo(tie_, face.centre(), reach_.margin);
        for (int corner = 0; corner < face.cornerCount; ++corner) {
            float& distance = vertexDistances_[near.vertices[corner]];
            if (distance < 0) {
                distance = distanceTo(tie_, face.corners[corner], reach_.margin);
            }
            near.fit.mean += distance;
            near.fit.worst = std::max(near.fit.worst, distance);
            patch.inClass.extend(reach_.toClass * face.corners[corner]);
        }
        near.fit.mean /= static_cast<float>(face.cornerCount + 1);
        patch.repeats = repeatsOf(near).often() || patch.repeats;
        patch.fitSum += near.fit.mean;
        ++patch.count;
        anyRepeats_ = anyRepeats_ || patch.repeats;
    }

    /// Whether the patch is a body of about the tie's size, around its middle.
    bool isHull(const Patch& patch) const {
        const Box& seen = reach_.surface->bounds();
        const Vector3 shared = patch.inClass.intersection(seen).sizes();
        return !patch.leaks && (shared.array() >= 0.6F * seen.sizes().array()).all();
    }

    bool isClaimed(const Nearby& near) const {
        const Patch& patch = patches_[near.patch];
        const bool liesOnIt = near.fit.worst <= 2 * roundingError;
        const bool liesNear = near.fit.worst <= reach_.nearby;
        if (isHull(patch) || (near.repeats->often() && near.fit.mean < reach_.margin)) {
            return true;
        }
        if (patch.leaks && standOff(tie_, near) < -roundingError) {
            return liesOnIt && patch.fitSum <= 2 * roundingError * patch.count;
        }
        // Where the class has faces that repeat, one that stands apart from those is something else's.
        return liesOnIt || (liesNear && (patch.repeats || !anyRepeats_));
    }

    /// In world units: the distance, with allowances for the other evidence.
    float doubtAbout(const Nearby& near) const {
        const Patch& patch = patches_[near.patch];
        const bool looksAtIt = standOff(tie_, near) < -roundingError;
        return near.fit.mean + 0.5F * patch.fitSum / patch.count + 0.5F * (1 - near.repeats->share()) +
               (looksAtIt ? 0.25F : 0) + (patch.leaks ? 0.15F : 0) - (isHull(patch) ? 0.3F : 0) -
               (near.fit.worst <= 2 * roundingError && !looksAtIt ? 0.5F : 0);
    }

    const Ownership& all_;
    std::size_t tie_;
    const Reach& reach_;
    std::vector<Nearby> faces_;
    /// Each vertex's stretch of `facesAtVertices_`.
    std::vector<std::uint32_t> vertexStarts_;
    std::vector<std::uint32_t> facesAtVertices_;
    /// Negative until measured.
    std::vector<float> vertexDistances_;
    std::vector<std::uint32_t> neighbours_;
    /// The first stands for none.
    std::vector<Patch> patches_;
    bool anyRepeats_ = false;
};

bool Ownership::Reach::holds(const CollisionFace& face) const {
    return std::ranges::all_of(face.points(), [&](const Vector3& corner) {
        return inWorld.contains(corner) && inClass.contains(toClass * corner);
    });
}

Ownership::Ownership(const Baseline& baseline, std::vector<TiePose> ties,
                     const std::map<std::int32_t, const TieClass*>& classes)
    : baseline_(baseline), ties_(std::move(ties)), witnesses_(ties_.size()), claims_(ties_.size()),
      owned_(ties_.size()) {
    for (const auto& [number, tieClass] : classes) {
        surfaces_.try_emplace(number, *tieClass);
    }
    std::vector<Box> boxes;
    for (const TiePose& tie : ties_) {
        instances_[tie.classNumber].push_back(reaches_.size());
        reaches_.push_back(reachOf(tie));
        boxes.push_back(reaches_.back().inWorld);
    }
    reachTree_ = BoxTree(boxes);
}

Ownership::Reach Ownership::reachOf(const TiePose& tie) const {
    const auto surface = surfaces_.find(tie.classNumber);
    if (surface == surfaces_.end() || surface->second.bounds().isEmpty()) {
        return {};
    }
    const Box& seen = surface->second.bounds();
    const float size = tie.transform.linear().colwise().norm().transpose().cwiseProduct(seen.sizes()).norm();
    Reach reach{.surface = &surface->second,
                .toClass = tie.transform.cast<double>().inverse().cast<float>(),
                .nearby = std::min(0.3F + 0.05F * size, 1.5F),
                .margin = std::min(0.7F + 0.1F * size, 4.0F)};
    const Vector3 margins = reach.margin * reach.toClass.linear().rowwise().norm();
    reach.inClass = Box(seen.min() - margins, seen.max() + margins);
    reach.inWorld = transformed(reach.inClass, tie.transform);
    const bool usable = reach.inWorld.sizes().allFinite() && reach.toClass.matrix().allFinite();
    return usable ? reach : Reach();
}

/// Spread over the class, as instances that stand together often have the same surroundings.
const std::vector<Eigen::Affine3d>& Ownership::witnessesOf(std::size_t tie) const {
    return witnesses_[tie].get([&] {
        const std::vector<std::uint32_t>& instances = instances_.at(ties_[tie].classNumber);
        const std::size_t stride = std::max<std::size_t>(1, instances.size() / witnessLimit);
        const Vector3 centre = reaches_[tie].inWorld.center();
        std::vector<Eigen::Affine3d> witnesses;
        for (std::size_t place = 0; place < instances.size() && witnesses.size() < witnessLimit;
             place += stride) {
            const Affine toWitness = ties_[instances[place]].transform * reaches_[tie].toClass;
            if ((toWitness * centre - centre).norm() > roundingError ||
                !toWitness.linear().isIdentity(1e-3F)) {
                witnesses.push_back(toWitness.cast<double>());
            }
        }
        return witnesses;
    });
}

Ownership::Repeats Ownership::repeatsOf(std::size_t tie, std::uint32_t face) const {
    Repeats repeats;
    for (const Eigen::Affine3d& toWitness : witnessesOf(tie)) {
        const auto stretch = static_cast<float>(toWitness.linear().colwise().norm().maxCoeff());
        const float tolerance = std::min(0.75F * roundingError * (1 + stretch), 1.0F);
        const CollisionFace there = transformedFace(baseline_.face(face), toWitness);
        repeats.found += isInsideGrid(there) && baseline_.hasFaceLike(there, tolerance) ? 1 : 0;
        ++repeats.asked;
    }
    return repeats;
}

const std::vector<Ownership::Claim>& Ownership::claimsOf(std::size_t tie) const {
    return claims_[tie].get([&] {
        auto claims = reaches_[tie].surface != nullptr ? Survey(*this, tie).claims() : std::vector<Claim>();
        claims.shrink_to_fit();
        return claims;
    });
}

std::vector<std::uint32_t> Ownership::tiesReaching(const Box& box) const {
    std::vector<std::uint32_t> found;
    reachTree_.touching(box, [&](std::uint32_t tie) {
        if (reaches_[tie].inWorld.intersects(box)) {
            found.push_back(tie);
        }
    });
    // Of two equal claims, the earlier tie's wins.
    std::ranges::sort(found);
    return found;
}

std::optional<std::uint32_t> Ownership::bestClaimant(std::uint32_t face,
                                                     std::span<const std::uint32_t> among) const {
    std::optional<std::uint32_t> best;
    float least = std::numeric_limits<float>::infinity();
    const auto hear = [&](std::uint32_t tie) {
        const std::vector<Claim>& claims = claimsOf(tie);
        const auto claim = std::ranges::lower_bound(claims, face, {}, &Claim::face);
        if (claim != claims.end() && claim->face == face && claim->doubt < least) {
            best = tie;
            least = claim->doubt;
        }
    };
    // A tie with which the face repeats comes first, which also spares a survey of all the others.
    std::vector<std::uint32_t> holders;
    std::ranges::copy_if(among, std::back_inserter(holders),
                         [&](std::uint32_t tie) { return reaches_[tie].holds(baseline_.face(face)); });
    std::vector<std::uint32_t> others;
    for (const std::uint32_t tie : holders) {
        if (holders.size() > 1 && repeatsOf(tie, face).often()) {
            hear(tie);
        } else {
            others.push_back(tie);
        }
    }
    if (!best) {
        std::ranges::for_each(others, hear);
    }
    return best;
}

const std::vector<std::uint32_t>& Ownership::facesOf(std::size_t tie) const {
    return owned_[tie].get([&] {
        const std::vector<std::uint32_t> rivals = tiesReaching(reaches_[tie].inWorld);
        std::vector<std::uint32_t> faces;
        for (const Claim& claim : claimsOf(tie)) {
            if (bestClaimant(claim.face, rivals) == tie) {
                faces.push_back(claim.face);
            }
        }
        return faces;
    });
}

std::optional<std::uint32_t> Ownership::ownerOf(std::uint32_t face) const {
    return bestClaimant(face, tiesReaching(baseline_.face(face).bounds()));
}

} // namespace trestle::ratchet
