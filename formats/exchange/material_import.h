#pragma once

#include "core/base/error.h"
#include "core/scene/model.h"

#include <map>

struct aiScene;

namespace trestle::exchange {

/// Reads the materials of a model that Assimp has loaded, and each of their textures once.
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
    Entry read(unsigned number);
    std::shared_ptr<const Image> texture(const std::string& name);
    Image decodeTexture(const std::string& name) const;

    const aiScene& scene_;
    Path modelFile_;
    std::vector<std::string>& warnings_;
    std::map<unsigned, Entry> materials_;
    std::map<std::string, std::shared_ptr<const Image>> textures_;
    std::size_t pixelsLeft_ = 1 << 28;
};

} // namespace trestle::exchange
