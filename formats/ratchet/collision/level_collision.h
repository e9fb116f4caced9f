#pragma once

#include "core/io/safe_save.h"
#include "core/scene/scene.h"
#include "formats/ratchet/collision/following.h"
#include "formats/ratchet/level/level_state.h"

// Where the collision meets the rest of a level.
namespace trestle::ratchet {

CollisionSource collisionSourceOf(const std::shared_ptr<const OpenedLevel>& level);

/// What a level was when an edit began.
struct LevelEdit {
    TieEdit ties;
    ClassTable classes;
};

/// Makes the collision follow all that the edit did to ties and to the shapes of their classes.
void followEdit(LevelState& state, const LevelEdit& edit);

void updateCollisionNodes(Scene& scene, const LevelState& state, const LevelState* shown);

/// Writes a level file and its side file as one change, and removes a side file that it no longer has.
void saveLevelFile(const Path& target, ByteView level, const std::optional<Bytes>& sideFile,
                   KeepOriginal keep);

/// Calls `saveImage` once the side file is safely staged, and puts that in place afterwards.
void saveDiscLevel(const Path& image, int level, const std::optional<Bytes>& sideFile,
                   const std::function<void()>& saveImage);
/// For a copy of a disc, which has the edits of all its levels.
void copyOtherLevelsSideFiles(const Path& image, const Path& copy, int savedLevel);
/// For a disc that has been restored.
void removeDiscSideFiles(const Path& image);

} // namespace trestle::ratchet
