#include "formats/ratchet/collision/collision_save.h"

#include "core/base/text.h"
#include "formats/ratchet/level/handles.h"

#include <set>

namespace trestle::ratchet {
namespace {

template <typename Visit>
void forEachEditedFace(const CollisionState& collision, Visit&& visit) {
    for (std::uint32_t block = 0; block < collision.blockCount(); ++block) {
        if (const CollisionEdits::Block* faces = collision.edits().blocks[block].get()) {
            for (const auto& [part, face] : *faces) {
                visit(FaceRef{block, part}, face);
            }
        }
    }
}

std::optional<std::uint32_t> baselineNumberOf(const OpenedCollision& opened, FaceRef face) {
    return face.block < opened.members().size() ? std::optional(opened.members()[face.block][face.part])
                                                : std::nullopt;
}

/// Whether the opened file has the face just so, in which case its entries there stay.
bool isStoredAlready(const OpenedCollision& opened, FaceRef ref, const FaceState& face) {
    const auto number = baselineNumberOf(opened, ref);
    return number && *number < opened.mesh().faces.size() &&
           isSameFace(opened.mesh().faces[*number], face.world);
}

bool hasLivingOwner(const FaceState& face, const TieTable& ties) {
    return face.owner >= 0 && ties.exists(face.owner) && ties[face.owner].classNumber == face.ownerClass;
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

/// The cells that a face reaches well into without being listed there.
std::vector<GridCell> cellsLackingFaces(const CollisionMesh& mesh) {
    constexpr double depth = 0.125;
    std::vector<GridCell> lacking;
    for (std::uint32_t number = 0; number < mesh.faces.size(); ++number) {
        if (!isInsideGrid(mesh.faces[number])) {
            continue;
        }
        for (const GridCell cell : cellsTouchedBy(mesh.faces[number], depth)) {
            const CollisionLeaf* leaf = mesh.leafOf(cell);
            if (leaf == nullptr || std::ranges::count(mesh.listedIn(*leaf), number) == 0) {
                lacking.push_back(cell);
            }
        }
    }
    std::ranges::sort(lacking);
    lacking.erase(std::unique(lacking.begin(), lacking.end()), lacking.end());
    return lacking;
}

void addLimitProblems(std::vector<Problem>& problems, const CollisionState& collision, const TieTable& ties) {
    std::set<std::int32_t> named;
    forEachEditedFace(collision, [&](FaceRef ref, const FaceState& face) {
        if (!face.isLive() || isStoredAlready(*collision.opened(), ref, face) || named.contains(face.owner)) {
            return;
        }
        try {
            requireInsideGrid(face.world);
        } catch (const Error& error) {
            named.insert(face.owner);
            problems.push_back({.object = hasLivingOwner(face, ties) ? tieHandle(face.owner) : Handle(),
                                .rule = "collision-outside-grid",
                                .message = fmt::format("The level cannot be saved: {}", error.what())});
        }
    });
    try {
        if (named.empty()) {
            writeCollision(collision.opened()->mesh(), changeOf(collision, ties));
        }
    } catch (const Error& error) {
        problems.push_back({.rule = "collision-overflow",
                            .message = fmt::format("The level cannot be saved: {}", error.what())});
    }
}

void addStrandedProblems(std::vector<Problem>& problems, const CollisionState& collision,
                         const TieTable& ties) {
    std::map<std::int32_t, std::size_t> facesLeftBy;
    forEachEditedFace(collision, [&](FaceRef /*ref*/, const FaceState& face) {
        if (face.leftBehind && face.isLive() && hasLivingOwner(face, ties)) {
            ++facesLeftBy[face.owner];
        }
    });
    for (const auto& [row, count] : facesLeftBy) {
        problems.push_back(
            {Problem::Severity::Warning, tieHandle(row), "collision-left-behind",
             fmt::format("It has left {} of collision at its old place, and they no longer follow it",
                         counted(count, "face"))});
    }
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

std::vector<Problem> findCollisionProblems(const CollisionState& collision, const TieTable& ties) {
    std::vector<Problem> problems;
    if (!collision.damage().empty()) {
        problems.push_back(
            {.rule = "collision-damaged",
             .message = "Cannot read the collision, so it does not follow the ties, and a save "
                        "keeps it as it was: " +
                        collision.damage()});
    }
    const OpenedCollision* opened = collision.opened();
    if (opened == nullptr) {
        return problems;
    }
    if (!opened->sideFileFault().empty()) {
        problems.push_back(
            {.severity = Problem::Severity::Warning,
             .rule = "collision-side-file",
             .message = fmt::format("{} is not used, so the ties' faces are worked out anew: {}",
                                    collision.source().sideFile->name, opened->sideFileFault())});
    }
    const auto& lacking = opened->lackingCells.get([&] { return cellsLackingFaces(opened->mesh()); });
    if (!lacking.empty()) {
        problems.push_back(
            {.severity = Problem::Severity::Warning,
             .rule = "collision-face-unlisted",
             .message = fmt::format("As opened, the collision has {} that a face passes through "
                                    "unlisted, so that the game misses it there; the first is {}",
                                    counted(lacking.size(), "cell"), lacking.front().text())});
    }
    addStrandedProblems(problems, collision, ties);
    if (collision.isTouched()) {
        addLimitProblems(problems, collision, ties);
    }
    return problems;
}

void verifyCollision(const CollisionSource& source, Verification& verification) {
    const ByteView block = source.block;
    if (!source.failure.empty()) {
        verification.disagreements.push_back(source.failure);
    }
    if (block.empty()) {
        return;
    }
    try {
        const CollisionMesh mesh = readCollision(block);
        verification.totals.insert(verification.totals.end(),
                                   {{"collision_cells", mesh.leaves.size()},
                                    {"collision_faces", mesh.faces.size()},
                                    {"collision_faces_stored", mesh.listed.size()}});
        const Bytes written =
            writeCollision(mesh, {.rebuild = true}).value_or(Bytes(block.begin(), block.end()));
        const CollisionMesh again = readCollision(written);
        for (const CollisionLeaf& leaf : mesh.leaves) {
            const CollisionLeaf* other = again.leafOf(leaf.cell);
            if (mesh.storedIn(leaf) !=
                (other != nullptr ? again.storedIn(*other) : std::vector<CollisionFace>())) {
                verification.disagreements.push_back("collision " + leaf.cell.text() +
                                                     " reads back differently");
            }
        }
        if (written.size() != block.size()) {
            verification.notes.push_back(fmt::format("The collision has {} bytes, and {} encoded again.",
                                                     block.size(), written.size()));
        }
        if (const std::vector<GridCell> lacking = cellsLackingFaces(mesh); !lacking.empty()) {
            verification.disagreements.push_back(
                fmt::format("collision: a face passes unlisted through {}, first {}",
                            counted(lacking.size(), "cell"), lacking.front().text()));
        }
    } catch (const Error& error) {
        verification.disagreements.emplace_back(error.what());
    }
}

} // namespace trestle::ratchet
