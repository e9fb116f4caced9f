#pragma once

#include "core/document/inspection.h"
#include "formats/ratchet/collision/collision_state.h"
#include "formats/ratchet/tables/tie_table.h"

namespace trestle::ratchet {

/// By chunk; the first is also the core's. One that stays as it was opened is not set.
using CollisionBlocksByChunk = std::array<std::optional<Bytes>, 3>;

/// Makes `change`, which is that of changeOf(), in the core's mesh and those of a sequel's chunks. Throws as
/// writeCollision() does.
CollisionBlocksByChunk writeChunkedCollision(const CollisionState& collision, const TieTable& ties,
                                             const CollisionChange& change);

/// As verifyCollision(), for chunks 1 and 2. Adds to its totals.
void verifyChunkCollision(const CollisionState& collision, Verification& verification);

} // namespace trestle::ratchet
