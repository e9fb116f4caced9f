#pragma once

#include "formats/ratchet/collision/collision_state.h"
#include "formats/ratchet/tables/tie_table.h"

namespace trestle::ratchet {

struct WrittenCollision {
    /// Not set if it stays as it was opened.
    std::optional<Bytes> block;
    /// Not set if the level needs none.
    std::optional<Bytes> sideFile;
    /// The blocks of a sequel's further chunks that change, by chunk.
    std::map<std::size_t, Bytes> chunkBlocks = {};
};

/// Throws an Error that names the place if the format cannot hold the faces.
WrittenCollision writeEditedCollision(const CollisionState& collision, const TieTable& ties, bool rebuild);

/// The two halves of that. The blocks alone:
WrittenCollision writeCollisionBlocks(const CollisionState& collision, const TieTable& ties, bool rebuild);
/// The side file for them. With `required`, there is one even if only `originalSize` needs it.
std::optional<Bytes> writeSideFileFor(const WrittenCollision& blocks, const CollisionState& collision,
                                      const TieTable& ties, const std::optional<ResidentSize>& originalSize,
                                      bool required);

} // namespace trestle::ratchet
