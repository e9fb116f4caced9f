#pragma once

#include "formats/ratchet/collision/opened_collision.h"

namespace trestle::ratchet {

/// The edited faces of one block. A copy shares each face until it changes that face.
class EditedFaces {
public:
    /// A part and its state.
    using Entry = CollisionEdits::Block::value_type;

    EditedFaces() = default;
    /// Shares the block's faces, and never changes them.
    explicit EditedFaces(const std::shared_ptr<CollisionEdits::Block>& block);
    /// Keeps them in one allocation. They are in the order of their parts.
    explicit EditedFaces(std::vector<Entry> faces);

    /// In the order of their parts.
    const std::vector<std::shared_ptr<Entry>>& entries() const { return entries_; }
    const FaceState* find(std::uint32_t part) const;
    /// Adds the face if it is not there. The reference lasts until this is copied.
    FaceState& change(std::uint32_t part);

private:
    std::size_t placeOf(std::uint32_t part) const;

    std::vector<std::shared_ptr<Entry>> entries_;
};

/// CollisionEdits in the form that snapshots keep: an edit costs the faces that it reaches, not their blocks.
struct SharedEdits {
    SharedEdits() = default;
    /// `opened` must outlive it and its copies.
    explicit SharedEdits(const CollisionEdits& opened);

    /// Copies every edited face.
    CollisionEdits unshared() const;

    SharedTable<std::shared_ptr<EditedFaces>> blocks;
    SharedTable<std::shared_ptr<const std::vector<FaceRef>>> tieFaces;
    std::set<std::int32_t> keptClasses;
    std::set<std::int32_t> renewedClasses;
};

} // namespace trestle::ratchet
