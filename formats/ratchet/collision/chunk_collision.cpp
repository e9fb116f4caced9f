#include "formats/ratchet/collision/chunk_collision.h"

#include "formats/ratchet/collision/collision_check.h"
#include "formats/ratchet/collision/edited_faces.h"

#include <bitset>

namespace trestle::ratchet {
namespace {

using ChunkSet = std::bitset<3>;

/// Decides which chunks an edited face is stored in.
class ChunkChooser {
public:
    ChunkChooser(const CollisionState& collision, const TieTable& ties)
        : opened_(*collision.opened()), planes_(collision.source().chunkPlanes), ties_(ties) {
        for (const ChunkMesh& chunk : opened_.chunks()) {
            readable_.set(chunk.number);
        }
    }

    ChunkSet chunksFor(FaceRef ref, const FaceState& face) {
        const bool owned = hasLivingOwner(face, ties_) && !face.leftBehind;
        const Vector3 anchor = owned ? ties_[face.owner].matrix.position() : face.world.centre();
        const CollisionFace* before = openedShapeOf(ref);
        ChunkSet chunks = before != nullptr ? chunksHolding(*before) : ChunkSet();
        if (planes_.empty()) {
            const bool stays = chunks.any() && before->corners == face.world.corners;
            return stays ? chunks : chunks | chunksNearest(anchor);
        }
        // Chunks may overlap where the player passes from one to the other, which the planes do not tell. So
        // a face keeps its chunks until it crosses a plane.
        if (chunks.any() && chunkAt(before->centre()) == chunkAt(face.world.centre())) {
            chunks |= chunksUnder(face.world) & ~chunksUnder(*before);
        } else {
            chunks = chunksUnder(face.world).set(chunkAt(anchor));
        }
        return (chunks & readable_).any() ? chunks & readable_ : ChunkSet().set(0);
    }

private:
    std::size_t chunkAt(const Vector3& point) const {
        for (std::size_t plane = 0; plane < planes_.size(); ++plane) {
            if (planes_[plane].signedDistance(point) > 0) {
                return plane + 1;
            }
        }
        return 0;
    }

    ChunkSet chunksUnder(const CollisionFace& face) const {
        ChunkSet chunks;
        for (const Vector3& corner : face.points()) {
            chunks.set(chunkAt(corner));
        }
        return chunks;
    }

    /// For a level whose settings have no planes: the chunks that have the nearest cell.
    ChunkSet chunksNearest(const Vector3& point) {
        const auto [known, isNew] =
            nearest_.try_emplace({point.x(), point.y(), point.z()}, ChunkSet().set(0));
        if (!isNew) {
            return known->second;
        }
        float least = std::numeric_limits<float>::infinity();
        for (const ChunkMesh& chunk : opened_.chunks()) {
            for (const CollisionLeaf& leaf : chunk.mesh.leaves) {
                if (const float distance = (leaf.cell.centre() - point).squaredNorm(); distance <= least) {
                    known->second = (distance < least ? ChunkSet() : known->second).set(chunk.number);
                    least = distance;
                }
            }
        }
        return known->second;
    }

    /// Null for a face that was made since the level was opened.
    const CollisionFace* openedShapeOf(FaceRef ref) const {
        const auto& blocks = opened_.edits().blocks;
        if (const CollisionEdits::Block* block =
                ref.block < blocks.size() ? blocks[ref.block].get() : nullptr) {
            if (const auto found = block->find(ref.part); found != block->end()) {
                return &found->second.world;
            }
        }
        const std::optional<std::uint32_t> number = baselineNumberOf(opened_, ref);
        return number ? &opened_.baseline().face(*number) : nullptr;
    }

    ChunkSet chunksHolding(const CollisionFace& face) const {
        std::vector<CollisionFace> forms =
            isInsideGrid(face) ? storablePieces(face) : std::vector<CollisionFace>();
        forms.push_back(face);
        ChunkSet chunks;
        for (const ChunkMesh& chunk : opened_.chunks()) {
            chunks[chunk.number] = std::ranges::any_of(
                forms, [&](const CollisionFace& form) { return chunk.mesh.faces.find(form).has_value(); });
        }
        return chunks;
    }

    const OpenedCollision& opened_;
    const std::vector<Eigen::Hyperplane<float, 3>>& planes_;
    const TieTable& ties_;
    ChunkSet readable_;
    std::map<std::array<float, 3>, ChunkSet> nearest_;
};

} // namespace

CollisionBlocksByChunk writeChunkedCollision(const CollisionState& collision, const TieTable& ties,
                                             const CollisionChange& change) {
    const OpenedCollision& opened = *collision.opened();
    if (opened.chunks().empty()) {
        return {writeCollision(opened.mesh(), change)};
    }
    std::array<CollisionChange, 3> changes;
    ChunkChooser chooser(collision, ties);
    forEachEditedFace(collision, [&](FaceRef ref, const FaceState& face) {
        if (!face.isLive() || isStoredAlready(opened, ref, face)) {
            return;
        }
        const ChunkSet chunks = chooser.chunksFor(ref, face);
        const std::vector<CollisionFace> pieces = storablePieces(face.world);
        for (std::size_t chunk = 0; chunk < changes.size(); ++chunk) {
            if (chunks[chunk]) {
                std::ranges::copy(pieces, std::back_inserter(changes[chunk].added));
            }
        }
    });
    CollisionBlocksByChunk blocks;
    for (const ChunkMesh& chunk : opened.chunks()) {
        CollisionChange& own = changes[chunk.number];
        own.rebuild = change.rebuild;
        for (const std::uint32_t number : chunk.faceNumbers) {
            own.removed.push_back(change.removed[number]);
        }
        try {
            blocks[chunk.number] = writeCollision(chunk.mesh, own);
        } catch (const Error& error) {
            throw error.within(fmt::format("chunk {}", chunk.number));
        }
    }
    return blocks;
}

void verifyChunkCollision(const CollisionState& collision, Verification& verification) {
    const bool hasChunks = !collision.source().chunks[1].empty() || !collision.source().chunks[2].empty();
    const OpenedCollision* opened = hasChunks ? collision.opened() : nullptr;
    if (opened == nullptr) {
        return;
    }
    std::ranges::copy(opened->chunkDamage(), std::back_inserter(verification.disagreements));
    for (const ChunkMesh& chunk : opened->chunks()) {
        if (chunk.number == 0) {
            continue;
        }
        Verification own;
        verifyCollision({.block = chunk.mesh.block}, own);
        for (const Field& total : own.totals) {
            if (const auto sum = std::ranges::find(verification.totals, total.name, &Field::name);
                sum != verification.totals.end()) {
                sum->value = sum->value.as<std::int64_t>() + total.value.as<std::int64_t>();
            }
        }
        for (const auto lines : {&Verification::disagreements, &Verification::notes}) {
            for (const std::string& line : own.*lines) {
                (verification.*lines).push_back(fmt::format("chunk {}: {}", chunk.number, line));
            }
        }
    }
}

} // namespace trestle::ratchet
