#pragma once

#include "formats/ratchet/collision/collision_state.h"
#include "formats/ratchet/tables/tie_table.h"

#include <utility>

// What edits have made of the opened mesh, as a save and the problem list both need it.
namespace trestle::ratchet {

template <typename Visit>
void forEachEditedFace(const CollisionState& collision, Visit&& visit) {
    for (std::uint32_t block = 0; block < collision.blockCount(); ++block) {
        if (const EditedFaces* faces = collision.sharedEdits().blocks[block].get()) {
            for (const auto& entry : faces->entries()) {
                visit(FaceRef{block, entry->first}, std::as_const(entry->second));
            }
        }
    }
}

/// Nothing for a face that an edit made.
std::optional<std::uint32_t> baselineNumberOf(const OpenedCollision& opened, FaceRef face);
/// Whether the opened file has the face just so, in which case its entries there stay.
bool isStoredAlready(const OpenedCollision& opened, FaceRef ref, const FaceState& face);
bool hasLivingOwner(const FaceState& face, const TieTable& ties);

/// Throws an Error if an edit has taken a face of the tie in this row outside the grid.
void requireFacesInsideGrid(const CollisionState& collision, std::size_t row);

/// Throws an Error that names the tie if one of its faces is outside the grid.
CollisionChange changeOf(const CollisionState& collision, const TieTable& ties);

} // namespace trestle::ratchet
