#include "core/view/face_style.h"

#include "core/base/color_set.h"

#include <set>

namespace trestle {
namespace {

using FaceValues = std::vector<float>;

Colors plainColors(const Node& node) {
    Colors colors;
    for (const Mesh& mesh : node.model->lods[0].meshes) {
        colors.insert(colors.end(), mesh.triangleCount(), plainColor(node, mesh));
    }
    return colors;
}

std::uint64_t wholeValue(float value) {
    return value > 0 && value < 1e18F ? static_cast<std::uint64_t>(value) : 0;
}

std::string nameOfValue(const FaceAttribute& attribute, float value) {
    return !attribute.quantity && wholeValue(value) < attribute.valueNames.size()
               ? attribute.valueNames[wholeValue(value)]
               : fmt::format("{:g}", value);
}

/// "a, b and 7 more".
std::string namesInShort(const FaceAttribute& attribute, const std::vector<float>& values) {
    constexpr std::size_t letterLimit = 32;
    std::string text = nameOfValue(attribute, values.front());
    for (std::size_t place = 1; place < values.size(); ++place) {
        const std::string name = nameOfValue(attribute, values[place]);
        if (text.size() + name.size() > letterLimit) {
            return fmt::format("{} and {} more", text, values.size() - place);
        }
        text += ", " + name;
    }
    return text;
}

/// By node; empty for a node that does not have the attribute.
std::vector<FaceValues> valuesByNode(const Document& document, const Scene& scene,
                                     const std::optional<FaceAttribute>& attribute, Progress& progress) {
    std::vector<FaceValues> values(scene.nodes.size());
    for (std::size_t index = 0; attribute && index < values.size(); ++index) {
        progress.report(static_cast<double>(index) / static_cast<double>(values.size()));
        const Node& node = scene.nodes[index];
        const Layer& layer = scene.layers[node.layer];
        if (node.model && !node.model->lods.empty() &&
            (isAttributeOf(*attribute, layer.name) || isAttributeOf(*attribute, layer.partOf))) {
            values[index] = document.faceValues(attribute->name, node);
        }
    }
    return values;
}

/// In rising order.
std::vector<float> wholeValuesIn(const std::vector<FaceValues>& byNode) {
    std::set<std::uint64_t> found;
    for (const FaceValues& values : byNode) {
        for (std::size_t face = 0; face < values.size(); ++face) {
            if (face == 0 || values[face] != values[face - 1]) {
                found.insert(wholeValue(values[face]));
            }
        }
    }
    return {found.begin(), found.end()};
}

/// Gives out the colours among the values that occur, so that a few of a long list do not share one.
void shareOutColors(FaceAttribute& attribute, const std::vector<float>& occurring) {
    if (attribute.valueColors.empty() && attribute.valueNames.size() > distinctColors.size()) {
        attribute.valueColors.resize(attribute.valueNames.size());
        for (std::size_t place = 0; place < occurring.size(); ++place) {
            if (const std::uint64_t value = wholeValue(occurring[place]);
                value < attribute.valueColors.size()) {
                attribute.valueColors[value] = distinctColor(place);
            }
        }
    }
}

bool hasFlatColors(const Scene& scene, const Node& node) {
    const Layer& layer = scene.layers[node.layer];
    return node.model && !node.model->lods.empty() && hasColorCode(layer);
}

LegendEntry filterNote(const FaceAttribute& attribute, float least, float most) {
    const std::string range =
        nameOfValue(attribute, least) + (least == most ? "" : " to " + nameOfValue(attribute, most));
    return {{}, fmt::format("Filtered by {}: {}", attribute.title, range), LegendEntry::Swatch::None};
}

} // namespace

bool hasColorCode(const Layer& layer) {
    return layer.instanced ? !layer.aid && !layer.legend.empty() : !layer.textured && !layer.sky;
}

bool isAttributeOf(const FaceAttribute& attribute, const std::string& layer) {
    return attribute.layer == layer || std::ranges::count(attribute.otherLayers, layer) > 0;
}

Color colorOfValue(const FaceAttribute& attribute, float value) {
    if (attribute.quantity) {
        return heatColor((value - attribute.minimum) / (attribute.maximum - attribute.minimum));
    }
    const std::uint64_t number = wholeValue(value);
    return number < attribute.valueColors.size() ? attribute.valueColors[number] : distinctColor(number);
}

std::vector<LegendEntry> legendOfValues(const FaceAttribute& attribute, const std::vector<float>& values) {
    std::vector<LegendEntry> legend{{{}, attribute.title, LegendEntry::Swatch::None}};
    if (attribute.quantity) {
        constexpr int steps = 4;
        for (int step = 0; step <= steps; ++step) {
            const float value =
                std::lerp(attribute.minimum, attribute.maximum, static_cast<float>(step) / steps);
            legend.push_back({colorOfValue(attribute, value), nameOfValue(attribute, value)});
        }
        return legend;
    }
    std::vector<Color> colors;
    std::vector<std::vector<float>> sharers;
    for (const float value : values) {
        const Color color = colorOfValue(attribute, value);
        const std::size_t place = std::ranges::find(colors, color) - colors.begin();
        if (place == colors.size()) {
            colors.push_back(color);
            sharers.emplace_back();
        }
        sharers[place].push_back(value);
    }
    for (std::size_t place = 0; place < colors.size(); ++place) {
        legend.push_back({colors[place], namesInShort(attribute, sharers[place])});
    }
    if (colors.size() < values.size()) {
        legend.push_back({{},
                          fmt::format("{} values share {} colours", values.size(), colors.size()),
                          LegendEntry::Swatch::None});
    }
    return legend;
}

StyledFaces styleFacesWithLegend(const Document& document, const Scene& scene, const FaceStyle& style,
                                 Progress& progress) {
    const std::vector<FaceValues> colorValues = valuesByNode(document, scene, style.colorBy, progress);
    const std::vector<FaceValues> filterValues = valuesByNode(document, scene, style.filterBy, progress);
    StyledFaces styled{.colors = std::vector<FaceColors>(scene.nodes.size())};
    FaceAttribute colorBy = style.colorBy.value_or(FaceAttribute());
    if (style.colorBy) {
        const std::vector<float> occurring =
            colorBy.quantity ? std::vector<float>() : wholeValuesIn(colorValues);
        shareOutColors(colorBy, occurring);
        styled.legend = legendOfValues(colorBy, occurring);
    }
    bool anyGrey = false;
    for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
        const Node& node = scene.nodes[index];
        // Its own colour would be read as one of the legend's.
        const bool grey = style.colorBy && colorValues[index].empty() && hasFlatColors(scene, node);
        if (!grey && colorValues[index].empty() && filterValues[index].empty()) {
            continue;
        }
        anyGrey = anyGrey || grey;
        Colors colors = grey ? Colors(node.model->lods[0].triangleCount(), hue::grey) : plainColors(node);
        for (std::size_t face = 0; face < colors.size(); ++face) {
            if (face < colorValues[index].size()) {
                colors[face] = colorOfValue(colorBy, colorValues[index][face]);
            }
            if (face < filterValues[index].size() &&
                !(filterValues[index][face] >= style.least && filterValues[index][face] <= style.most)) {
                colors[face].a = 0;
            }
        }
        styled.colors[index] = std::make_shared<const Colors>(std::move(colors));
    }
    if (anyGrey) {
        styled.legend.push_back({hue::grey, "Does not apply"});
    }
    if (style.filterBy) {
        styled.legend.push_back(filterNote(*style.filterBy, style.least, style.most));
    }
    return styled;
}

std::vector<FaceColors> styleFaces(const Document& document, const Scene& scene, const FaceStyle& style,
                                   Progress& progress) {
    return styleFacesWithLegend(document, scene, style, progress).colors;
}

std::vector<LegendEntry> repeatingColorsNote(const std::string& coloring) {
    return {{{}, "Colours: " + coloring, LegendEntry::Swatch::None}};
}

Color product(Color first, Color second) {
    const auto times = [](int one, int other) { return static_cast<std::uint8_t>(one * other / 255); };
    return {times(first.r, second.r), times(first.g, second.g), times(first.b, second.b), first.a};
}

Color plainColor(const Node& node, const Mesh& mesh) {
    return product({node.color.r, node.color.g, node.color.b}, mesh.material.color);
}

} // namespace trestle
