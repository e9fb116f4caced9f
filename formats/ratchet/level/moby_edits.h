#pragma once

#include "formats/ratchet/level/pvar_edits.h"

// Adding and deleting mobys. Each function throws an Error if it refuses.
namespace trestle::ratchet {

/// A moby outside its snapshot.
struct PackedMoby {
    Game game = Game::Rac1;
    std::uint32_t levelMark = 0;
    MobyName name;
    MobyInstance record;
    std::optional<PackedPvar> pvar;
};

bool hasMobyClass(const LevelState& state, std::int32_t number);
std::size_t mobyGroupCount(const LevelState& state);

PackedMoby packedMobyOf(const LevelState& state, std::size_t row);
/// An upright copy of the nearest moby of that class, since only the level's code knows what its pvar needs.
/// If there is none, it has no pvar.
PackedMoby newMoby(const LevelState& state, std::int32_t classNumber, const Vector3& position);
/// A copy with a uid and a pvar of its own, or the moby in place of what `row` has or had. Returns its row.
std::size_t insertMoby(LevelState& state, MobyCopies& copies, const PackedMoby& packed,
                       std::optional<std::size_t> row);
void removeMoby(LevelState& state, std::size_t row);

/// Whether it stands as it was opened, so that its occlusion record still holds.
bool keepsMobyPose(const LevelState& state, std::size_t row);

/// What the edits of mobys, paths and volumes will do in the game that their user may not expect.
std::vector<Problem> warningsOfObjectEdits(const LevelState& state);

} // namespace trestle::ratchet
