#include "formats/ratchet/collision/collision_check.h"

#include "core/base/text.h"
#include "formats/ratchet/collision/collision_save.h"
#include "formats/ratchet/collision/edited_faces.h"
#include "formats/ratchet/collision/verify_turn.h"
#include "formats/ratchet/tables/handles.h"

#include <set>

namespace trestle::ratchet {
namespace {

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
            writeCollisionBlocks(collision, ties, false);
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
             fmt::format("It has left {} of collision at its old position, and they no longer follow it",
                         counted(count, "face"))});
    }
}

void verifyCollisionEncoding(const CollisionMesh& mesh, ByteView block, Verification& verification) {
    const Bytes written = writeCollision(mesh, {.rebuild = true}).value_or(Bytes(block.begin(), block.end()));
    const std::lock_guard guard(verifyTurn);
    const CollisionMesh again = readCollision(written);
    for (const CollisionLeaf& leaf : mesh.leaves) {
        const CollisionLeaf* other = again.leafOf(leaf.cell);
        if (mesh.storedIn(leaf) !=
            (other != nullptr ? again.storedIn(*other) : std::vector<CollisionFace>())) {
            verification.disagreements.push_back("collision " + leaf.cell.text() + " reads back differently");
        }
    }
    if (written.size() != block.size()) {
        verification.notes.push_back(fmt::format("The collision has {} bytes, and {} after re-encoding.",
                                                 block.size(), written.size()));
    }
}

} // namespace

std::vector<Problem> findCollisionProblems(const CollisionState& collision, const TieTable& ties) {
    std::vector<Problem> problems;
    if (!collision.damage().empty()) {
        problems.push_back(
            {.rule = "collision-damaged",
             .message =
                 "Cannot read the collision, so it does not follow the ties, and is saved unchanged: " +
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
             .message = fmt::format("{} is not used, so the ties' faces are detected again: {}",
                                    collision.source().sideFile->name, opened->sideFileFault())});
    }
    const auto& lacking = opened->lackingCells.get([&] {
        std::vector<GridCell> cells;
        for (const CollisionMesh* mesh : opened->storedMeshes()) {
            std::ranges::copy(cellsLackingFaces(*mesh), std::back_inserter(cells));
        }
        return cells;
    });
    if (!lacking.empty()) {
        problems.push_back(
            {.severity = Problem::Severity::Warning,
             .rule = "collision-face-unlisted",
             .message = fmt::format("As opened, the collision has {} with a face that crosses the cell but "
                                    "is not listed in it, so the game misses the face there; the first is {}",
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
        verifyCollisionEncoding(mesh, block, verification);
        if (const std::vector<GridCell> lacking = cellsLackingFaces(mesh); !lacking.empty()) {
            verification.disagreements.push_back(
                fmt::format("collision: a face crosses {} without being listed; the first is {}",
                            counted(lacking.size(), "cell"), lacking.front().text()));
        }
    } catch (const Error& error) {
        verification.disagreements.emplace_back(error.what());
    }
}

} // namespace trestle::ratchet
