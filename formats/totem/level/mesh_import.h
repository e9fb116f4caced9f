#pragma once

#include "core/document/import.h"
#include "formats/totem/level/level_state.h"

namespace trestle::totem {

/// The files whose drawn geometry a model can replace.
std::vector<Handle> rigidMeshes(const LevelState& state);

struct ImportedMesh {
    Bytes payload;
    std::vector<std::string> warnings;
};

/// A material of the model becomes the archive's of the same name, or else the mesh's first.
ImportedMesh meshWithModel(const LevelState& state, FileIndex file, const Model& model,
                           const Vector3& offset);

} // namespace trestle::totem
