#include "formats/ratchet/level/level_state.h"

#include "formats/ratchet/level/level_collision.h"

namespace trestle::ratchet {

LevelState::LevelState(OpenedLevel level)
    : opened_(std::make_shared<const OpenedLevel>(std::move(level))),
      ties_({opened_, &opened_->shownGameplay().ties}), shrubs_({opened_, &opened_->shownGameplay().shrubs}),
      mobys_({opened_, &opened_->shownGameplay().mobys}), classes_({opened_, &opened_->core}),
      collision_(collisionSourceOf(opened_)), lists_(opened_->shownGameplay().bytes, opened_->game),
      lights_(opened_, &opened_->shownGameplay().lights) {}

void LevelState::setRecord(GameplayList list, std::size_t number, ByteView content) {
    lists_.set(list, number, content);
    if (list.section == Section::Lights) {
        Bytes section = startList(lists_.count(list), {});
        for (std::size_t set = 0; set < lists_.count(list); ++set) {
            append(section, lists_.record(list, set));
        }
        lights_ = std::make_shared<const std::vector<LightSet>>(readLightSets({section, "lights"}));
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
