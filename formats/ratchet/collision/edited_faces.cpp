#include "formats/ratchet/collision/edited_faces.h"

namespace trestle::ratchet {

std::optional<std::uint32_t> baselineNumberOf(const OpenedCollision& opened, FaceRef face) {
    return face.block < opened.members().size() ? std::optional(opened.members()[face.block][face.part])
                                                : std::nullopt;
}

bool isStoredAlready(const OpenedCollision& opened, FaceRef ref, const FaceState& face) {
    const auto number = baselineNumberOf(opened, ref);
    return number && *number < opened.mesh().faces.size() &&
           isSameFace(opened.mesh().faces[*number], face.world);
}

bool hasLivingOwner(const FaceState& face, const TieTable& ties) {
    return face.owner >= 0 && ties.exists(face.owner) && ties[face.owner].classNumber == face.ownerClass;
}

void requireFacesInsideGrid(const CollisionState& collision, std::size_t row) {
    // A tie that is not settled has not moved.
    if (!collision.isTouched() || row >= collision.sharedEdits().tieFaces.size() ||
        !collision.sharedEdits().tieFaces[row]) {
        return;
    }
    for (const FaceRef ref : *collision.sharedEdits().tieFaces[row]) {
        const FaceState& face = *collision.editOf(ref);
        if (face.isLive() && !isStoredAlready(*collision.opened(), ref, face)) {
            requireInsideGrid(face.world);
        }
    }
}

CollisionChange changeOf(const CollisionState& collision, const TieTable& ties) {
    const OpenedCollision& opened = *collision.opened();
    CollisionChange change{.removed = std::vector<bool>(opened.mesh().faces.size())};
    for (std::uint32_t number = 0; number < change.removed.size(); ++number) {
        change.removed[number] = !opened.refOf(number);
    }
    forEachEditedFace(collision, [&](FaceRef ref, const FaceState& face) {
        if (face.isLive() && isStoredAlready(opened, ref, face)) {
            return;
        }
        if (const auto number = baselineNumberOf(opened, ref); number && *number < change.removed.size()) {
            change.removed[*number] = true;
        }
        if (!face.isLive()) {
            return;
        }
        try {
            requireInsideGrid(face.world);
        } catch (const Error& error) {
            throw hasLivingOwner(face, ties)
                ? error.within(fmt::format("tie/{}", ties.order()->places[face.owner]))
                : error;
        }
        std::ranges::copy(storablePieces(face.world), std::back_inserter(change.added));
        if (change.added.size() > maxListedFaces) {
            fail("the collision would have more than {} faces", maxListedFaces);
        }
    });
    return change;
}

} // namespace trestle::ratchet
