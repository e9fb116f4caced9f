#include "formats/ratchet/check/level_problems.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/collision/collision_objects.h"
#include "formats/ratchet/document/packed_objects.h"
#include "formats/ratchet/document/placement_properties.h"
#include "formats/ratchet/document/row_objects.h"
#include "formats/ratchet/level/tie_edits.h"

namespace trestle::ratchet {
namespace {

const TieInstance& tieOf(const Document& document, Handle object) {
    return stateOf(document).ties()[object.key];
}

constexpr MatrixAccess tieMatrices{
    [](const LevelState& state, std::size_t row) { return state.ties()[row].matrix; },
    [](LevelState& state, std::size_t row, const StoredMatrix& matrix) {
        state.ties().setMatrix(row, matrix);
    }};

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

/// For a field that others depend on.
Property withSetter(Property property, void (*set)(LevelState&, std::size_t, std::int32_t)) {
    property.set = [set](Document& document, Handle object, const Value& value) {
        set(stateOf(document), object.key, int32Of(value));
    };
    return property;
}

Property classProperty() {
    Property property = integerField("class", &TieInstance::classNumber,
                                     "The tie class that it is a placement of", INT32_MAX);
    property.role = PropertyRole::Class;
    property.choices = [](const Document& document) {
        std::vector<Choice> choices;
        for (const std::int32_t number : stateOf(document).classes().order()) {
            choices.push_back({number, std::to_string(number)});
        }
        std::ranges::sort(choices, {}, &Choice::value);
        return choices;
    };
    return withSetter(property, setTieClass);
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

Value ambientColorsOf(const Document& document, Handle object) {
    const TieInstance& tie = tieOf(document, object);
    Colors colors;
    if (stateOf(document).opened().game == Game::Rac1) {
        std::ranges::transform(tie.ambient, std::back_inserter(colors), ambientColor);
    }
    for (std::size_t slot = 0; slot + 2 < tie.colors.size(); ++slot) {
        colors.push_back(sequelAmbient(tie.colors, slot));
    }
    return colors;
}

Property ambientProperty() {
    return {.name = "ambient_colors",
            .type = PropertyType::Swatches,
            .help = "The baked light of each of its slots, in steps of 8; 128 leaves a texture as it is",
            .get = ambientColorsOf,
            .set =
                [](Document& document, Handle object, const Value& value) {
                    if (stateOf(document).opened().game != Game::Rac1) {
                        fail("only the first game's ambient colours can be edited");
                    }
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

Kind describeTies() {
    return {
        .name = "tie",
        .title = "Ties",
        .properties =
            {
                classProperty(),
                positionProperty(tieMatrices),
                rotationProperty(tieMatrices),
                scaleProperty(tieMatrices),
                integerField("draw_distance", &TieInstance::drawDistance,
                             "How far away it is still drawn. The game caps this at 720, and 0 hides the tie",
                             INT32_MAX),
                withSetter(integerField("occlusion_index", &TieInstance::occlusionKey,
                                        "The key of its record in the occlusion mappings",
                                        gameOcclusionKeyEnd - 1),
                           setTieOcclusionKey),
                integerField("lights", &TieInstance::lightSelector, lightsHelp, UINT16_MAX),
                withSetter(
                    integerField("uid", &TieInstance::uid, "Tells it from the level's other ties", INT32_MAX),
                    setTieUid),
                occlusionBitProperty(),
                collisionFacesProperty(),
                matrixProperty(tieMatrices),
                ambientProperty(),
                litProperty(),
            },
        .classKind = tieClassKind,
        .transformable = true,
        .copyable = true,
        .identity = "uid"};
}

class TieObjects final : public RowObjects<TieInstance> {
public:
    TieObjects() : RowObjects(tieKind) {}

    Kind describe() const override { return describeTies(); }

    std::string caption(const LevelState& state, Handle object) const override {
        const TieInstance& tie = state.ties()[object.key];
        return fmt::format("{}class {}, uid {}", parent(state, object) ? "" : "unknown ", tie.classNumber,
                           tie.uid);
    }

    Handle parent(const LevelState& state, Handle object) const override {
        const std::int32_t number = state.ties()[object.key].classNumber;
        return state.findClass(number) != nullptr ? classHandle(number) : Handle();
    }

    std::optional<Affine> frame(const LevelState& state, Handle object) const override {
        return state.ties()[object.key].matrix.usableTransform();
    }

    Bytes pack(const LevelState& state, Handle object) const override {
        return packTie(state.ties()[object.key], state.opened().game);
    }

    Handle insert(LevelState& state, ByteView packed, Handle replaces) const override {
        return tieHandle(insertTie(state, unpackTie(packed, state.opened().game), rowOf(replaces)));
    }

    void transform(LevelState& state, Handle object, const Eigen::Affine3d& change) const override {
        state.ties().setMatrix(object.key, state.ties()[object.key].matrix.transformedBy(change));
    }

    Handle duplicate(LevelState& state, Handle object) const override {
        return tieHandle(insertTie(state, state.ties()[object.key], std::nullopt));
    }

    void remove(LevelState& state, Handle object) const override { state.ties().remove(object.key); }

    bool fix(LevelState& state, std::string_view rule, Handle object) const override {
        if (rule == badMatrixRule) {
            state.ties().setMatrix(object.key, state.ties()[object.key].matrix.mended());
        } else if (rule == splitRunRule) {
            state.ties().regroup();
        }
        return rule == badMatrixRule || rule == splitRunRule;
    }

private:
    const TieTable& table(const LevelState& state) const override { return state.ties(); }
};

} // namespace

const ObjectSet& tieObjects() {
    static const TieObjects set;
    return set;
}

} // namespace trestle::ratchet
