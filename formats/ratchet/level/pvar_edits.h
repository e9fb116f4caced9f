#pragma once

#include "formats/ratchet/level/detail/pasting.h"
#include "formats/ratchet/level/level_state.h"

// The pvars of mobys, cameras and sounds. `row` is what an owner's record has in place of its pvar's index.
namespace trestle::ratchet {

/// Null if it has none, or the level's pvars are damaged.
const Pvar* findPvar(const LevelState& state, std::int32_t row);

/// From the index of a moby as the level was opened to that in a save; -1 if it is deleted. Indices past the
/// level's own, which are those of Deadlocked's missions, keep their distance from its last.
std::int32_t savedIndexOfMoby(const LevelState& state, std::int32_t opened);
/// As a save writes them, with indices in the link words.
Bytes savedBytesOf(const LevelState& state, const Pvar& pvar);

/// Takes bytes as savedBytesOf() gives them, of the same size.
void setPvarBytes(LevelState& state, std::int32_t row, ByteView bytes);
/// `moby` is a row, or negative for none.
void setPvarLink(LevelState& state, std::int32_t row, std::size_t link, std::int32_t moby);

MobyName nameOfMoby(const LevelState& state, std::size_t row);

/// A pvar outside its snapshot.
struct PackedPvar {
    Pvar pvar;
    /// For each of its links.
    std::vector<std::optional<MobyName>> targets;
    /// Tells whether the numbers in it mean the same in the level that it is put into.
    std::uint32_t levelMark = 0;
};

std::uint32_t levelMarkOf(const LevelState& state);
std::optional<PackedPvar> packedPvarOf(const LevelState& state, std::int32_t row);
/// Overwrites `row`, or adds one if there is none there, and returns its row.
std::int32_t insertPvar(LevelState& state, MobyCopies& copies, const PackedPvar& packed, std::int32_t row);
/// Leads the links of the earlier copies that named `original` to `row`.
void linkToCopy(LevelState& state, MobyCopies& copies, const MobyName& original, std::int32_t row);

} // namespace trestle::ratchet
