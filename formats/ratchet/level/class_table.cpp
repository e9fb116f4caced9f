#include "formats/ratchet/level/class_table.h"

namespace trestle::ratchet {

const ClassAsset* ClassTable::find(std::int32_t number) const {
    const auto found = opened_->classes.find(number);
    return found != opened_->classes.end() ? found->second.get() : nullptr;
}

const TieClass* ClassTable::decoded(std::int32_t number) const {
    const ClassAsset* asset = find(number);
    return asset != nullptr && asset->decoded ? &*asset->decoded : nullptr;
}

ClassDistances ClassTable::distancesOf(std::int32_t number) const {
    const auto edited = editedDistances_->find(number);
    return edited != editedDistances_->end() ? edited->second : decoded(number)->distances;
}

void ClassTable::setDistances(std::int32_t number, const ClassDistances& distances) {
    DistanceMap edited = *editedDistances_;
    if (distances == decoded(number)->distances) {
        edited.erase(number);
    } else {
        edited[number] = distances;
    }
    editedDistances_ = std::make_shared<const DistanceMap>(std::move(edited));
}

std::vector<std::int32_t> ClassTable::differences(const ClassTable& other) const {
    std::vector<std::int32_t> numbers;
    if (editedDistances_ != other.editedDistances_) {
        for (const auto& [number, asset] : opened_->classes) {
            if (asset->decoded && distancesOf(number) != other.distancesOf(number)) {
                numbers.push_back(number);
            }
        }
    }
    return numbers;
}

void ClassTable::writeInto(CoreEditor& editor) const {
    for (const auto& [number, distances] : *editedDistances_) {
        writeClassDistances(std::span(editor.core).subspan(find(number)->entry.coreOffset), distances);
    }
}

} // namespace trestle::ratchet
