#include "formats/ratchet/level/level_state.h"

#include "formats/ratchet/level/level_collision.h"

namespace trestle::ratchet {

LevelState::LevelState(OpenedLevel level)
    : LevelState(std::make_shared<const OpenedLevel>(std::move(level))) {}

LevelState::LevelState(std::shared_ptr<const OpenedLevel> opened)
    : opened_(std::move(opened)), ties_({opened_, &opened_->shownGameplay().ties}),
      shrubs_({opened_, &opened_->shownGameplay().shrubs}),
      mobys_({opened_, &opened_->shownGameplay().mobys}), classes_({opened_, &opened_->core}),
      collision_(collisionSourceOf(opened_)), lists_(opened_->shownGameplay().objects),
      lights_(opened_, &opened_->shownGameplay().lights) {}

void LevelState::setRecord(Section section, std::size_t row, ByteView content) {
    RecordTable<Bytes>& table = lists_[section];
    table.change(row) = Bytes(content.begin(), content.end());
    if (section == Section::Lights) {
        Bytes stored = startList(table.count(), {});
        for (std::size_t set = 0; set < table.count(); ++set) {
            append(stored, table[set]);
        }
        lights_ = std::make_shared<const std::vector<LightSet>>(readLightSets({stored, "lights"}));
    } else if (section == Section::Settings) {
        settings_ = readLevelSettings({table[row], "settings"});
    }
}

bool LevelState::keepsOcclusion(std::size_t row) const {
    return ties_.keepsOcclusion(row) && !classes_.isReshaped(ties_[row].classNumber);
}

std::int32_t LevelState::occlusionBitOf(std::size_t row) const {
    return keepsOcclusion(row) ? opened_->tieRecords[row].bit : alwaysVisibleBit;
}

Palette LevelState::litColorsOf(const TieInstance& tie) const {
    static const SlotNormals none = SlotNormals::Zero();
    const ClassAsset* asset = findClass(tie.classNumber);
    const Matrix3 linear = tie.matrix.usableTransform().linear();
    const LightSet set = selectLights(*lights_, tie.lightSelector);
    if (opened_->game == Game::Rac1) {
        return lightSlots(asset != nullptr ? asset->normals : none, linear, tie.ambient, set);
    }
    static const std::vector<SequelSlot> noSlots;
    const TieClass* decoded = decodedClass(tie.classNumber);
    return lightSequelSlots(decoded != nullptr ? decoded->sequelSlots : noSlots, tie.colors,
                            Lighter(set, linear));
}

} // namespace trestle::ratchet
