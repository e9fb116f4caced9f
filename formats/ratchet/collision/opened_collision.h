#pragma once

#include "core/base/shared_table.h"
#include "formats/ratchet/codec/tie_instance.h"
#include "formats/ratchet/collision/ownership.h"
#include "formats/ratchet/collision/ownership_file.h"

namespace trestle::ratchet {

/// Names a face for as long as the level is open, wherever it goes.
struct FaceRef {
    std::uint32_t block = 0;
    std::uint32_t part = 0;

    auto operator<=>(const FaceRef&) const = default;
};

struct FaceState {
    /// Rounded.
    CollisionFace world;
    /// Unrounded, in its owner's class space; its type means nothing.
    CollisionFace local;
    /// A row of the TieTable, noOwner or undecidedOwner.
    std::int32_t owner = undecidedOwner;
    /// The owner that it had before the user chose one.
    std::int32_t naturalOwner = undecidedOwner;
    /// The class that its owner must have for it to be there.
    std::int32_t ownerClass = 0;
    /// By the user.
    bool deleted = false;
    /// Gone with its owner, and back if that returns.
    bool dormant = false;
    /// Its owner has moved away without it, and takes it along again only after coming back.
    bool leftBehind = false;

    bool isLive() const { return !deleted && !dormant; }
};

/// All that differs from the baseline.
struct CollisionEdits {
    using Block = std::map<std::uint32_t, FaceState>;

    /// By part; null if it has none. The baseline's regions come first, then blocks of new faces.
    SharedTable<std::shared_ptr<Block>> blocks;
    /// By row. Null until the tie is settled: until then Ownership says which faces are its.
    SharedTable<std::shared_ptr<const std::vector<FaceRef>>> tieFaces;
    /// The classes whose ties have the faces of a model that was replaced.
    std::set<std::int32_t> keptClasses = {};
    /// Those whose ties have had their faces made again since the level was opened.
    std::set<std::int32_t> renewedClasses = {};
};

struct CollisionSource {
    /// Keeps the block, the ties and the classes alive.
    std::shared_ptr<const void> owner;
    /// Empty if the level has no collision.
    ByteView block;
    /// Why it cannot be found, if the level names one.
    std::string failure;
    std::span<const TieInstance> ties;
    std::map<std::int32_t, const TieClass*> classes;
    const FoundOwnershipFile* sideFile = nullptr;
    /// A sequel's chunks, whole and compressed.
    std::array<ByteView, 3> chunks = {};
    std::vector<Eigen::Hyperplane<float, 3>> chunkPlanes = {};
};

/// The collision that the game has while the player is in one chunk.
struct ChunkMesh {
    std::size_t number = 0;
    /// What `mesh` lies in. Null for chunk 0, whose mesh is the core's.
    std::shared_ptr<const Bytes> block;
    CollisionMesh mesh;
    /// For each of its faces, the number in OpenedCollision::mesh().
    std::vector<std::uint32_t> faceNumbers;
};

inline TiePose poseOf(const TieInstance& tie) {
    return {tie.classNumber, tie.matrix.usableTransform()};
}

/// A level's collision and its side file, decoded. No edit changes it.
class OpenedCollision {
public:
    /// Throws an Error if the block is damaged. `source` must outlive it.
    explicit OpenedCollision(const CollisionSource& source);
    OpenedCollision(const OpenedCollision&) = delete;
    OpenedCollision& operator=(const OpenedCollision&) = delete;

    /// The core's. Faces that only a further chunk has follow its own, and are in none of its leaves.
    const CollisionMesh& mesh() const { return mesh_; }
    /// The readable ones, from chunk 0 on. Empty unless a further chunk has collision.
    const std::vector<ChunkMesh>& chunks() const { return chunks_; }
    /// Why each of the others cannot be read.
    const std::vector<std::string>& chunkDamage() const { return chunkDamage_; }
    /// Each mesh as the level stores it, the core's first.
    std::vector<const CollisionMesh*> storedMeshes() const;
    const Baseline& baseline() const { return baseline_; }
    const Ownership& ownership() const;
    const std::vector<TiePose>& firstTies() const { return file_.firstTies; }
    /// Those of the side file.
    const CollisionEdits& edits() const { return edits_; }
    bool usesSideFile() const { return usesSideFile_; }
    /// Why a side file that is there is not used; otherwise empty.
    const std::string& sideFileFault() const { return sideFileFault_; }

    /// The baseline's numbers of the faces of each of the first blocks.
    const std::vector<std::vector<std::uint32_t>>& members() const { return members_; }
    /// Nothing for a face that was gone when the level was opened.
    std::optional<FaceRef> refOf(std::uint32_t number) const { return refs_[number]; }
    const std::vector<CollisionFace>& goneOriginals() const { return goneOriginals_; }

    /// Between rows and places in firstTies(), for ties that were not settled; otherwise -1.
    std::int32_t firstPlaceOf(std::size_t row) const { return file_.firstPlaces[row]; }
    std::int32_t rowOfFirst(std::size_t place) const { return rowsOfFirst_[place]; }

    /// For the problem list, which asks after every edit.
    Lazy<std::vector<GridCell>> lackingCells;

private:
    std::vector<ChunkMesh> readChunks();
    OwnershipFile usableSideFile();
    Baseline makeBaseline() const;
    void formBlocks();
    void restoreEdits();

    const CollisionSource& source_;
    CollisionMesh mesh_;
    std::vector<std::string> chunkDamage_;
    std::vector<ChunkMesh> chunks_;
    bool usesSideFile_ = false;
    std::string sideFileFault_;
    OwnershipFile file_;
    Baseline baseline_;
    Lazy<std::unique_ptr<const Ownership>> ownership_;
    std::vector<std::vector<std::uint32_t>> members_;
    std::vector<std::optional<FaceRef>> refs_;
    std::vector<CollisionFace> goneOriginals_;
    std::vector<std::int32_t> rowsOfFirst_;
    CollisionEdits edits_;
};

} // namespace trestle::ratchet
