#include "formats/titanfall/document/map_assets.h"

#include "core/base/color_set.h"
#include "core/base/parallel.h"
#include "formats/titanfall/assets/asset_library.h"
#include "formats/titanfall/document/map_document.h"
#include "formats/titanfall/document/scene_nodes.h"

namespace trestle::titanfall {

/// Never changes, so a scene can be built from it while more is being read.
struct ShownAssets {
    std::uint64_t revision = 0;
    /// By mesh; null for one that has no texture.
    std::vector<std::shared_ptr<const Model>> meshes;
    std::map<std::string, std::shared_ptr<const Model>> models;
};

class MapAssets {
public:
    explicit MapAssets(const Path& map) : library(map) {}

    std::shared_ptr<const ShownAssets> shown() const {
        const std::lock_guard lock(showing_);
        return shown_;
    }

    void show(ShownAssets assets) {
        const std::lock_guard lock(showing_);
        shown_ = std::make_shared<const ShownAssets>(std::move(assets));
    }

    /// Guards the library.
    std::timed_mutex loading;
    AssetLibrary library;

private:
    mutable std::mutex showing_;
    std::shared_ptr<const ShownAssets> shown_ = std::make_shared<const ShownAssets>();
};

namespace {

/// The `model` key of each entity.
std::vector<AssetUse> entityModelsOf(const MapDocument& document) {
    std::vector<AssetUse> uses;
    const EntityTable& entities = document.state().entities;
    for (const std::uint32_t key : entities.existingRows()) {
        uses.push_back({plainName(entities[key].entity.value("model")), handleOf(kind::entity, key)});
    }
    return uses;
}

MapAssets& assetsOf(const OpenedMap& map) {
    return *map.assets.get([&] { return std::make_shared<MapAssets>(map.files.path); });
}

AssetNeeds assetNeedsOf(const MapDocument& document) {
    const OpenedMap& map = document.opened();
    AssetNeeds needs;
    std::set<int> textures;
    for (std::size_t number = 0; number < map.meshes.size(); ++number) {
        if (const int texture = map.meshes[number].texture; textures.insert(texture).second) {
            needs.materials.push_back(
                {plainName(textureName(map.textures, texture)), handleOf(kind::mesh, number)});
        }
    }
    std::set<std::uint16_t> models;
    for (std::size_t number = 0; number < map.props.props.size(); ++number) {
        if (const std::uint16_t model = map.props.props[number].model(); models.insert(model).second) {
            needs.models.push_back({plainName(map.props.modelName(model)), handleOf(kind::prop, number)});
        }
    }
    std::ranges::move(entityModelsOf(document), std::back_inserter(needs.models));
    std::erase_if(needs.materials, [](const AssetUse& use) { return use.name.empty(); });
    std::erase_if(needs.models, [](const AssetUse& use) { return !use.name.ends_with(".mdl"); });
    return needs;
}

std::vector<std::shared_ptr<const Model>> texturedMeshesOf(const OpenedMap& map, const AssetLibrary& library,
                                                           const ShownAssets& former) {
    std::vector<std::shared_ptr<const Model>> models = former.meshes;
    models.resize(map.meshes.size());
    parallelFor(models.size(), [&](std::size_t number) {
        const std::string name = textureName(map.textures, map.meshes[number].texture);
        Material material = library.material(plainName(name));
        std::shared_ptr<const Model>& model = models[number];
        if (model && model->lods.front().meshes.front().material.texture == material.texture) {
            return;
        }
        model = nullptr;
        if (!material.texture) {
            return;
        }
        try {
            Model made{"mesh", {Lod()}};
            Mesh& mesh =
                made.lods.front().meshes.emplace_back(readMeshWithUvs(map.lumps(), map.meshes[number]));
            mesh.material = std::move(material);
            mesh.material.name = name;
            model = mesh.indices.empty() ? nullptr : finishModel(std::move(made));
        } catch (const Error&) {
            // The checks report it.
            model = nullptr;
        }
    });
    return models;
}

/// It stands on the origin, as most models do.
std::shared_ptr<const Model> standInBox() {
    constexpr float half = 16;
    Mesh mesh;
    for (int face = 0; face < 6; ++face) {
        const Vector3 normal = (face < 3 ? 1.0F : -1.0F) * Vector3::Unit(face % 3);
        const Vector3 across = Vector3::Unit((face + 1) % 3);
        const Vector3 up = normal.cross(across);
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (const Vector2& corner : {Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)}) {
            mesh.positions.emplace_back(half *
                                        (normal + corner.x() * across + corner.y() * up + Vector3::UnitZ()));
            mesh.normals.push_back(normal);
        }
        mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    return finishModel({"box", {Lod{{mesh}}}});
}

Node modelOrBoxNode(const OpenedMap& map, const std::string& name) {
    static const std::shared_ptr<const Model> box = standInBox();
    const std::shared_ptr<const ShownAssets> shown = assetsOf(map).shown();
    const auto found = shown->models.find(name);
    return found != shown->models.end()
               ? Node{.layer = layer::props, .model = found->second}
               : Node{.layer = layer::props, .model = box, .color = distinctColor(checksum(asBytes(name)))};
}

} // namespace

LoadedAssets MapDocument::loadAssets(std::span<const Path> places, Progress& progress) const {
    MapAssets& assets = assetsOf(opened());
    const auto lock = lockDerived(assets.loading);
    const AssetNeeds needs = assetNeedsOf(*this);
    assets.library.load(needs, places, progress);
    const std::shared_ptr<const ShownAssets> former = assets.shown();
    LoadedAssets loaded{former->revision != assets.library.revision(), assets.library.problems(needs)};
    if (loaded.changesScene) {
        assets.show({assets.library.revision(), texturedMeshesOf(opened(), assets.library, *former),
                     assets.library.models()});
    }
    return loaded;
}

void applyTextures(const OpenedMap& map, std::span<Node> nodes) {
    const std::shared_ptr<const ShownAssets> shown = assetsOf(map).shown();
    for (std::size_t number = 0; number < shown->meshes.size(); ++number) {
        if (shown->meshes[number]) {
            nodes[number].model = shown->meshes[number];
        }
    }
}

std::optional<Node> modelNodeOf(const OpenedMap& map, std::string_view modelName) {
    const std::string name = plainName(modelName);
    return name.ends_with(".mdl") ? std::optional(modelOrBoxNode(map, name)) : std::nullopt;
}

std::optional<Node> propNodeOf(const OpenedMap& map, std::size_t number) {
    const Prop& prop = map.props.props[number];
    const std::optional<Affine> placement = prop.placement();
    if (!placement) {
        return std::nullopt;
    }
    Node node = modelOrBoxNode(map, plainName(map.props.modelName(prop.model())));
    node.object = handleOf(kind::prop, number);
    node.transform = *placement;
    node.transform.scale(prop.scale() > 1e-4F && prop.scale() < 1e4F ? prop.scale() : 1.0F);
    return node;
}

} // namespace trestle::titanfall
