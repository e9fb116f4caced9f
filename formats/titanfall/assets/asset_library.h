#pragma once

#include "core/base/progress.h"
#include "core/document/inspection.h"
#include "core/scene/model.h"
#include "formats/titanfall/assets/asset_finder.h"

namespace trestle::titanfall {

/// What a material is drawn in without its texture.
Color flatColorOf(std::string_view material);

struct AssetUse {
    /// A plainName().
    std::string name;
    /// What a problem with it leads to.
    Handle user;
};

struct AssetNeeds {
    std::vector<AssetUse> materials;
    std::vector<AssetUse> models;
};

struct AssetLimits {
    std::size_t textureBytes = std::size_t{512} << 20;
    std::size_t modelBytes = std::size_t{256} << 20;
};

/// The materials and models of one map, each read once. For one thread at a time.
class AssetLibrary {
public:
    explicit AssetLibrary(Path map, AssetLimits limits = {}) : map_(std::move(map)), limits_(limits) {}

    /// Reads what it has not tried from these places yet. If cancelled, it keeps what it has read.
    void load(const AssetNeeds& needs, std::span<const Path> places, Progress& progress);
    /// For needs that have been loaded.
    std::vector<Problem> problems(const AssetNeeds& needs) const;

    /// In a flat colour if it has no texture.
    Material material(const std::string& name) const;
    /// Those that were read and have triangles, by name.
    std::map<std::string, std::shared_ptr<const Model>> models() const;
    /// Changes with what those two give.
    std::uint64_t revision() const { return revision_; }

private:
    struct Fault {
        /// Empty if all is well.
        std::string rule;
        std::string message;
        /// The file, if it was not found.
        std::string missing = {};
    };
    /// The file, and whether its alpha cuts holes.
    using TextureKey = std::pair<Path, bool>;

    struct TextureEntry {
        Material look;
        Fault fault;
    };
    struct MaterialEntry {
        std::optional<FoundAsset> texture;
        TextureKey key;
        Fault fault;
    };
    struct ModelEntry {
        /// Until their materials are read.
        std::vector<Mesh> meshes;
        std::vector<std::string> materials;
        std::shared_ptr<const Model> model;
        Fault fault;
    };

    static Fault faultOf(std::string_view sort, const std::function<void()>& read);
    const Fault& faultOfMaterial(const std::string& name) const;
    void loadModels(const std::vector<AssetUse>& uses, Progress& progress);
    void loadMaterials(const std::vector<std::string>& names, Progress& progress);
    void loadTextures(Progress& progress);
    void finishModels();

    Path map_;
    AssetLimits limits_;
    std::vector<Path> places_;
    std::unique_ptr<AssetFinder> finder_;
    std::map<TextureKey, TextureEntry> textures_;
    std::map<std::string, MaterialEntry> materials_;
    std::map<std::string, ModelEntry> models_;
    std::size_t textureBytes_ = 0;
    std::size_t modelBytes_ = 0;
    std::uint64_t revision_ = 0;
};

} // namespace trestle::titanfall
