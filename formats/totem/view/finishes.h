#pragma once

#include "formats/totem/level/level_state.h"

namespace trestle::totem {

/// What a MATERIAL looks like.
struct Finish {
    Material material{.name = "missing", .color = {170, 170, 170}};
    Matrix3 uvTransform = Matrix3::Identity();
    bool collisionOnly = false;

    Vector2 place(const Vector2& texcoord) const;
};

/// The materials and rigid models of one catalog.
class Finishes {
public:
    explicit Finishes(const LevelState& state);

    /// For the id of a MATERIAL or a MATERIALANIM. One that is missing is plain grey.
    const Finish& operator[](Id id) const;
    /// For a mesh that some node draws.
    const std::shared_ptr<const Model>& meshModel(FileIndex file) const { return meshModels_.at(file); }

private:
    std::unordered_map<Id, Finish> finishes_;
    Finish missing_;
    std::map<FileIndex, std::shared_ptr<const Model>> meshModels_;
};

} // namespace trestle::totem
