#pragma once

#include "core/io/file.h"
#include "formats/ratchet/collision/baseline.h"
#include "formats/ratchet/tables/resident_size.h"

#include <set>

namespace trestle {
class Source;
}

// The side file that a level's collision edits are kept in. docs/formats/ratchet-collision.md has the layout.
namespace trestle::ratchet {

constexpr std::int32_t noOwner = -1;
/// No edit has needed to know yet.
constexpr std::int32_t undecidedOwner = -2;

struct OwnershipFile {
    struct Face {
        /// As it is in the baseline; not set for a face that an edit made.
        std::optional<CollisionFace> original;
        /// As it is in the level, before any splitting; not set if it is gone.
        std::optional<CollisionFace> present;
        /// Unrounded, in the owner's class space.
        CollisionFace local;
        /// A tie's place, or one of the two constants.
        std::int32_t owner = undecidedOwner;
        /// Made faces with the same number form one block.
        std::uint32_t group = 0;
        bool leftBehind = false;
    };

    /// These bind it to one state of the level.
    std::uint32_t meshChecksum = 0;
    std::uint32_t tiesChecksum = 0;
    /// The ties that go with the baseline.
    std::vector<TiePose> firstTies;
    /// For each tie of the level, its place in `firstTies`; -1 if all its faces are in `faces`.
    std::vector<std::int32_t> firstPlaces;
    std::vector<Face> faces;
    /// Of the level before its first edit. It is kept here because this file goes with every copy of the
    /// level.
    std::optional<ResidentSize> originalSize = {};
    /// As in CollisionEdits.
    std::set<std::int32_t> keptClasses = {};
};

/// All its numbers are finite and in range.
OwnershipFile readOwnershipFile(ByteView bytes);
Bytes writeOwnershipFile(const OwnershipFile& file);

/// Of what precedes the zeros at its end.
std::uint32_t checksumOfMesh(ByteView block);
/// Of the core's block and those of further chunks.
std::uint32_t checksumOfMeshes(std::span<const ByteView> blocks);
std::uint32_t checksumOfPoses(std::span<const TiePose> ties);

/// `discLevel` is set if the file is a disc image.
Path ownershipPath(const Path& file, std::optional<int> discLevel);

/// A side file as it was when its level was opened.
struct FoundOwnershipFile {
    std::string name;
    /// Not set if there is none, or it cannot be read.
    std::optional<Bytes> bytes;
    std::string failure;
};

FoundOwnershipFile findOwnershipFile(const Path& path);
FoundOwnershipFile findOwnershipFile(const Source& source, const Path& name);

} // namespace trestle::ratchet
