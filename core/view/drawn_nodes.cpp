#include "core/view/drawn_nodes.h"

#include "core/view/atmosphere.h"

namespace trestle {

std::vector<DrawnNode> drawnNodes(const Stage& stage, const Camera& camera) {
    const Scene& scene = stage.scene();
    const DetailChooser chooser(stage, camera);
    const Frustum frustum(camera);
    const bool withSky = showsSky(stage, camera);
    std::vector<DrawnNode> drawn;
    for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
        if (!stage.isShown(index)) {
            continue;
        }
        const Node& node = scene.nodes[index];
        const Layer& layer = scene.layers[node.layer];
        const Box& bounds = stage.state(index).bounds;
        if (layer.sky ? withSky : (layer.instanced || layer.textured) && frustum.touches(bounds)) {
            if (const auto detail = chooser.detailOf(node, bounds)) {
                drawn.push_back({index, *detail, stage.settings.occlusionView && chooser.isOccluded(node)});
            }
        }
    }
    return drawn;
}

std::optional<Occlusion> occlusionFrom(const Stage& stage, const Camera& camera) {
    const DetailChooser chooser(stage, camera);
    if (!chooser.visibility()) {
        return std::nullopt;
    }
    Occlusion occlusion{chooser.visibility()->cell};
    for (std::size_t index = 0; index < stage.scene().nodes.size(); ++index) {
        if (const Node& node = stage.scene().nodes[index]; node.visibilityBit >= 0 && stage.isShown(index)) {
            occlusion.hidden += chooser.isOccluded(node) ? 1 : 0;
            ++occlusion.total;
        }
    }
    return occlusion;
}

} // namespace trestle
