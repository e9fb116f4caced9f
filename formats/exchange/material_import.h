#pragma once

#include "core/base/error.h"
#include "core/scene/model.h"

#include <map>

struct aiScene;

namespace trestle::exchange {

class MaterialBuilder;

/// For a program that loads a model with Assimp itself: reads its materials, and each of their textures once.
class MaterialReader {
public:
    struct Entry {
        Material material;
        unsigned uvChannel = 0;
    };

    /// A texture that cannot be read adds to `warnings`.
    MaterialReader(const aiScene& scene, Path modelFile, std::vector<std::string>& warnings)
        : scene_(scene), modelFile_(std::move(modelFile)), warnings_(warnings) {}

    const Entry& material(unsigned number);

private:
    const aiScene& scene_;
    Path modelFile_;
    std::vector<std::string>& warnings_;
    std::map<unsigned, Entry> materials_;
    std::shared_ptr<MaterialBuilder> builder_;
};

} // namespace trestle::exchange
