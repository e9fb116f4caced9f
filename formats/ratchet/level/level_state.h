#pragma once

#include "formats/ratchet/collision/collision_state.h"
#include "formats/ratchet/level/class_table.h"
#include "formats/ratchet/level/detail/gameplay_lists.h"
#include "formats/ratchet/level/detail/shrub_classes.h"
#include "formats/ratchet/level/opened_level.h"
#include "formats/ratchet/tables/tie_table.h"

namespace trestle::ratchet {

using ShrubTable = PlacementTable<ShrubInstance>;
using MobyTable = PlacementTable<MobyInstance>;

/// A level with its edits. A copy shares all that it does not go on to change.
class LevelState {
public:
    explicit LevelState(OpenedLevel level);

    /// The same level as it was opened.
    LevelState unedited() const { return LevelState(opened_); }

    const OpenedLevel& opened() const { return *opened_; }
    const TieTable& ties() const { return ties_; }
    TieTable& ties() { return ties_; }
    const ShrubTable& shrubs() const { return shrubs_; }
    ShrubTable& shrubs() { return shrubs_; }
    const MobyTable& mobys() const { return mobys_; }
    MobyTable& mobys() { return mobys_; }
    const ClassTable& classes() const { return classes_; }
    ClassTable& classes() { return classes_; }
    const CollisionState& collision() const { return collision_; }
    CollisionState& collision() { return collision_; }
    const GameplayLists& lists() const { return lists_; }
    /// Not for changing the lights or the settings.
    GameplayLists& lists() { return lists_; }
    void setRecord(Section section, std::size_t row, ByteView content);
    const LevelSettings& settings() const { return settings_; }
    const TextureEdits& textures() const { return textures_; }
    TextureEdits& textures() { return textures_; }
    const ShrubClasses& shrubClasses() const { return shrubClasses_; }
    ShrubClasses& shrubClasses() { return shrubClasses_; }
    /// With the edits. Snapshots that have the same ones may share them.
    const std::vector<LightSet>& lights() const { return *lights_; }

    const ClassAsset* findClass(std::int32_t number) const { return classes_.find(number); }
    const TieClass* decodedClass(std::int32_t number) const { return classes_.decoded(number); }

    /// Whether what was visible of a tie when the level was opened still is.
    bool keepsOcclusion(std::size_t row) const;
    std::int32_t occlusionBitOf(std::size_t row) const;
    Palette litColorsOf(const TieInstance& tie) const;

private:
    explicit LevelState(std::shared_ptr<const OpenedLevel> opened);

    std::shared_ptr<const OpenedLevel> opened_;
    TieTable ties_;
    ShrubTable shrubs_;
    MobyTable mobys_;
    ClassTable classes_;
    CollisionState collision_;
    GameplayLists lists_;
    std::shared_ptr<const std::vector<LightSet>> lights_;
    LevelSettings settings_ = opened_->shownGameplay().settings;
    TextureEdits textures_;
    ShrubClasses shrubClasses_{opened_->core};
};

} // namespace trestle::ratchet
