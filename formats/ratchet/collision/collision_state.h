#pragma once

#include "formats/ratchet/collision/detail/shared_edits.h"
#include "formats/ratchet/collision/opened_collision.h"

namespace trestle::ratchet {

/// A level's collision with its edits. Nothing is decoded until it is asked for, and a copy shares all that
/// it does not go on to change. Ties are named by their rows in the TieTable.
class CollisionState {
public:
    explicit CollisionState(CollisionSource source);

    const CollisionSource& source() const { return shared_->source; }
    /// Null if the level has none, or it is damaged. There are then no blocks, and no tie has faces.
    const OpenedCollision* opened() const;
    /// Why it cannot be read; otherwise empty.
    const std::string& damage() const;
    /// Whether any edit since the level was opened has reached it.
    bool isTouched() const { return edits_.has_value(); }
    const SharedEdits& sharedEdits() const;
    /// Release 0.1's form of them, which is copied when first asked for and lasts until the next change.
    const CollisionEdits& edits() const;

    std::size_t blockCount() const { return sharedEdits().blocks.size(); }
    /// A face that goes keeps its number.
    std::uint32_t partCount(std::uint32_t block) const;
    /// Null if no edit has reached it.
    const FaceState* editOf(FaceRef face) const;
    /// Where it is, or was last.
    const CollisionFace& shapeOf(FaceRef face) const;
    bool isLive(FaceRef face) const;
    /// With its owner decided.
    FaceState stateOf(FaceRef face) const;
    /// Also those that are not live.
    std::vector<FaceRef> facesOf(std::size_t row) const;
    /// Those that a move of the tie takes along.
    std::vector<FaceRef> followersOf(std::size_t row) const;

    /// The blocks that do not look the same in `other`, or that only one has.
    std::vector<std::size_t> blocksLookingOtherThan(const CollisionState& other) const;
    /// The blocks in which the user has deleted, retyped or reassigned other faces than in `other`.
    std::vector<std::size_t> blocksCorrectedSince(const CollisionState& other) const;

    // For a level whose collision is readable.

    /// With its owner decided. The reference lasts until the state is copied.
    FaceState& change(FaceRef face);
    /// Leaves the face where it is. `row` may be noOwner.
    void setOwner(FaceRef face, std::int32_t row, const TiePose& pose);
    /// Makes the tie's faces a matter of record, which must precede any change of its pose.
    void settle(std::size_t row);
    /// New faces for a tie, given in its class space.
    void addFaces(std::size_t row, const TiePose& pose, std::span<const CollisionFace> faces);
    /// Whether a class's ties have the faces of a model that was replaced.
    void setKept(std::int32_t classNumber, bool kept);
    /// They have just taken their faces from its present model.
    void setRenewed(std::int32_t classNumber);

private:
    struct Decoded {
        std::unique_ptr<const OpenedCollision> opened;
        std::string damage;
        SharedEdits edits = {};
    };

    struct Shared {
        CollisionSource source;
        Lazy<Decoded> decoded;
    };

    const Decoded& decoded() const;
    bool isSettled(std::size_t row) const;
    FaceState stateWithOwner(FaceRef face, std::int32_t row) const;
    SharedEdits& ownEdits();
    FaceState& ownFace(FaceRef face);
    void setFacesOf(std::size_t row, std::vector<FaceRef> faces);
    std::vector<std::size_t> blocksDiffering(const CollisionState& other,
                                             const std::function<bool(FaceRef)>& differs) const;

    std::shared_ptr<const Shared> shared_;
    /// Not set while they are the opened ones.
    std::optional<SharedEdits> edits_;
    Lazy<CollisionEdits> unsharedEdits_;
};

} // namespace trestle::ratchet
