#pragma once

#include "core/base/error.h"
#include "formats/exchange/material_source.h"

#include <map>
#include <set>

struct aiScene;

namespace trestle::exchange {

/// Turns what a model says of its materials into Materials, and reads each of their pictures once.
class MaterialBuilder {
public:
    /// What cannot be used adds to `warnings`.
    MaterialBuilder(const aiScene& scene, Path modelFile, std::vector<std::string>& warnings)
        : scene_(scene), modelFile_(std::move(modelFile)), warnings_(warnings) {}

    Material build(const MaterialSource& source);
    /// Warns of the maps that the materials built so far name, and that none of them uses.
    void reportUnusedMaps();

private:
    using Picture = std::shared_ptr<const Image>;

    Picture textureWithAlpha(const MaterialSource& source);
    /// Null if it cannot be read.
    Picture picture(const std::string& name);
    /// Nothing if there is no such file.
    std::optional<Image> decode(const std::string& name) const;
    std::string shownName(const std::string& name) const;

    const aiScene& scene_;
    Path modelFile_;
    std::vector<std::string>& warnings_;
    std::map<std::string, Picture> pictures_;
    /// By texture, alpha map, and the least alpha that is opaque.
    std::map<std::tuple<Picture, Picture, std::optional<float>>, Picture> withAlpha_;
    std::set<std::string> otherMaps_;
    std::size_t pixelsLeft_ = 1 << 28;
};

} // namespace trestle::exchange
