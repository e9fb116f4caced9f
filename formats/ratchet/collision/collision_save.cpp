#include "formats/ratchet/collision/collision_save.h"

#include "formats/ratchet/collision/edited_faces.h"

#include <set>

namespace trestle::ratchet {
namespace {

/// The unedited faces that a reader would take for one of `added`, or drop as half of one.
std::set<std::uint32_t> facesHiddenBy(const CollisionState& collision, std::span<const CollisionFace> added) {
    const OpenedCollision& opened = *collision.opened();
    std::set<std::uint32_t> hidden;
    const auto look = [&](const CollisionFace& face) {
        const auto number = opened.baseline().find(face);
        if (number && opened.refOf(*number) && collision.editOf(*opened.refOf(*number)) == nullptr) {
            hidden.insert(*number);
        }
    };
    for (const CollisionFace& face : added) {
        look(face);
        for (int half = 0; face.cornerCount == 4 && half < 2; ++half) {
            look(face.half(half));
        }
    }
    return hidden;
}

/// Whether the level would be worked out just the same without a side file.
bool isAsFirstOpened(const CollisionState& collision, const TieTable& ties) {
    bool same = !collision.opened()->usesSideFile();
    for (std::size_t row = 0; same && row < ties.rowCount(); ++row) {
        const TieInstance* old = ties.asOpened(row);
        same = old == nullptr ? !ties.exists(row)
                              : ties.exists(row) && old->classNumber == ties[row].classNumber &&
                                    old->matrix == ties[row].matrix;
    }
    forEachEditedFace(collision, [&](FaceRef ref, const FaceState& face) {
        same = same && (baselineNumberOf(*collision.opened(), ref)
                            ? face.isLive() && face.owner == face.naturalOwner &&
                                  isStoredAlready(*collision.opened(), ref, face)
                            : !face.isLive());
    });
    return same;
}

OwnershipFile sideFileOf(const CollisionState& collision, const TieTable& ties, ByteView block,
                         std::span<const CollisionFace> added) {
    const OpenedCollision& opened = *collision.opened();
    const auto order = ties.order();
    OwnershipFile file{.meshChecksum = checksumOfMesh(block), .firstTies = opened.firstTies()};
    std::vector<TiePose> poses;
    for (const std::uint32_t row : order->rows) {
        const auto& tieFaces = collision.edits().tieFaces;
        poses.push_back(poseOf(ties[row]));
        file.firstPlaces.push_back(row < tieFaces.size() && !tieFaces[row] ? opened.firstPlaceOf(row) : -1);
    }
    file.tiesChecksum = checksumOfPoses(poses);
    forEachEditedFace(collision, [&](FaceRef ref, const FaceState& face) {
        const auto number = baselineNumberOf(opened, ref);
        if (number || face.isLive()) {
            const bool owned = face.isLive() && hasLivingOwner(face, ties);
            file.faces.push_back(
                {.original = number ? std::optional(opened.baseline().face(*number)) : std::nullopt,
                 .present = face.isLive() ? std::optional(face.world) : std::nullopt,
                 .local = owned ? face.local : CollisionFace(),
                 .owner = owned ? static_cast<std::int32_t>(order->places[face.owner])
                                : std::min(face.owner, noOwner),
                 .group = ref.block,
                 .leftBehind = owned && face.leftBehind});
        }
    });
    for (const CollisionFace& original : opened.goneOriginals()) {
        file.faces.push_back({.original = original, .owner = noOwner});
    }
    for (const std::uint32_t number : facesHiddenBy(collision, added)) {
        file.faces.push_back({opened.baseline().face(number), opened.baseline().face(number)});
    }
    return file;
}

} // namespace

WrittenCollision writeEditedCollision(const CollisionState& collision, const TieTable& ties, bool rebuild) {
    if (!(collision.isTouched() || rebuild || collision.source().sideFile->bytes) ||
        collision.opened() == nullptr) {
        return {};
    }
    CollisionChange change = changeOf(collision, ties);
    change.rebuild = rebuild;
    WrittenCollision written;
    if (collision.isTouched() || rebuild) {
        written.block = writeCollision(collision.opened()->mesh(), change);
    }
    if (!isAsFirstOpened(collision, ties)) {
        const ByteView block = written.block ? ByteView(*written.block) : collision.source().block;
        written.sideFile = writeOwnershipFile(sideFileOf(collision, ties, block, change.added));
    }
    return written;
}

} // namespace trestle::ratchet
