#include "formats/ratchet/scenery/scenery_nodes.h"

#include "formats/ratchet/scenery/level_scene.h"
#include "formats/ratchet/scenery/scenery.h"
#include "formats/ratchet/scenery/scenery_edits.h"
#include "formats/ratchet/scenery/scenery_models.h"
#include "formats/ratchet/tables/handles.h"

namespace trestle::ratchet {
namespace {

Node litShrubNode(const LevelState& state, std::int32_t number, const Affine& transform,
                  const LightSet& lights, Color ambient) {
    const ShrubAsset asset = shrubAssetOf(state, number);
    if (!asset.model || asset.model->bounds.isEmpty()) {
        return nodeOfModel(placeholderModel(), shrubsLayer, transform);
    }
    const Lighter lighter(lights, transform.linear());
    Palette palette;
    std::ranges::transform(asset.normals, palette.begin(),
                           [&](const Vector3& normal) { return lighter(normal, ambient); });
    Node node = nodeOfModel(asset.model, shrubsLayer, transform);
    node.palette = std::make_shared<const Palette>(palette);
    return node;
}

} // namespace

Node nodeOfModel(std::shared_ptr<const Model> model, std::size_t layer, const Affine& transform) {
    if (model->bounds.isEmpty()) {
        return {};
    }
    const Sphere sphere{transform * model->bounds.center(),
                        model->bounds.diagonal().norm() / 2 * transform.linear().colwise().norm().maxCoeff()};
    return {.layer = layer, .model = std::move(model), .transform = transform, .sphere = sphere};
}

ShrubAsset shrubAssetOf(const LevelState& state, std::int32_t number) {
    ShrubAsset asset;
    if (const WholeShrubClass* whole = state.shrubClasses().added(number)) {
        const auto imageOf = [&](std::int32_t place) {
            return place < std::ssize(whole->textures) ? whole->textures[place]->image() : nullptr;
        };
        asset = {whole->lazyModel.get(
                     [&] { return shrubModel(whole->mesh, fmt::format("shrub_class_{}", number), imageOf); }),
                 whole->mesh.normals};
    } else if (state.shrubClasses().has(number)) {
        asset = state.opened().scenery().shrubClasses.at(number);
    }
    asset.model = state.textures().appliedTo(asset.model);
    return asset;
}

Node shrubNode(const LevelState& state, std::size_t row) {
    if (!state.shrubs().exists(row)) {
        return {};
    }
    const ShrubInstance& shrub = state.shrubs()[row];
    const LightSet lights =
        selectLights(state.lights(), shrub.get<std::int32_t>(ShrubInstance::lightSelectorField));
    Node node = litShrubNode(state, runOf(shrub), shrub.matrix().usableTransform(), lights, ambientOf(shrub));
    node.object = rowHandle(shrubKind, row);
    const auto distance = shrub.get<float>(ShrubInstance::drawDistanceField);
    node.drawDistance = distance > 0 ? distance : 0;
    return node;
}

Node shrubClassNode(const LevelState& state, std::int32_t number) {
    Node node = litShrubNode(state, number, Affine::Identity(), neutralLights(), neutralAmbient);
    node.object = shrubClassHandle(number);
    return node;
}

std::vector<Node> fixedNodes(const Scenery& scenery) {
    std::vector<Node> nodes;
    for (const TerrainPiece& piece : scenery.terrain) {
        nodes.push_back(nodeOfModel(piece.model, terrainLayer));
        nodes.back().visibilityBit = piece.visibilityBit;
    }
    for (const std::shared_ptr<const Model>& shell : scenery.skyShells) {
        nodes.push_back(nodeOfModel(shell, skyLayer));
    }
    return nodes;
}

} // namespace trestle::ratchet
