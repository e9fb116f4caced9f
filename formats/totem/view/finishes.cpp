#include "formats/totem/view/finishes.h"

#include "formats/totem/codec/limits.h"
#include "formats/totem/view/mesh_model.h"

namespace trestle::totem {
namespace {

std::uint8_t colorByte(float level) {
    return level >= 0 ? static_cast<std::uint8_t>(std::lround(std::min(level, 1.0F) * 255)) : 0;
}

Finish finishOf(const LevelState& state, FileIndex file, const MaterialRecord& record) {
    const OpenedArchive& opened = state.opened();
    Finish finish{.material = {.name = opened.shortName(file),
                               .color = {colorByte(record.color[0]), colorByte(record.color[1]),
                                         colorByte(record.color[2]), colorByte(record.color[3])}},
                  .collisionOnly = (record.flags & collisionOnlyFlag) != 0};
    if (withinLimits(record.uvTransform.topRows<2>())) {
        finish.uvTransform = record.uvTransform;
    }
    if (const auto bitmap = opened.find(record.bitmap)) {
        finish.material.texture = imageOf(state.asset(*bitmap), opened.shortName(*bitmap));
    }
    return finish;
}

} // namespace

Vector2 Finish::place(const Vector2& texcoord) const {
    return uvTransform.topLeftCorner<2, 2>() * texcoord + uvTransform.topRightCorner<2, 1>();
}

Finishes::Finishes(const LevelState& state) {
    for (const auto& [id, file] : state.opened().byId) {
        if (const auto* material = state.asset(file).as<MaterialRecord>()) {
            finishes_.emplace(id, finishOf(state, file, *material));
        }
    }
    for (const auto& [id, file] : state.opened().byId) {
        const auto* animation = state.asset(file).as<MaterialAnim>();
        if (animation != nullptr && state.find<MaterialRecord>(animation->material) != nullptr) {
            finishes_.emplace(id, finishes_.at(animation->material));
        }
    }
    for (const auto& [resource, drawn] : state.catalog().drawnByResource) {
        for (const FileIndex file : drawn.meshes) {
            if (!meshModels_.contains(file)) {
                meshModels_[file] =
                    modelOfMesh(*state.asset(file).as<MeshRecord>(), state.opened().shortName(file), *this);
            }
        }
    }
}

const Finish& Finishes::operator[](Id id) const {
    const auto found = finishes_.find(id);
    return found != finishes_.end() ? found->second : missing_;
}

} // namespace trestle::totem
