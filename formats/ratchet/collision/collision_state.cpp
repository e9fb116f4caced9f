#include "formats/ratchet/collision/collision_state.h"

namespace trestle::ratchet {

CollisionState::CollisionState(CollisionSource source)
    : shared_(std::make_shared<const Shared>(Shared{std::move(source)})) {}

const CollisionState::Decoded& CollisionState::decoded() const {
    return shared_->decoded.get([&]() -> Decoded {
        try {
            Decoded made{.damage = source().failure};
            if (!source().block.empty()) {
                made.opened = std::make_unique<const OpenedCollision>(source());
                made.edits = SharedEdits(made.opened->edits());
            }
            return made;
        } catch (const Error& error) {
            return {nullptr, error.what()};
        }
    });
}

const OpenedCollision* CollisionState::opened() const {
    return decoded().opened.get();
}

const std::string& CollisionState::damage() const {
    return decoded().damage;
}

const SharedEdits& CollisionState::sharedEdits() const {
    return edits_ ? *edits_ : decoded().edits;
}

const CollisionEdits& CollisionState::edits() const {
    static const CollisionEdits none;
    if (edits_) {
        return unsharedEdits_.get([this] { return edits_->unshared(); });
    }
    return opened() != nullptr ? opened()->edits() : none;
}

std::uint32_t CollisionState::partCount(std::uint32_t block) const {
    const auto& members = opened()->members();
    return block < members.size() ? members[block].size() : sharedEdits().blocks[block]->entries().size();
}

const FaceState* CollisionState::editOf(FaceRef face) const {
    const EditedFaces* block = sharedEdits().blocks[face.block].get();
    return block != nullptr ? block->find(face.part) : nullptr;
}

const CollisionFace& CollisionState::shapeOf(FaceRef face) const {
    if (const FaceState* edit = editOf(face)) {
        return edit->world;
    }
    const OpenedCollision& level = *opened();
    return level.baseline().face(level.members()[face.block][face.part]);
}

bool CollisionState::isLive(FaceRef face) const {
    const FaceState* edit = editOf(face);
    return edit == nullptr || edit->isLive();
}

bool CollisionState::isSettled(std::size_t row) const {
    return row >= sharedEdits().tieFaces.size() || sharedEdits().tieFaces[row] != nullptr;
}

/// For an undecided face, and a tie that is not settled or noOwner.
FaceState CollisionState::stateWithOwner(FaceRef face, std::int32_t row) const {
    FaceState state{.world = shapeOf(face), .owner = row, .naturalOwner = row};
    if (row != noOwner) {
        const TiePose& pose = opened()->firstTies()[opened()->firstPlaceOf(row)];
        state.local = inClassSpace(state.world, pose);
        state.ownerClass = pose.classNumber;
    }
    return state;
}

FaceState CollisionState::stateOf(FaceRef face) const {
    if (const FaceState* edit = editOf(face); edit != nullptr && edit->owner != undecidedOwner) {
        return *edit;
    }
    const auto first = opened()->ownership().ownerOf(opened()->members()[face.block][face.part]);
    const std::int32_t row = first ? opened()->rowOfFirst(*first) : noOwner;
    return stateWithOwner(face, row < 0 || isSettled(row) ? noOwner : row);
}

std::vector<FaceRef> CollisionState::facesOf(std::size_t row) const {
    if (isSettled(row)) {
        return row < sharedEdits().tieFaces.size() ? *sharedEdits().tieFaces[row] : std::vector<FaceRef>();
    }
    std::vector<FaceRef> faces;
    for (const std::uint32_t number : opened()->ownership().facesOf(opened()->firstPlaceOf(row))) {
        const std::optional<FaceRef> face = opened()->refOf(number);
        if (face && (editOf(*face) == nullptr || editOf(*face)->owner == undecidedOwner)) {
            faces.push_back(*face);
        }
    }
    std::ranges::sort(faces);
    return faces;
}

std::vector<FaceRef> CollisionState::followersOf(std::size_t row) const {
    std::vector<FaceRef> faces = facesOf(row);
    std::erase_if(faces, [&](FaceRef face) {
        const FaceState* edit = editOf(face);
        return edit != nullptr && (!edit->isLive() || edit->leftBehind);
    });
    return faces;
}

/// Asks `differs` about each face that either state has edited, in the blocks that they do not share.
std::vector<std::size_t> CollisionState::blocksDiffering(const CollisionState& other,
                                                         const std::function<bool(FaceRef)>& differs) const {
    if (!isTouched() && !other.isTouched()) {
        return {};
    }
    std::vector<std::size_t> blocks = sharedEdits().blocks.differences(other.sharedEdits().blocks);
    std::erase_if(blocks, [&](std::uint32_t block) {
        const auto hasDifference = [&](const CollisionState& side) {
            const auto* faces = block < side.blockCount() ? side.sharedEdits().blocks[block].get() : nullptr;
            return faces != nullptr && std::ranges::any_of(faces->entries(), [&](const auto& entry) {
                       return differs({block, entry->first});
                   });
        };
        return !hasDifference(*this) && !hasDifference(other);
    });
    return blocks;
}

std::vector<std::size_t> CollisionState::blocksLookingOtherThan(const CollisionState& other) const {
    const auto seen = [](const CollisionState& side, FaceRef face) {
        const bool there = face.block < side.blockCount() && face.part < side.partCount(face.block);
        return there && side.isLive(face) ? std::optional(side.shapeOf(face)) : std::nullopt;
    };
    return blocksDiffering(other, [&](FaceRef face) { return seen(*this, face) != seen(other, face); });
}

std::vector<std::size_t> CollisionState::blocksCorrectedSince(const CollisionState& other) const {
    const auto corrections = [](const CollisionState& side, FaceRef face) {
        const FaceState* edit = side.editOf(face);
        const bool reassigned = edit != nullptr && edit->owner != edit->naturalOwner;
        return std::tuple(side.shapeOf(face).type, edit != nullptr && edit->deleted,
                          reassigned ? edit->owner : undecidedOwner);
    };
    // Faces that only one state has came with a tie, and are part of that change.
    return blocksDiffering(other, [&](FaceRef face) {
        return face.block < std::min(blockCount(), other.blockCount()) &&
               face.part < std::min(partCount(face.block), other.partCount(face.block)) &&
               corrections(*this, face) != corrections(other, face);
    });
}

SharedEdits& CollisionState::ownEdits() {
    if (!edits_) {
        edits_ = decoded().edits;
    }
    unsharedEdits_.reset();
    return *edits_;
}

FaceState& CollisionState::ownFace(FaceRef face) {
    std::shared_ptr<EditedFaces>& faces = ownEdits().blocks.change(face.block);
    if (faces.use_count() != 1) {
        faces = faces ? std::make_shared<EditedFaces>(*faces) : std::make_shared<EditedFaces>();
    }
    return faces->change(face.part);
}

void CollisionState::setFacesOf(std::size_t row, std::vector<FaceRef> faces) {
    static const auto none = std::make_shared<const std::vector<FaceRef>>();
    auto& table = ownEdits().tieFaces;
    while (table.size() <= row) {
        table.append(none);
    }
    faces.shrink_to_fit();
    table.change(row) = faces.empty() ? none : std::make_shared<const std::vector<FaceRef>>(std::move(faces));
}

void CollisionState::settle(std::size_t row) {
    if (row < ownEdits().tieFaces.size() && isSettled(row)) {
        return;
    }
    std::vector<FaceRef> faces = facesOf(row);
    for (const FaceRef face : faces) {
        const FaceState state = stateWithOwner(face, static_cast<std::int32_t>(row));
        ownFace(face) = state;
    }
    setFacesOf(row, std::move(faces));
}

FaceState& CollisionState::change(FaceRef face) {
    if (const FaceState* edit = editOf(face); edit == nullptr || edit->owner == undecidedOwner) {
        const FaceState state = stateOf(face);
        if (state.owner != noOwner) {
            settle(state.owner);
        }
        return ownFace(face) = state;
    }
    return ownFace(face);
}

void CollisionState::setOwner(FaceRef face, std::int32_t row, const TiePose& pose) {
    if (row != noOwner) {
        settle(row);
    }
    FaceState& state = change(face);
    if (state.owner != noOwner) {
        std::vector<FaceRef> rest = facesOf(state.owner);
        std::erase(rest, face);
        setFacesOf(state.owner, std::move(rest));
    }
    state.owner = row;
    state.leftBehind = false;
    if (row != noOwner) {
        state.local = inClassSpace(state.world, pose);
        state.ownerClass = pose.classNumber;
        std::vector<FaceRef> more = facesOf(row);
        more.push_back(face);
        setFacesOf(row, std::move(more));
    }
}

void CollisionState::addFaces(std::size_t row, const TiePose& pose, std::span<const CollisionFace> faces) {
    settle(row);
    if (faces.empty()) {
        return;
    }
    const auto block = static_cast<std::uint32_t>(blockCount());
    const auto owner = static_cast<std::int32_t>(row);
    std::vector<FaceRef> all = facesOf(row);
    std::vector<EditedFaces::Entry> added;
    added.reserve(faces.size());
    for (std::uint32_t part = 0; part < faces.size(); ++part) {
        added.emplace_back(
            part, FaceState{.world = roundedFace(transformedFace(faces[part], pose.transform.cast<double>())),
                            .local = faces[part],
                            .owner = owner,
                            .naturalOwner = owner,
                            .ownerClass = pose.classNumber});
        all.push_back({block, part});
    }
    ownEdits().blocks.append(std::make_shared<EditedFaces>(std::move(added)));
    setFacesOf(row, std::move(all));
}

void CollisionState::setKept(std::int32_t classNumber, bool kept) {
    if (kept) {
        ownEdits().keptClasses.insert(classNumber);
    } else {
        ownEdits().keptClasses.erase(classNumber);
    }
}

void CollisionState::setRenewed(std::int32_t classNumber) {
    setKept(classNumber, false);
    ownEdits().renewedClasses.insert(classNumber);
}

} // namespace trestle::ratchet
