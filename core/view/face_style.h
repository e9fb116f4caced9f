#pragma once

#include "core/view/stage.h"

namespace trestle {

/// Colours faces by one of a document's attributes, and hides those outside a range of another.
struct FaceStyle {
    std::optional<FaceAttribute> colorBy;
    std::optional<FaceAttribute> filterBy;
    float least = 0;
    float most = 0;

    bool isPlain() const { return !colorBy && !filterBy; }
};

/// Whether the attribute names that layer.
bool isAttributeOf(const FaceAttribute& attribute, const std::string& layer);

Color colorOfValue(const FaceAttribute& attribute, float value);

/// For Stage::setFaceColors(). May be slow, so it takes a scene of its own and suits any thread.
std::vector<FaceColors> styleFaces(const Document& document, const Scene& scene, const FaceStyle& style,
                                   Progress& progress);

struct StyledFaces {
    std::vector<FaceColors> colors;
    /// For ViewSettings::faceLegend.
    std::vector<LegendEntry> legend = {};
};

/// While faces are coloured, those in flat colours that have no value are grey.
StyledFaces styleFacesWithLegend(const Document& document, const Scene& scene, const FaceStyle& style,
                                 Progress& progress);

/// A heading, and a row for each colour of these values. A quantity has its ramp, whatever the values.
std::vector<LegendEntry> legendOfValues(const FaceAttribute& attribute, const std::vector<float>& values);

/// For a Layer::legend, where there are more things than colours: "TriColl by header (colours repeat)".
std::vector<LegendEntry> repeatingColorsNote(const std::string& coloring);

/// With the alpha of the first.
Color product(Color first, Color second);

/// The colour that a face of a merged layer has when it is not styled.
Color plainColor(const Node& node, const Mesh& mesh);

/// Whether its colours could be taken for those of a style or an overlay, beside which it turns grey.
bool hasColorCode(const Layer& layer);

} // namespace trestle
