#include "formats/ratchet/check/level_problems.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/document/object_kinds.h"
#include "formats/ratchet/document/packed_objects.h"
#include "formats/ratchet/document/placement_properties.h"
#include "formats/ratchet/import/class_conversion.h"
#include "formats/ratchet/level/collision_inspection.h"
#include "formats/ratchet/level/tie_edits.h"

namespace trestle::ratchet {
namespace {

constexpr MatrixAccess tieMatrices{
    [](const LevelState& state, std::size_t row) { return state.ties()[row].matrix; },
    [](LevelState& state, std::size_t row, const StoredMatrix& matrix) {
        state.ties().setMatrix(row, matrix);
    }};

/// `set` is for a field that others depend on.
Property tieInteger(const char* name, std::int32_t TieInstance::*field, const char* help, double maximum,
                    void (*set)(LevelState&, std::size_t, std::int32_t) = nullptr) {
    return withRange(
        0, maximum,
        makeProperty(
            name, PropertyType::Integer, help,
            [field](const LevelState& state, Handle tie) { return state.ties()[tie.key].*field; },
            [field, set](LevelState& state, Handle object, const Value& value) {
                TieInstance tie = state.ties()[object.key];
                tie.*field = int32Of(value);
                set != nullptr ? set(state, object.key, tie.*field) : state.ties().put(object.key, tie);
            }));
}

std::vector<Choice> tieClassChoices(const LevelState& state) {
    std::vector<Choice> choices;
    for (const std::int32_t number : state.classes().order()) {
        choices.push_back({number, std::to_string(number)});
    }
    std::ranges::sort(choices, {}, &Choice::value);
    return choices;
}

Colors ambientColorsOf(const LevelState& state, Handle object) {
    const TieInstance& tie = state.ties()[object.key];
    Colors colors;
    if (state.opened().game == Game::Rac1) {
        std::ranges::transform(tie.ambient, std::back_inserter(colors), ambientColor);
    }
    for (std::size_t slot = 0; slot + 2 < tie.colors.size(); ++slot) {
        colors.push_back(sequelAmbient(tie.colors, slot));
    }
    return colors;
}

void setAmbientColors(LevelState& state, Handle object, const Value& value) {
    TieInstance tie = state.ties()[object.key];
    if (state.opened().game == Game::Rac1) {
        std::ranges::transform(value.as<Colors>(), tie.ambient, tie.ambient.begin(), storedAmbient);
    } else {
        tie.colors = withSequelAmbient(tie.colors, value.as<Colors>());
    }
    state.ties().put(object.key, tie);
}

Colors litColorsOfTie(const LevelState& state, Handle tie) {
    const Palette palette = state.litColorsOf(state.ties()[tie.key]);
    return {palette.begin(), palette.end()};
}

std::vector<Property> tieProperties() {
    using enum PropertyType;
    return withLightFields(
        {withChoices(tieClassChoices,
                     withRole(PropertyRole::Class, tieInteger("class", &TieInstance::classNumber,
                                                              "Its tie class", INT32_MAX, setTieClass))),
         inGroup("Transform", positionProperty(tieMatrices)),
         inGroup("Transform", rotationProperty(tieMatrices)),
         inGroup("Transform", scaleProperty(tieMatrices)),
         tieInteger("draw_distance", &TieInstance::drawDistance,
                    "How far away it is still drawn. The game caps this at 720, and 0 hides the tie",
                    INT32_MAX),
         asRaw(tieInteger("occlusion_index", &TieInstance::occlusionKey,
                          "The key of its record in the occlusion mappings", gameOcclusionKeyEnd - 1,
                          setTieOcclusionKey)),
         asRaw(tieInteger("lights", &TieInstance::lightSelector, lightsHelp, UINT16_MAX)),
         asRaw(tieInteger("uid", &TieInstance::uid, "Its unique number among the level's ties", INT32_MAX,
                          setTieUid)),
         asRaw(makeProperty(
             "occlusion_bit", Integer,
             "Its bit in the visibility masks. A moved or new tie has 1023, which is visible from everywhere",
             [](const LevelState& state, Handle tie) { return state.occlusionBitOf(tie.key); })),
         asDetail(makeProperty("collision_faces", Integer, "How many collision faces it owns",
                               [](const LevelState& state, Handle tie) {
                                   return state.collision().followersOf(tie.key).size();
                               })),
         matrixProperty(tieMatrices),
         inGroup("Light", asDetail(makeProperty(
                              "ambient_colors", Swatches,
                              "Baked ambient colour of each light slot, in steps of 8; 128 is neutral",
                              ambientColorsOf, setAmbientColors))),
         inGroup("Light", asDetail(makeProperty(
                              "lit_colors", Swatches,
                              "The ambient colours plus the directional lights, as the game computes them",
                              litColorsOfTie)))});
}

Handle classOfTie(const LevelState& state, Handle tie) {
    const std::int32_t number = state.ties()[tie.key].classNumber;
    return state.findClass(number) != nullptr ? classHandle(number) : Handle();
}

std::string tieCaption(const LevelState& state, Handle object) {
    const TieInstance& tie = state.ties()[object.key];
    return fmt::format("{}class {}, uid {}", classOfTie(state, object) ? "" : "unknown ", tie.classNumber,
                       tie.uid);
}

Handle pasteTie(LevelDocument& level, ByteView packed, Handle replaces) {
    LevelState& state = level.state();
    const Game game = state.opened().game;
    const Game from = gameOfPackedTie(packed);
    const TieInstance copied = unpackTie(packed, from);
    const auto itsClass = level.pasting().tieClasses.find(copied.classNumber);
    if (replaces || itsClass == level.pasting().tieClasses.end()) {
        return tieHandle(insertTie(state, unpackTie(packed, game), rowOf(replaces)));
    }
    TieInstance tie = convertedTie(copied, from, game, itsClass->second.mergedSlots);
    tie.classNumber = itsClass->second.number;
    tie.lightSelector = lightSelectorHere(state, tie.lightSelector);
    if (!state.opened().shownGameplay().colorsSize) {
        tie.colors.clear();
    }
    return tieHandle(insertTie(state, std::move(tie), std::nullopt));
}

} // namespace

ObjectKind kinds::ties() {
    return withPlacementMatrix(
        tieMatrices,
        {.description = {.name = "tie",
                         .title = "Ties",
                         .properties = tieProperties(),
                         .classKind = tieClassKind,
                         .identity = "uid",
                         .lastingKey = "uid"},
         .keys = rowKeys([](const LevelState& state) -> auto& { return state.ties(); }),
         .caption = tieCaption,
         .parent = classOfTie,
         .overlay = collisionOverlay,
         .pack = [](const LevelState& state,
                    Handle tie) { return packTie(state.ties()[tie.key], state.opened().game); },
         .insert = pasteTie,
         .duplicate =
             [](LevelState& state, Handle tie) {
                 return tieHandle(insertTie(state, state.ties()[tie.key], std::nullopt));
             },
         .remove = forEachObject([](LevelState& state, Handle tie) { state.ties().remove(tie.key); }),
         .fixes = {{splitRunRule, [](LevelState& state, Handle) { state.ties().regroup(); }}}});
}

} // namespace trestle::ratchet
