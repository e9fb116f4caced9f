#include "formats/exchange/material_import.h"

#include "core/base/text.h"
#include "formats/exchange/material_builder.h"

#include <assimp/scene.h>

namespace trestle::exchange {

const MaterialReader::Entry& MaterialReader::material(unsigned number) {
    if (const auto found = materials_.find(number); found != materials_.end()) {
        return found->second;
    }
    if (!builder_) {
        builder_ = std::make_shared<MaterialBuilder>(scene_, modelFile_, warnings_);
    }
    const MaterialSource source = materialSourceOf(*scene_.mMaterials[number], extensionOf(modelFile_));
    return materials_[number] = {builder_->build(source), source.uvChannel};
}

} // namespace trestle::exchange
