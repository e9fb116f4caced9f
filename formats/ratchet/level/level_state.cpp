#include "formats/ratchet/level/level_state.h"

namespace trestle::ratchet {

LevelState::LevelState(OpenedLevel level)
    : opened_(std::make_shared<const OpenedLevel>(std::move(level))),
      ties_(std::shared_ptr<const std::vector<TieInstance>>(opened_, &opened_->shownGameplay().ties)) {}

const ClassAsset* LevelState::findClass(std::int32_t number) const {
    const auto found = opened_->core.classes.find(number);
    return found != opened_->core.classes.end() ? found->second.get() : nullptr;
}

const TieClass* LevelState::decodedClass(std::int32_t number) const {
    const ClassAsset* asset = findClass(number);
    return asset != nullptr && asset->decoded ? &*asset->decoded : nullptr;
}

ClassDistances LevelState::distancesOf(std::int32_t number) const {
    const auto edited = editedDistances_->find(number);
    return edited != editedDistances_->end() ? edited->second : decodedClass(number)->distances;
}

void LevelState::setDistances(std::int32_t number, const ClassDistances& distances) {
    DistanceMap edited = *editedDistances_;
    if (distances == decodedClass(number)->distances) {
        edited.erase(number);
    } else {
        edited[number] = distances;
    }
    editedDistances_ = std::make_shared<const DistanceMap>(std::move(edited));
}

std::vector<std::int32_t> LevelState::classesDifferingFrom(const LevelState& other) const {
    std::vector<std::int32_t> numbers;
    if (editedDistances_ != other.editedDistances_) {
        for (const auto& [number, asset] : opened_->core.classes) {
            if (asset->decoded && distancesOf(number) != other.distancesOf(number)) {
                numbers.push_back(number);
            }
        }
    }
    return numbers;
}

std::int32_t LevelState::occlusionBitOf(std::size_t row) const {
    return ties_.keepsOcclusion(row) ? opened_->tieRecords[row].bit : alwaysVisibleBit;
}

Palette LevelState::litColorsOf(const TieInstance& tie) const {
    static const SlotNormals none = SlotNormals::Zero();
    const ClassAsset* asset = findClass(tie.classNumber);
    return lightSlots(asset != nullptr ? asset->normals : none, tie.matrix.usableTransform().linear(),
                      tie.ambient, selectLights(opened_->shownGameplay().lights, tie.lightSelector));
}

} // namespace trestle::ratchet
