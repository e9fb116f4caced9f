#pragma once

#include "core/document/inspection.h"
#include "formats/ratchet/collision/collision_state.h"
#include "formats/ratchet/level/tie_table.h"

namespace trestle::ratchet {

struct WrittenCollision {
    /// Not set if it stays as it was opened.
    std::optional<Bytes> block;
    /// Not set if the level needs none.
    std::optional<Bytes> sideFile;
};

/// Throws an Error that names the place if the format cannot hold the faces.
WrittenCollision writeEditedCollision(const CollisionState& collision, const TieTable& ties, bool rebuild);

std::vector<Problem> findCollisionProblems(const CollisionState& collision, const TieTable& ties);

/// Decodes a block, encodes all of it again, and adds the totals and what does not come back.
void verifyCollision(const CollisionSource& source, Verification& verification);

} // namespace trestle::ratchet
