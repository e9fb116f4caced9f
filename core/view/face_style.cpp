#include "core/view/face_style.h"

namespace trestle {
namespace {

Colors plainColors(const Node& node) {
    Colors colors;
    for (const Mesh& mesh : node.model->lods[0].meshes) {
        colors.insert(colors.end(), mesh.triangleCount(), plainColor(node, mesh));
    }
    return colors;
}

} // namespace

bool isAttributeOf(const FaceAttribute& attribute, const std::string& layer) {
    return attribute.layer == layer || std::ranges::count(attribute.otherLayers, layer) > 0;
}

Color colorOfValue(const FaceAttribute& attribute, float value) {
    if (attribute.quantity) {
        return heatColor((value - attribute.minimum) / (attribute.maximum - attribute.minimum));
    }
    return distinctColor(value > 0 && value < 1e18F ? static_cast<std::uint64_t>(value) : 0);
}

std::vector<FaceColors> styleFaces(const Document& document, const Scene& scene, const FaceStyle& style,
                                   Progress& progress) {
    std::vector<FaceColors> styled(scene.nodes.size());
    for (std::size_t index = 0; index < styled.size(); ++index) {
        progress.report(static_cast<double>(index) / static_cast<double>(styled.size()));
        const Node& node = scene.nodes[index];
        if (!node.model || node.model->lods.empty()) {
            continue;
        }
        const Layer& layer = scene.layers[node.layer];
        const auto valuesOf = [&](const std::optional<FaceAttribute>& attribute) {
            const bool applies = attribute && (isAttributeOf(*attribute, layer.name) ||
                                               isAttributeOf(*attribute, layer.partOf));
            return applies ? document.faceValues(attribute->name, node) : std::vector<float>();
        };
        const std::vector<float> colorValues = valuesOf(style.colorBy);
        const std::vector<float> filterValues = valuesOf(style.filterBy);
        if (colorValues.empty() && filterValues.empty()) {
            continue;
        }
        Colors colors = plainColors(node);
        for (std::size_t face = 0; face < colors.size(); ++face) {
            if (face < colorValues.size()) {
                colors[face] = colorOfValue(*style.colorBy, colorValues[face]);
            }
            if (face < filterValues.size() &&
                !(filterValues[face] >= style.least && filterValues[face] <= style.most)) {
                colors[face].a = 0;
            }
        }
        styled[index] = std::make_shared<const Colors>(std::move(colors));
    }
    return styled;
}

Color product(Color first, Color second) {
    const auto times = [](int one, int other) { return static_cast<std::uint8_t>(one * other / 255); };
    return {times(first.r, second.r), times(first.g, second.g), times(first.b, second.b), first.a};
}

Color plainColor(const Node& node, const Mesh& mesh) {
    return product({node.color.r, node.color.g, node.color.b}, mesh.material.color);
}

} // namespace trestle
