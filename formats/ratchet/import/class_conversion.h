#pragma once

#include "formats/ratchet/codec/sequel_class.h"
#include "formats/ratchet/import/packed_class.h"
#include "formats/ratchet/level/level_state.h"

// A tie class in the form of another game.
namespace trestle::ratchet {

/// Nothing in a level file tells Going Commando from Up Your Arsenal, except the packets of its own classes.
SequelForm sequelFormOf(const LevelState& state);

/// Packs the triangles again, within that game's limits and with 64 light slots.
Bytes writeClassForLevel(const LevelState& state, const TieClass& tieClass);

struct ConvertedClass {
    PackedClass packed;
    /// The source's, if the class was written again with 64.
    std::vector<SequelSlot> mergedSlots;
};

/// Within one game, and between the sequels where it can be, the blob is kept.
ConvertedClass convertedForLevel(const LevelState& state, PackedClass packed);
/// A tie of that class, from a level of the game `from`, with its colours for the converted class.
TieInstance convertedTie(TieInstance tie, Game from, Game to, std::span<const SequelSlot> mergedSlots);

} // namespace trestle::ratchet
