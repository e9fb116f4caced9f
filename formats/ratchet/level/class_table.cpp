#include "formats/ratchet/level/class_table.h"

#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/level/classes_write.h"
#include "formats/ratchet/level/texture_plan.h"

namespace trestle::ratchet {

const ClassAsset* ClassTable::find(std::int32_t number) const {
    if (const auto own = imported_->find(number); own != imported_->end()) {
        return own->second ? &own->second->asset : nullptr;
    }
    const auto found = opened_->classes.find(number);
    return found != opened_->classes.end() ? found->second.get() : nullptr;
}

const TieClass* ClassTable::decoded(std::int32_t number) const {
    const ClassAsset* asset = find(number);
    return asset != nullptr && asset->decoded ? &*asset->decoded : nullptr;
}

const ClassAsset* ClassTable::asOpened(std::int32_t number) const {
    const auto found = opened_->classes.find(number);
    return found != opened_->classes.end() && found->second->decoded ? found->second.get() : nullptr;
}

ByteView ClassTable::blobOf(const ClassAsset& asset) const {
    if (&asset != asOpened(asset.entry.number)) {
        return imported_->at(asset.entry.number)->blob;
    }
    const ByteView block = opened_->blockAt(asset.entry.coreOffset, "class in the core").bytes();
    return block.first(std::min<std::size_t>(block.size(), maxClassBytes));
}

bool ClassTable::isReshaped(std::int32_t number) const {
    const auto own = imported_->find(number);
    return own != imported_->end() && !(own->second && own->second->keepsShape);
}

void ClassTable::put(std::int32_t number, std::shared_ptr<const ImportedClass> imported) {
    if (!imported && !opened_->classes.contains(number)) {
        restore(number);
        return;
    }
    ImportedMap all = *imported_;
    all[number] = std::move(imported);
    setImported(number, std::move(all));
}

void ClassTable::restore(std::int32_t number) {
    ImportedMap all = *imported_;
    all.erase(number);
    setImported(number, std::move(all));
}

void ClassTable::setImported(std::int32_t changed, ImportedMap imported) {
    imported_ = std::make_shared<const ImportedMap>(std::move(imported));
    plan_.reset();
    DistanceMap distances = *editedDistances_;
    distances.erase(changed);
    editedDistances_ = std::make_shared<const DistanceMap>(std::move(distances));
    std::vector<std::int32_t> order = opened_->classOrder;
    for (const auto& [number, own] : *imported_) {
        if (!own) {
            std::erase(order, number);
        } else if (!opened_->classes.contains(number)) {
            order.push_back(number);
        }
    }
    order_ = std::make_shared<const std::vector<std::int32_t>>(std::move(order));
}

std::size_t ClassTable::textureCount() const {
    return plan().count();
}

const TexturePlan& ClassTable::plan() const {
    return *plan_.get([this] { return std::make_shared<const TexturePlan>(planTextures(*this)); });
}

const ClassTable::Textures& ClassTable::openedTextures() const {
    return openedTextures_.get([&] {
        Textures textures(std::min<std::size_t>(opened_->textureCount, addedTexture));
        for (const auto& [number, asset] : opened_->classes) {
            for (std::size_t material = 0; material < asset->textures.size(); ++material) {
                if (const std::size_t place = asset->entry.textures[material]; place < textures.size()) {
                    textures[place] = asset->textures[material];
                }
            }
        }
        // Damage to a texture that no class uses only keeps it from being used.
        std::vector<Problem> ignored;
        TextureReader reader(*opened_, CoreTable::TieTextures, "tie", ignored);
        for (std::size_t place = 0; place < textures.size(); ++place) {
            textures[place] = textures[place] ? textures[place] : reader.get(place);
        }
        return textures;
    });
}

ClassTable::Textures ClassTable::addedTextures() const {
    Textures added;
    for (const auto& [number, own] : *imported_) {
        for (std::size_t material = 0; own && material < own->asset.textures.size(); ++material) {
            if (own->asset.entry.textures[material] == addedTexture &&
                std::ranges::count(added, own->asset.textures[material]) == 0) {
                added.push_back(own->asset.textures[material]);
            }
        }
    }
    return added;
}

std::vector<std::uint8_t> ClassTable::textureNumbersOf(const ClassAsset& asset) const {
    std::vector<std::uint8_t> numbers = asset.entry.textures;
    for (std::size_t material = 0; material < numbers.size(); ++material) {
        numbers[material] = numbers[material] == addedTexture ? plan().numberOf(asset.textures[material])
                                                              : plan().numberOf(numbers[material]);
    }
    return numbers;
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
    if (editedDistances_ == other.editedDistances_ && imported_ == other.imported_) {
        return {};
    }
    std::vector<std::int32_t> numbers = order();
    std::ranges::copy_if(other.order(), std::back_inserter(numbers),
                         [&](std::int32_t number) { return find(number) == nullptr; });
    std::erase_if(numbers, [&](std::int32_t number) {
        return find(number) == other.find(number) &&
               (decoded(number) == nullptr || distancesOf(number) == other.distancesOf(number));
    });
    std::ranges::sort(numbers);
    return numbers;
}

void ClassTable::writeInto(CoreEditor& editor) const {
    for (const auto& [number, distances] : *editedDistances_) {
        if (!imported_->contains(number)) {
            writeClassDistances(std::span(editor.core).subspan(find(number)->entry.coreOffset), distances);
        }
    }
    writeImportedClasses(editor, *this);
}

} // namespace trestle::ratchet
