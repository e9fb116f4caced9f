#pragma once

#include "core/base/error.h"
#include "formats/exchange/material_source.h"

#include <map>

// Assimp 5.2 misreads or refuses many files that are valid, so each is brought into a form that it reads.
namespace trestle::exchange {

struct ModelSource {
    /// What Assimp gets in place of the file's bytes.
    std::string content;
    /// By name, those that Assimp is not asked to read.
    std::map<std::string, MaterialSource> materials;
    std::vector<std::string> warnings;
};

// Each takes the bytes of the file.

/// Also reads the material libraries.
ModelSource prepareObj(const Path& path, std::string bytes);
ModelSource prepareStl(std::string bytes);
/// For .gltf and .glb.
ModelSource prepareGltf(std::string bytes);

} // namespace trestle::exchange
