#pragma once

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

} // namespace trestle::ratchet
