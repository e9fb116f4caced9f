#include "formats/ratchet/level/collision_fit.h"

#include "core/view/face_tree.h"
#include "formats/ratchet/tables/handles.h"

namespace trestle::ratchet {
namespace {

/// In class space, of the tie that has the most: the ground may hide some faces of another.
Lod keptFacesOf(const LevelState& state, std::int32_t number) {
    std::vector<FaceRef> most;
    for (std::size_t row = 0; row < state.ties().rowCount(); ++row) {
        if (state.ties().exists(row) && state.ties()[row].classNumber == number) {
            if (std::vector<FaceRef> faces = state.collision().followersOf(row); faces.size() > most.size()) {
                most = std::move(faces);
            }
        }
    }
    Mesh mesh;
    for (const FaceRef ref : most) {
        const CollisionFace face = state.collision().stateOf(ref).local;
        for (int half = 0; half < face.triangleCount(); ++half) {
            for (const Vector3& corner : face.triangle(half)) {
                mesh.indices.push_back(mesh.positions.size());
                mesh.positions.push_back(corner);
            }
        }
    }
    return {{std::move(mesh)}};
}

/// How far the corners and centres of one surface's triangles get from another.
float furthestFrom(const Lod& surface, const Lod& other) {
    const FaceTree tree(other);
    float furthest = 0;
    for (const Mesh& mesh : surface.meshes) {
        for (std::size_t face = 0; face < mesh.triangleCount(); ++face) {
            const Triangle corners = mesh.triangle(face);
            furthest = std::max(furthest, tree.distanceTo((corners[0] + corners[1] + corners[2]) / 3));
        }
        for (const Vector3& position : mesh.positions) {
            furthest = std::max(furthest, tree.distanceTo(position));
        }
    }
    return furthest;
}

/// The gap to the LOD that the faces fit best, or to the first that is within `enough`.
float gapBetween(const Lod& faces, const Model& model, float enough) {
    float gap = std::numeric_limits<float>::infinity();
    for (auto lod = model.lods.rbegin(); lod != model.lods.rend() && gap > enough; ++lod) {
        if (lod->triangleCount() > 0) {
            gap = std::min(gap, std::max(furthestFrom(faces, *lod), furthestFrom(*lod, faces)));
        }
    }
    return gap;
}

} // namespace

void keepCollisionOfClass(LevelState& state, std::int32_t number) {
    CollisionState& collision = state.collision();
    if (collision.opened() == nullptr) {
        return;
    }
    // Once the level is saved, the old model is no longer there to tell which faces are theirs.
    for (std::size_t row = 0; row < state.ties().rowCount(); ++row) {
        if (state.ties()[row].classNumber == number) {
            collision.settle(row);
        }
    }
    const bool asOpened =
        !state.classes().isReshaped(number) && !collision.sharedEdits().renewedClasses.contains(number);
    collision.setKept(number, !asOpened || collision.opened()->edits().keptClasses.contains(number));
}

std::vector<Problem> findCollisionMisfits(const LevelState& state) {
    // A player does not notice less, and a simplified hull of a large model strays further.
    constexpr float noticedGap = 0.25F;
    constexpr float shareOfDiagonal = 0.1F;
    std::vector<Problem> problems;
    for (const std::int32_t number : state.collision().sharedEdits().keptClasses) {
        const Lod faces = keptFacesOf(state, number);
        if (faces.triangleCount() == 0 || state.decodedClass(number) == nullptr) {
            continue;
        }
        const Model& model = *state.findClass(number)->model();
        const float allowed = std::max(noticedGap, shareOfDiagonal * model.bounds.diagonal().norm());
        if (const float gap = gapBetween(faces, model, allowed); gap > allowed) {
            problems.push_back(
                {Problem::Severity::Warning, classHandle(number), collisionMisfitRule,
                 fmt::format(
                     "Its ties still have the collision of the model that was replaced, which is up to "
                     "{:.3g} units from the new one",
                     gap),
                 "Generate collision from the model"});
        }
    }
    return problems;
}

} // namespace trestle::ratchet
