#pragma once

#include "core/document/edit.h"
#include "core/scene/model.h"
#include "formats/ratchet/collision/collision_state.h"
#include "formats/ratchet/tables/tie_table.h"

// How collision goes with its ties.
namespace trestle::ratchet {

/// One edit under way. Whatever it does to the ties, comparing them afterwards tells what must follow.
struct TieEdit {
    TieTable before;
    BakedCollision collision = BakedCollision::Follows;
    /// The row that each duplicate was made from, by its own.
    std::map<std::size_t, std::size_t> originals;
    /// Null unless a class has brought its faces from another level.
    std::function<const std::vector<CollisionFace>*(std::int32_t classNumber)> facesOfClass = {};
};

/// Null for a class that cannot be drawn.
using ModelOfClass = std::function<std::shared_ptr<const Model>(std::int32_t number)>;

void followTies(CollisionState& collision, const TieEdit& edit, const TieTable& ties,
                const ModelOfClass& modelOf);

/// For a class whose model is replaced: its ties lose their faces, and get those of the model's coarsest LOD
/// with the type that most of the old ones had.
void renewClassFaces(CollisionState& collision, const TieTable& ties, std::int32_t classNumber,
                     const Model& model);

} // namespace trestle::ratchet
