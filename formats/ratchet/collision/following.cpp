#include "formats/ratchet/collision/following.h"

#include "formats/ratchet/collision/model_faces.h"

namespace trestle::ratchet {
namespace {

/// A tie that has moved no further than this from its faces still has them.
constexpr float holdingDistance = 0.5F;
/// How many instances are asked for faces before a class is taken to have none.
constexpr std::size_t donorLimit = 8;

CollisionFace placedFace(const FaceState& face, const TiePose& pose) {
    CollisionFace placed = transformedFace(face.local, pose.transform.cast<double>());
    placed.type = face.world.type;
    return placed;
}

float strayOf(const FaceState& face, const TiePose& pose) {
    const CollisionFace placed = placedFace(face, pose);
    float furthest = 0;
    for (std::size_t corner = 0; corner < placed.corners.size(); ++corner) {
        furthest = std::max(furthest, (placed.corners[corner] - face.world.corners[corner]).norm());
    }
    return furthest;
}

class Follower {
public:
    Follower(CollisionState& collision, const TieEdit& edit, const TieTable& ties,
             const ModelOfClass& modelOf)
        : collision_(collision), edit_(edit), ties_(ties), modelOf_(modelOf) {}

    void follow(std::size_t row) {
        collision_.settle(row);
        const TiePose pose = poseOf(ties_[row]);
        const bool isNew =
            row >= edit_.before.rowCount() || edit_.before[row].classNumber != pose.classNumber;
        std::vector<FaceRef> held;
        std::vector<FaceRef> left;
        bool hasOwn = false;
        for (const FaceRef ref : collision_.facesOf(row)) {
            const FaceState& face = *collision_.editOf(ref);
            const bool belongs = ties_.exists(row) && face.ownerClass == pose.classNumber;
            hasOwn = hasOwn || belongs;
            if (belongs) {
                (face.leftBehind ? left : held).push_back(ref);
            } else if (!face.dormant && !face.leftBehind) {
                (follows() ? collision_.change(ref).dormant : collision_.change(ref).leftBehind) = true;
            }
        }
        if (follows()) {
            carry(held, pose);
        } else {
            leave(held, row, pose);
        }
        takeUp(left, pose);
        if (follows() && isNew && !hasOwn && ties_.exists(row)) {
            collision_.addFaces(row, pose, facesForNew(row));
        }
    }

private:
    bool follows() const { return edit_.collision == BakedCollision::Follows; }

    bool areNear(std::span<const FaceRef> faces, const TiePose& pose) const {
        return std::ranges::all_of(
            faces, [&](FaceRef ref) { return strayOf(*collision_.editOf(ref), pose) <= holdingDistance; });
    }

    void carry(std::span<const FaceRef> faces, const TiePose& pose) {
        for (const FaceRef ref : faces) {
            FaceState& face = collision_.change(ref);
            face.world = roundedFace(placedFace(face, pose));
            face.dormant = false;
        }
    }

    /// A tie that is only nudged keeps its faces, at their new offset.
    void leave(std::vector<FaceRef> faces, std::size_t row, const TiePose& pose) {
        std::erase_if(faces, [&](FaceRef ref) { return collision_.editOf(ref)->dormant; });
        const bool nudged = areNear(faces, pose);
        for (const FaceRef ref : faces) {
            FaceState& face = collision_.change(ref);
            if (nudged) {
                face.local = inClassSpace(placedFace(face, poseOf(edit_.before[row])), pose);
            }
            face.leftBehind = !nudged;
        }
    }

    void takeUp(std::span<const FaceRef> left, const TiePose& pose) {
        if (!areNear(left, pose)) {
            return;
        }
        for (const FaceRef ref : left) {
            FaceState& face = collision_.change(ref);
            face.leftBehind = false;
            if (roundedFace(placedFace(face, pose)) != face.world) {
                face.local = inClassSpace(face.world, pose);
            }
        }
    }

    std::vector<CollisionFace> facesLentBy(std::size_t row, std::int32_t classNumber) {
        std::vector<CollisionFace> faces;
        for (const FaceRef ref : collision_.facesOf(row)) {
            const FaceState face = collision_.stateOf(ref);
            if (!face.deleted && face.ownerClass == classNumber) {
                faces.emplace_back(face.local).type = face.world.type;
            }
        }
        return faces;
    }

    std::vector<CollisionFace> facesForNew(std::size_t row) {
        const TieInstance& tie = ties_[row];
        if (const auto original = edit_.originals.find(row); original != edit_.originals.end()) {
            return facesLentBy(original->second, tie.classNumber);
        }
        // A pasted tie that stands where another does was copied from that one.
        if (const std::optional<std::size_t> twin = edit_.before.otherStandingAs(row, tie)) {
            return facesLentBy(*twin, tie.classNumber);
        }
        for (std::size_t other = 0, asked = 0; other < edit_.before.rowCount() && asked < donorLimit;
             ++other) {
            if (other != row && edit_.before[other].classNumber == tie.classNumber) {
                ++asked;
                if (std::vector<CollisionFace> faces = facesLentBy(other, tie.classNumber); !faces.empty()) {
                    return faces;
                }
            }
        }
        if (const auto* brought = edit_.facesOfClass ? edit_.facesOfClass(tie.classNumber) : nullptr) {
            return *brought;
        }
        const std::shared_ptr<const Model> model = modelOf_(tie.classNumber);
        return model ? facesOfCoarsestLod(*model) : std::vector<CollisionFace>();
    }

    CollisionState& collision_;
    const TieEdit& edit_;
    const TieTable& ties_;
    const ModelOfClass& modelOf_;
};

} // namespace

void followTies(CollisionState& collision, const TieEdit& edit, const TieTable& ties,
                const ModelOfClass& modelOf) {
    Follower follower(collision, edit, ties, modelOf);
    for (const std::size_t row : ties.differences(edit.before)) {
        const bool standsAsBefore = ties.exists(row) && edit.before.exists(row) &&
                                    ties[row].classNumber == edit.before[row].classNumber &&
                                    ties[row].matrix == edit.before[row].matrix;
        if (!standsAsBefore && collision.opened() != nullptr) {
            follower.follow(row);
        }
    }
}

void renewClassFaces(CollisionState& collision, const TieTable& ties, std::int32_t classNumber,
                     const Model& model) {
    std::vector<std::size_t> rows;
    std::array<std::size_t, 256> typeCounts{};
    for (std::size_t row = 0; collision.opened() != nullptr && row < ties.rowCount(); ++row) {
        if (ties[row].classNumber != classNumber) {
            continue;
        }
        rows.push_back(row);
        collision.settle(row);
        for (const FaceRef ref : collision.facesOf(row)) {
            collision.setOwner(ref, noOwner, {});
            FaceState& face = collision.change(ref);
            face.naturalOwner = noOwner;
            face.dormant = true;
            ++typeCounts[face.world.type];
        }
    }
    const auto commonest = std::ranges::max_element(typeCounts);
    const std::vector<CollisionFace> faces =
        facesOfCoarsestLod(model, *commonest > 0 ? commonest - typeCounts.begin() : plainSurface);
    for (const std::size_t row : rows) {
        collision.addFaces(row, poseOf(ties[row]), faces);
        for (const FaceRef ref : collision.facesOf(row)) {
            collision.change(ref).dormant = !ties.exists(row);
        }
    }
    if (!rows.empty()) {
        collision.setRenewed(classNumber);
    }
}

} // namespace trestle::ratchet
