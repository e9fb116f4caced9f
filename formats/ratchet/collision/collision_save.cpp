#include "formats/ratchet/collision/collision_save.h"

#include "formats/ratchet/collision/chunk_collision.h"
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
    bool same = !collision.opened()->usesSideFile() && collision.sharedEdits().keptClasses.empty();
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

std::uint32_t checksumOfWritten(const WrittenCollision& written, const CollisionState& collision) {
    std::vector blocks{written.block ? ByteView(*written.block) : collision.source().block};
    for (const ChunkMesh& chunk : collision.opened()->chunks()) {
        if (chunk.number > 0) {
            const auto changed = written.chunkBlocks.find(chunk.number);
            blocks.push_back(changed != written.chunkBlocks.end() ? ByteView(changed->second)
                                                                  : chunk.mesh.block);
        }
    }
    return checksumOfMeshes(blocks);
}

OwnershipFile sideFileOf(const CollisionState& collision, const TieTable& ties,
                         const WrittenCollision& written, std::span<const CollisionFace> added) {
    const OpenedCollision& opened = *collision.opened();
    const auto order = ties.order();
    OwnershipFile file{.meshChecksum = checksumOfWritten(written, collision),
                       .firstTies = opened.firstTies(),
                       .keptClasses = collision.sharedEdits().keptClasses};
    std::vector<TiePose> poses;
    for (const std::uint32_t row : order->rows) {
        const auto& tieFaces = collision.sharedEdits().tieFaces;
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
    WrittenCollision written = writeCollisionBlocks(collision, ties, rebuild);
    written.sideFile = writeSideFileFor(written, collision, ties, std::nullopt, false);
    return written;
}

WrittenCollision writeCollisionBlocks(const CollisionState& collision, const TieTable& ties, bool rebuild) {
    if (!(collision.isTouched() || rebuild) || collision.opened() == nullptr) {
        return {};
    }
    CollisionChange change = changeOf(collision, ties);
    change.rebuild = rebuild;
    CollisionBlocksByChunk blocks = writeChunkedCollision(collision, ties, change);
    WrittenCollision written{std::move(blocks[0])};
    for (std::size_t chunk = 1; chunk < blocks.size(); ++chunk) {
        if (std::optional<Bytes>& block = blocks[chunk]) {
            written.chunkBlocks[chunk] = std::move(*block);
        }
    }
    return written;
}

std::optional<Bytes> writeSideFileFor(const WrittenCollision& blocks, const CollisionState& collision,
                                      const TieTable& ties, const std::optional<ResidentSize>& originalSize,
                                      bool required) {
    if (!(required || collision.isTouched() || collision.source().sideFile->bytes) ||
        collision.opened() == nullptr || (!required && isAsFirstOpened(collision, ties))) {
        return std::nullopt;
    }
    OwnershipFile file = sideFileOf(collision, ties, blocks, changeOf(collision, ties).added);
    file.originalSize = originalSize;
    return writeOwnershipFile(file);
}

} // namespace trestle::ratchet
