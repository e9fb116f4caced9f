#pragma once

#include "formats/ratchet/codec/level_file.h"

#include <functional>

// Deadlocked's missions have mobys of their own, which are numbered on from the level's.
namespace trestle::ratchet {

/// The fields of a level's header that hold the second copies of its gameplay and its art.
constexpr std::int64_t deadlockedGameplayField = 0x58;
constexpr std::int64_t deadlockedArtField = 0xC60;

/// The uids of all their mobys. Throws an Error if a mission is too damaged to be renumbered.
std::vector<std::int32_t> readMissionUids(const LevelFile& file);

/// From a moby's index to its new one, or to -1.
using MobyRenumbering = std::function<std::int32_t(std::int32_t)>;

/// The ranges of the missions whose links or groups that changes.
OtherRanges renumberedMissions(const LevelFile& file, const MobyRenumbering& renumber);

/// A mission's data counts its offsets from the start of the file, so they must follow when it moves.
void followMovedMissions(Bytes& file, const ByteReader& oldHeader);

} // namespace trestle::ratchet
