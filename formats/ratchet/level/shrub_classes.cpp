#include "formats/ratchet/level/detail/shrub_classes.h"

#include "formats/ratchet/level/class_table.h"

namespace trestle::ratchet {

std::vector<std::int32_t> ShrubClasses::order() const {
    std::vector<std::int32_t> numbers;
    for (const ClassEntry& entry : opened_->shrubEntries) {
        if (!edited().contains(entry.number) || added(entry.number) != nullptr) {
            numbers.push_back(entry.number);
        }
    }
    for (const auto& [number, whole] : edited()) {
        if (asOpened(number) == nullptr) {
            numbers.push_back(number);
        }
    }
    return numbers;
}

bool ShrubClasses::has(std::int32_t number) const {
    return edited().contains(number) ? added(number) != nullptr : asOpened(number) != nullptr;
}

const WholeShrubClass* ShrubClasses::added(std::int32_t number) const {
    const auto found = edited().find(number);
    return found != edited().end() ? found->second.get() : nullptr;
}

const ClassEntry* ShrubClasses::asOpened(std::int32_t number) const {
    const auto found = std::ranges::find(opened_->shrubEntries, number, &ClassEntry::number);
    return found != opened_->shrubEntries.end() ? &*found : nullptr;
}

std::vector<SharedTexture> ShrubClasses::addedTextures() const {
    std::vector<SharedTexture> textures;
    for (const auto& [number, whole] : edited()) {
        for (std::size_t place = 0; whole && place < whole->textures.size(); ++place) {
            if (whole->entry[0x10 + place] == addedTexture &&
                std::ranges::count(textures, whole->textures[place]) == 0) {
                textures.push_back(whole->textures[place]);
            }
        }
    }
    return textures;
}

std::vector<std::int32_t> ShrubClasses::differences(const ShrubClasses& other) const {
    Edited both = edited();
    both.insert(other.edited().begin(), other.edited().end());
    std::vector<std::int32_t> numbers;
    for (const auto& [number, whole] : both) {
        if (has(number) != other.has(number) || added(number) != other.added(number)) {
            numbers.push_back(number);
        }
    }
    return numbers;
}

} // namespace trestle::ratchet
