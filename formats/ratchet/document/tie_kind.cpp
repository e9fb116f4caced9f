#include "core/base/orientation.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/document/kinds.h"
#include "formats/ratchet/document/level_document.h"
#include "formats/ratchet/level/handles.h"
#include "formats/ratchet/level/tie_edits.h"

namespace trestle::ratchet {
namespace {

const TieInstance& tieOf(const Document& document, Handle object) {
    return stateOf(document).ties()[object.key];
}

std::int32_t int32Of(const Value& value) {
    return static_cast<std::int32_t>(value.as<std::int64_t>());
}

Property integerField(const char* name, std::int32_t TieInstance::*field, const char* help, double maximum) {
    return {
        .name = name,
        .help = help,
        .get = [field](const Document& document, Handle object) { return tieOf(document, object).*field; },
        .set =
            [field](Document& document, Handle object, const Value& value) {
                TieInstance tie = tieOf(document, object);
                tie.*field = int32Of(value);
                stateOf(document).ties().put(object.key, tie);
            },
        .minimum = 0,
        .maximum = maximum};
}

Property classProperty() {
    Property property = integerField("class", &TieInstance::classNumber,
                                     "The tie class that it is a placement of", INT32_MAX);
    property.choices = [](const Document& document) {
        std::vector<Choice> choices;
        for (const auto& [number, asset] : stateOf(document).opened().core.classes) {
            choices.push_back({number, std::to_string(number)});
        }
        return choices;
    };
    return property;
}

Property positionProperty() {
    return {
        .name = "position",
        .type = PropertyType::Vector,
        .help = "Its origin in the world; Z is up",
        .get =
            [](const Document& document, Handle object) {
                return Vector3(tieOf(document, object).matrix.usableTransform().translation());
            },
        .set = [](Document& document, Handle object,
                  const Value& value) { setTiePosition(stateOf(document), object.key, value.as<Vector3>()); },
        .minimum = -maxCoordinate,
        .maximum = maxCoordinate};
}

/// One of the two views of the matrix's linear part.
Property linearProperty(const char* name, const char* help, const char* unit, Vector3 (*read)(const Matrix3&),
                        Matrix3 (*with)(const Matrix3&, const Vector3&)) {
    const auto linearOf = [](const Document& document, Handle object) -> Matrix3 {
        return tieOf(document, object).matrix.usableTransform().linear();
    };
    return {.name = name,
            .type = PropertyType::Vector,
            .help = help,
            .get = [=](const Document& document, Handle object) { return read(linearOf(document, object)); },
            .set =
                [=](Document& document, Handle object, const Value& value) {
                    setTieLinear(stateOf(document), object.key,
                                 with(linearOf(document, object), value.as<Vector3>()));
                },
            .unit = unit,
            .minimum = -maxCoordinate,
            .maximum = maxCoordinate};
}

/// A field that no two ties may share.
Property uniqueField(Property property, void (*set)(LevelState&, std::size_t, std::int32_t)) {
    property.set = [set](Document& document, Handle object, const Value& value) {
        set(stateOf(document), object.key, int32Of(value));
    };
    return property;
}

Property occlusionBitProperty() {
    return {
        .name = "occlusion_bit",
        .help =
            "Its bit in the visibility masks. A moved or new tie has 1023, which is visible from everywhere",
        .get = [](const Document& document, Handle object) {
            return stateOf(document).occlusionBitOf(object.key);
        }};
}

Property matrixProperty() {
    return {.name = "matrix",
            .type = PropertyType::Numbers,
            .help = "As stored, column by column. The game ignores the last row",
            .get =
                [](const Document& document, Handle object) {
                    List numbers;
                    for (const std::uint32_t bits : tieOf(document, object).matrix.bits) {
                        const auto number = std::bit_cast<float>(bits);
                        numbers.push_back(std::isfinite(number) ? Value(number) : Value());
                    }
                    return numbers;
                },
            .set =
                [](Document& document, Handle object, const Value& value) {
                    StoredMatrix matrix = tieOf(document, object).matrix;
                    for (std::size_t element = 0; element < matrix.bits.size(); ++element) {
                        if (const auto* number = value.as<List>()[element].getIf<float>()) {
                            matrix.set(element, *number);
                        }
                    }
                    setTieMatrix(stateOf(document), object.key, matrix);
                },
            .detail = true};
}

Property ambientProperty() {
    return {.name = "ambient_colors",
            .type = PropertyType::Swatches,
            .help = "The baked light of each of its 64 slots, in steps of 8; 128 leaves a texture as it is",
            .get =
                [](const Document& document, Handle object) {
                    Colors colors;
                    std::ranges::transform(tieOf(document, object).ambient, std::back_inserter(colors),
                                           ambientColor);
                    return colors;
                },
            .set =
                [](Document& document, Handle object, const Value& value) {
                    TieInstance tie = tieOf(document, object);
                    std::ranges::transform(value.as<Colors>(), tie.ambient, tie.ambient.begin(),
                                           storedAmbient);
                    stateOf(document).ties().put(object.key, tie);
                },
            .detail = true};
}

Property litProperty() {
    return {.name = "lit_colors",
            .type = PropertyType::Swatches,
            .help = "The ambient colours plus the directional lights, as the game works them out",
            .get =
                [](const Document& document, Handle object) {
                    const Palette palette = stateOf(document).litColorsOf(tieOf(document, object));
                    return Colors(palette.begin(), palette.end());
                },
            .detail = true};
}

} // namespace

Kind describeTies() {
    return {
        .name = "tie",
        .title = "Ties",
        .properties =
            {
                classProperty(),
                positionProperty(),
                linearProperty("rotation", "About X, then Y, then Z", "°", rotationOf, withRotation),
                linearProperty("scale", "Along its own axes; a negative X mirrors it", "", scaleOf,
                               withScale),
                integerField("draw_distance", &TieInstance::drawDistance,
                             "How far away it is still drawn. The game caps this at 720, and 0 hides the tie",
                             INT32_MAX),
                uniqueField(integerField("occlusion_index", &TieInstance::occlusionKey,
                                         "The key of its record in the occlusion mappings",
                                         gameOcclusionKeyEnd - 1),
                            setTieOcclusionKey),
                integerField("lights", &TieInstance::lightSelector,
                             "Bits 0-3 pick a light set; bits 8-15 blend it towards the set of bits 4-7",
                             UINT16_MAX),
                uniqueField(
                    integerField("uid", &TieInstance::uid, "Tells it from the level's other ties", INT32_MAX),
                    setTieUid),
                occlusionBitProperty(),
                matrixProperty(),
                ambientProperty(),
                litProperty(),
            },
        .classKind = tieClassKind,
        .transformable = true,
        .copyable = true};
}

} // namespace trestle::ratchet
