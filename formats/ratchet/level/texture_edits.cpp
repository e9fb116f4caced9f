#include "formats/ratchet/level/detail/texture_edits.h"

namespace trestle::ratchet {

const char* nameOfTable(TextureTable table) {
    return std::array{"tie", "terrain", "shrub", "moby"}.at(static_cast<std::size_t>(table));
}

CoreTable coreTableOf(TextureTable table) {
    using enum CoreTable;
    return std::array{TieTextures, TerrainTextures, ShrubTextures, MobyTextures}.at(
        static_cast<std::size_t>(table));
}

TextureEdits::TextureEdits(Map edits) {
    for (const auto& [id, texture] : edits) {
        if (texture) {
            shared_->byName[texture->image()->name] = texture;
        }
    }
    shared_->edits = std::move(edits);
}

SharedTexture TextureEdits::replacementOf(TextureId texture) const {
    const auto found = all().find(texture);
    return found != all().end() ? found->second : nullptr;
}

std::shared_ptr<const Model> TextureEdits::appliedTo(const std::shared_ptr<const Model>& model) const {
    const auto isReplaced = [&](const Mesh& mesh) {
        return mesh.material.texture && shared_->byName.contains(mesh.material.texture->name);
    };
    if (!model || shared_->byName.empty() || std::ranges::none_of(model->lods, [&](const Lod& lod) {
            return std::ranges::any_of(lod.meshes, isReplaced);
        })) {
        return model;
    }
    const std::lock_guard lock(shared_->mutex);
    std::shared_ptr<const Model>& made = shared_->models[model];
    if (!made) {
        Model copy = *model;
        for (Lod& lod : copy.lods) {
            for (Mesh& mesh : lod.meshes) {
                if (isReplaced(mesh)) {
                    mesh.material.texture = shared_->byName.at(mesh.material.texture->name)->image();
                }
            }
        }
        made = std::make_shared<const Model>(std::move(copy));
    }
    return made;
}

} // namespace trestle::ratchet
