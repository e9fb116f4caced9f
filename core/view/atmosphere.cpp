#include "core/view/atmosphere.h"

namespace trestle {
namespace {

Box boundsWithoutAids(const Stage& stage) {
    Box bounds;
    for (std::size_t index = 0; index < stage.scene().nodes.size(); ++index) {
        if (const Node& node = stage.scene().nodes[index];
            node.model && !stage.scene().layers[node.layer].aid) {
            bounds.extend(stage.state(index).bounds);
        }
    }
    return bounds;
}

} // namespace

bool showsSky(const Stage& stage, const Camera& camera) {
    const std::vector<Layer>& layers = stage.scene().layers;
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        if (layers[layer].sky && stage.settings.layerShown[layer]) {
            return !camera.orthographic;
        }
    }
    return false;
}

std::optional<Color> backgroundFor(const Stage& stage, const Camera& camera) {
    const bool hasSky = std::ranges::any_of(stage.scene().layers, &Layer::sky);
    return !hasSky || showsSky(stage, camera) ? stage.scene().background : std::nullopt;
}

std::optional<Fog> fogFor(const Stage& stage, const Camera& camera) {
    // Distances from the level, as shares of its diagonal.
    constexpr float startsToLift = 0.05F;
    constexpr float lifted = 0.25F;
    std::optional<Fog> fog = stage.scene().fog;
    if (!fog || !stage.settings.fog || camera.orthographic || !(fog->farDistance > fog->nearDistance)) {
        return std::nullopt;
    }
    const Box level = boundsWithoutAids(stage);
    const float away = level.exteriorDistance(camera.position) / level.sizes().norm();
    if (level.isEmpty() || !(away < lifted)) {
        return std::nullopt;
    }
    const float lift = std::max((away - startsToLift) / (lifted - startsToLift), 0.0F);
    fog->nearClearness = std::lerp(fog->nearClearness, 1.0F, lift);
    fog->farClearness = std::lerp(fog->farClearness, 1.0F, lift);
    return fog;
}

} // namespace trestle
