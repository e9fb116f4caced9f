#include "core/base/text.h"
#include "formats/ratchet/check/level_problems.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/document/copying.h"
#include "formats/ratchet/document/object_kinds.h"
#include "formats/ratchet/document/packed_objects.h"
#include "formats/ratchet/document/placement_properties.h"
#include "formats/ratchet/import/shrub_copy.h"
#include "formats/ratchet/scenery/scenery.h"
#include "formats/ratchet/scenery/scenery_edits.h"
#include "formats/ratchet/scenery/scenery_nodes.h"

namespace trestle::ratchet {
namespace {

constexpr MatrixAccess shrubMatrices{
    [](const LevelState& state, std::size_t row) { return state.shrubs()[row].matrix(); }, setShrubMatrix};

template <typename Read, typename Write>
Property shrubProperty(const char* name, PropertyType type, const char* help, Read read, Write write) {
    return makeProperty(
        name, type, help,
        [read](const LevelState& state, Handle shrub) { return read(state.shrubs()[shrub.key]); },
        [write](LevelState& state, Handle object, const Value& value) {
            ShrubInstance shrub = state.shrubs()[object.key];
            write(shrub, value);
            state.shrubs().put(object.key, shrub);
        });
}

Property shrubInteger(const char* name, std::size_t offset, const char* help, double maximum) {
    return withRange(0, maximum,
                     shrubProperty(
                         name, PropertyType::Integer, help,
                         [offset](const ShrubInstance& shrub) { return shrub.get<std::int32_t>(offset); },
                         [offset](ShrubInstance& shrub, const Value& value) {
                             shrub.set<std::int32_t>(offset, int32Of(value));
                         }));
}

std::vector<Choice> shrubClassChoices(const LevelState& state) {
    std::vector<Choice> choices;
    for (const std::int32_t number : state.shrubClasses().order()) {
        choices.push_back({number, std::to_string(number)});
    }
    return choices;
}

Property shrubDistanceProperty() {
    return withRange(0, maxCoordinate,
                     shrubProperty(
                         "draw_distance", PropertyType::Number, "How far away it is still drawn",
                         [](const ShrubInstance& shrub) {
                             const auto distance = shrub.get<float>(ShrubInstance::drawDistanceField);
                             return std::isfinite(distance) ? Value(distance) : Value();
                         },
                         [](ShrubInstance& shrub, const Value& value) {
                             shrub.set<float>(ShrubInstance::drawDistanceField, value.as<float>());
                         }));
}

Property shrubAmbientProperty() {
    return asDetail(shrubProperty(
        "ambient_colors", PropertyType::Swatches, "Baked ambient colour; 128 is neutral",
        [](const ShrubInstance& shrub) { return Colors{ambientOf(shrub)}; },
        [](ShrubInstance& shrub, const Value& value) {
            const Color color = value.as<Colors>().front();
            shrub.set<std::int32_t>(ShrubInstance::ambientField, color.r);
            shrub.set<std::int32_t>(ShrubInstance::ambientField + 4, color.g);
            shrub.set<std::int32_t>(ShrubInstance::ambientField + 8, color.b);
        }));
}

std::vector<Property> shrubProperties() {
    return withLightFields(
        {withChoices(shrubClassChoices,
                     withRole(PropertyRole::Class, shrubInteger("class", ShrubInstance::classField,
                                                                "Its shrub class", INT32_MAX))),
         inGroup("Transform", positionProperty(shrubMatrices)),
         inGroup("Transform", rotationProperty(shrubMatrices)),
         inGroup("Transform", scaleProperty(shrubMatrices)), shrubDistanceProperty(),
         asRaw(shrubInteger("lights", ShrubInstance::lightSelectorField, lightsHelp, UINT16_MAX)),
         matrixProperty(shrubMatrices), inGroup("Light", shrubAmbientProperty())});
}

Handle classOfShrub(const LevelState& state, Handle shrub) {
    const std::int32_t number = runOf(state.shrubs()[shrub.key]);
    return hasShrubClass(state, number) ? shrubClassHandle(number) : Handle();
}

/// Null if the class is damaged.
Value trianglesOfShrubClass(const LevelState& state, Handle object) {
    const auto model = shrubAssetOf(state, classNumberOf(object)).model;
    return model ? Value(model->lods[0].triangleCount()) : Value();
}

Keys shrubClassKeys(const LevelState& state) {
    const std::vector<std::int32_t> numbers = state.shrubClasses().order();
    return {numbers.begin(), numbers.end()};
}

Keys changedShrubClasses(const LevelState& state, const LevelState& before) {
    const std::vector<std::int32_t> numbers = state.shrubClasses().differences(before.shrubClasses());
    return {numbers.begin(), numbers.end()};
}

Handle pasteShrub(LevelDocument& level, ByteView packed, Handle replaces) {
    ShrubInstance shrub = unpackShrub(packed);
    if (const auto& numbers = level.pasting().shrubClasses; !replaces && numbers.contains(runOf(shrub))) {
        constexpr std::size_t lights = ShrubInstance::lightSelectorField;
        shrub.set<std::int32_t>(ShrubInstance::classField, numbers.at(runOf(shrub)));
        shrub.set<std::int32_t>(lights, lightSelectorHere(level.state(), shrub.get<std::int32_t>(lights)));
    }
    return rowHandle(shrubKind, insertShrub(level.state(), shrub, rowOf(replaces)));
}

Handle pasteShrubClass(LevelDocument& level, ByteView packed, Handle replaces) {
    const InsertedShrubClass inserted =
        insertShrubClass(level.state(), neededClassIn(packed).value_or(packed),
                         replaces ? std::optional(classNumberOf(replaces)) : std::nullopt);
    level.pasting().shrubClasses[inserted.source] = inserted.number;
    return inserted.isNew || replaces ? shrubClassHandle(inserted.number) : Handle();
}

} // namespace

ObjectKind kinds::shrubs() {
    return withPlacementMatrix(
        shrubMatrices,
        {.description = {.name = "shrub",
                         .title = "Shrubs",
                         .properties = shrubProperties(),
                         .classKind = shrubClassKind},
         .keys = rowKeys([](const LevelState& state) -> auto& { return state.shrubs(); }),
         .caption =
             [](const LevelState& state, Handle shrub) {
                 return fmt::format("{}class {}", classOfShrub(state, shrub) ? "" : "unknown ",
                                    runOf(state.shrubs()[shrub.key]));
             },
         .parent = classOfShrub,
         .pack = [](const LevelState& state, Handle shrub) { return packShrub(state.shrubs()[shrub.key]); },
         .insert = pasteShrub,
         .duplicate =
             [](LevelState& state, Handle shrub) {
                 return rowHandle(shrubKind, insertShrub(state, state.shrubs()[shrub.key], std::nullopt));
             },
         .remove = forEachObject([](LevelState& state, Handle shrub) { state.shrubs().remove(shrub.key); }),
         .fixes = {{splitRunRule, [](LevelState& state, Handle) { state.shrubs().regroup(); }}}});
}

ObjectKind kinds::shrubClasses() {
    using enum PropertyType;
    return {
        .description =
            {.name = "shrub-class",
             .title = "Shrub classes",
             .properties = {makeProperty("number", Integer, "Class number",
                                         [](AnyLevel, Handle object) { return classNumberOf(object); }),
                            withRole(PropertyRole::PlacementCount,
                                     makeProperty("instances", Integer, "How many shrubs are of this class",
                                                  [](const LevelState& state, Handle object) {
                                                      return countOfClass(state.shrubs(), object);
                                                  })),
                            makeProperty("triangles", Integer, "The number of its triangles",
                                         trianglesOfShrubClass)},
             .identity = "id",
             .copiesToOtherLevels = true},
        .keys = {.all = shrubClassKeys, .has = hasShrubClass, .changed = changedShrubClasses},
        .isResource = true,
        .caption =
            [](const LevelState& state, Handle object) {
                const Value triangles = trianglesOfShrubClass(state, object);
                return triangles.isNull() ? "damaged" : counted(triangles.as<std::int64_t>(), "triangle");
            },
        .classNode = [](const LevelState& state,
                        Handle object) { return shrubClassNode(state, classNumberOf(object)); },
        .pack = [](const LevelState& state,
                   Handle object) { return packShrubClass(state, classNumberOf(object)); },
        .insert = pasteShrubClass,
        .remove = forEachObject(
            [](LevelState& state, Handle object) { removeShrubClass(state, classNumberOf(object)); }),
        .place =
            [](LevelState& state, Handle object, const Vector3& position) {
                return rowHandle(shrubKind, placeShrub(state, classNumberOf(object), position));
            }};
}

} // namespace trestle::ratchet
