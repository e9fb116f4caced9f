#pragma once

#include "core/document/inspection.h"
#include "formats/ratchet/collision/collision_state.h"
#include "formats/ratchet/tables/tie_table.h"

namespace trestle::ratchet {

std::vector<Problem> findCollisionProblems(const CollisionState& collision, const TieTable& ties);

/// Decodes a block, encodes all of it again, and adds the totals and what does not come back.
void verifyCollision(const CollisionSource& source, Verification& verification);

} // namespace trestle::ratchet
