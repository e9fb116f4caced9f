#include "core/base/text.h"
#include "core/document/property_value.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/document/list_kind.h"
#include "formats/ratchet/document/packed_objects.h"
#include "formats/ratchet/document/packed_pvars.h"
#include "formats/ratchet/document/placement_properties.h"
#include "formats/ratchet/document/pvar_properties.h"
#include "formats/ratchet/scenery/moby_nodes.h"
#include "formats/ratchet/scenery/object_nodes.h"

#include <utility>

namespace trestle::ratchet {
namespace {

const MobyLayout& layoutOfMobys(const LevelState& state) {
    return mobyLayout(state.opened().game);
}

MobyPose poseOfMoby(const LevelState& state, Handle object) {
    return mobyPoseOf(state.mobys()[object.key], state.opened().game);
}

void setPoseOfMoby(LevelState& state, Handle moby, const MobyPose& pose) {
    setMobyPose(state, moby.key, pose);
}

std::int32_t pvarRowOfMoby(const LevelState& state, std::size_t row) {
    return state.mobys()[row].get<std::int32_t>(layoutOfMobys(state).pvar());
}

void changeMoby(LevelState& state, Handle object, const std::function<void(MobyInstance&)>& change) {
    MobyInstance moby = state.mobys()[object.key];
    change(moby);
    state.mobys().put(object.key, moby);
}

/// Where a word is in a record: `offset` counts from the class number, or else from the start.
struct MobyField {
    std::size_t offset = 0;
    bool isFromClass = true;
    bool isOnlyInRac1 = false;
};

/// An Integer, Bits, Flag or Number.
Property mobyFieldProperty(const char* name, PropertyType type, MobyField field, const char* help) {
    const auto exists = [field](const LevelState& state) {
        return !field.isOnlyInRac1 || state.opened().game == Game::Rac1;
    };
    const auto offsetIn = [field](const LevelState& state) {
        return field.offset + (field.isFromClass ? layoutOfMobys(state).classNumber : 0);
    };
    const auto get = [=](const LevelState& state, Handle object) {
        const auto word = state.mobys()[object.key].get<std::int32_t>(offsetIn(state));
        if (!exists(state) || (type == PropertyType::Number && !std::isfinite(std::bit_cast<float>(word)))) {
            return Value();
        }
        return type == PropertyType::Number ? Value(std::bit_cast<float>(word))
               : type == PropertyType::Flag ? Value(word != 0)
               : type == PropertyType::Bits ? Value(static_cast<std::uint32_t>(word))
                                            : Value(word);
    };
    const auto set = [=](LevelState& state, Handle object, const Value& value) {
        if (!exists(state)) {
            fail("only the first game's mobys have it");
        }
        const std::int32_t word = type == PropertyType::Number
                                      ? std::bit_cast<std::int32_t>(value.as<float>())
                                  : type == PropertyType::Flag ? std::int32_t{value.as<bool>()}
                                                               : int32Of(value);
        changeMoby(state, object, [&](MobyInstance& moby) { moby.set<std::int32_t>(offsetIn(state), word); });
    };
    const bool isBits = type == PropertyType::Bits;
    return withRange(isBits ? 0 : INT32_MIN, isBits ? UINT32_MAX : double{INT32_MAX},
                     makeProperty(name, type, help, get, set));
}

Property mobyGroupProperty() {
    Property property =
        mobyFieldProperty("group", PropertyType::Integer, {0x30}, "The number of its group; -1 for none");
    property.set = [set = property.set](Document& level, Handle moby, const Value& value) {
        const LevelState& state = stateOf(level);
        if (state.opened().shownGameplay().mobyLists.placesAreFixed) {
            fail("the level's groups are damaged; the problem list says how");
        }
        if (std::cmp_greater_equal(value.as<std::int64_t>(), mobyGroupCount(state))) {
            fail("the level has {}, which pvars name by number", counted(mobyGroupCount(state), "group"));
        }
        set(level, moby, value);
    };
    return withRange(-1, INT32_MAX, property);
}

Property mobyAmbientProperty() {
    return asDetail(makeProperty(
        "ambient_colors", PropertyType::Swatches, "Ambient colour; 128 is neutral",
        [](const LevelState& state, Handle object) {
            const auto channel = [&](std::size_t place) {
                return static_cast<std::uint8_t>(std::clamp(
                    state.mobys()[object.key].get<std::int32_t>(layoutOfMobys(state).ambient() + 4 * place),
                    0, 255));
            };
            return Colors{{channel(0), channel(1), channel(2)}};
        },
        [](LevelState& state, Handle object, const Value& value) {
            const Color color = value.as<Colors>().front();
            changeMoby(state, object, [&](MobyInstance& moby) {
                for (std::size_t offset = layoutOfMobys(state).ambient();
                     const std::uint8_t channel : {color.r, color.g, color.b}) {
                    moby.set<std::int32_t>(std::exchange(offset, offset + 4), channel);
                }
            });
        }));
}

std::vector<Property> mobyProperties() {
    using enum PropertyType;
    std::vector<Property> properties = poseProperties({poseOfMoby, setPoseOfMoby});
    properties.insert(properties.begin(),
                      withRole(PropertyRole::Class,
                               makeProperty("class", Integer, "Its moby class, which gives its code and mesh",
                                            [](const LevelState& state, Handle moby) {
                                                return nameOfMoby(state, moby.key).classNumber;
                                            })));
    properties.insert(
        properties.end(),
        {inGroup("Transform", withRange(-maxCoordinate, maxCoordinate,
                                        makeProperty(
                                            "scale", Number, "Uniform scale factor",
                                            [](const LevelState& state, Handle moby) {
                                                return poseOfMoby(state, moby).scale;
                                            },
                                            [](LevelState& state, Handle moby, const Value& value) {
                                                MobyPose pose = poseOfMoby(state, moby);
                                                pose.scale = value.as<float>();
                                                setMobyPose(state, moby.key, pose);
                                            }))),
         makeProperty("uid", Integer, "Its ID in saved games and in the occlusion mappings",
                      [](const LevelState& state, Handle moby) { return nameOfMoby(state, moby.key).uid; }),
         mobyGroupProperty(),
         withRange(0, INT32_MAX,
                   mobyFieldProperty("draw_distance", Integer, {0x08}, "How far away it is still drawn")),
         withRange(0, 255,
                   mobyFieldProperty("update_distance", Integer, {0x0C}, "How far away its code still runs")),
         inGroup("Transform", mobyFieldProperty("rooted", Flag, {0x34},
                                                "The game puts it on the ground below it, whatever its Z")),
         inGroup("Transform",
                 mobyFieldProperty("rooted_height", Number, {0x38}, "How far above that ground")),
         asRaw(mobyFieldProperty("mission", Integer, {0x04, false}, "The mission that it belongs to")),
         asRaw(mobyFieldProperty("spawn_flags", Bits, {0x08, false, true},
                                 "In the first game: how saved progress keeps it from appearing")),
         asRaw(mobyFieldProperty("always_visible", Flag, {0x44}, "Its occlusion record is not used")),
         asRaw(mobyFieldProperty("mode", Bits, {0x48}, "Mode bits")),
         asRaw(withRange(0, UINT16_MAX, mobyFieldProperty("lights", Integer, {0x58}, lightsHelp))),
         asRaw(mobyFieldProperty("map_slot", Integer, {0x5C, true, true},
                                 "In the first game: its place on the map; -1 for none")),
         inGroup("Light", mobyAmbientProperty())});
    return withPvarProperties(
        withLightFields(std::move(properties)),
        [](const LevelState& state, Handle moby) { return pvarRowOfMoby(state, moby.key); });
}

std::string mobyCaption(const LevelState& state, Handle moby) {
    const MobyName name = nameOfMoby(state, moby.key);
    return fmt::format("{}class {}, uid {}", name.classNumber == playerMobyClass ? "player start, " : "",
                       name.classNumber, name.uid);
}

Keys changedMobys(const LevelState& state, const LevelState& before) {
    const std::vector<std::size_t> rows = state.mobys().differences(before.mobys());
    return withOwnersOfChangedPvars(
        {rows.begin(), rows.end()}, state, before, state.mobys().rowCount(),
        [&](std::size_t row) { return state.mobys().exists(row) ? pvarRowOfMoby(state, row) : -1; });
}

Handle insertPackedMoby(LevelDocument& level, ByteView packed, Handle replaces) {
    if (isWholeMoby(packed)) {
        return rowHandle(mobyKind, insertMoby(level.state(), level.pasting().mobys, unpackWholeMoby(packed),
                                              rowOf(replaces)));
    }
    const MobyPose pose = unpackMobyPose(packed);
    if (!level.contains(replaces)) {
        fail("it has only a position, which can be given to a moby that exists");
    }
    setMobyPose(level.state(), replaces.key, pose);
    return replaces;
}

Handle addMoby(LevelState& state, const PackedMoby& packed) {
    MobyCopies alone;
    return rowHandle(mobyKind, insertMoby(state, alone, packed, std::nullopt));
}

Bytes packNewMoby(const Document& level, const Record& fields) {
    const std::vector<std::string> known{"class", "position"};
    const std::string text = requiredField(fields, "class", known);
    const std::int64_t number = parseInteger(text).value_or(-1);
    if (number < 0 || number > INT32_MAX) {
        fail("\"{}\" is not the number of a moby class", printable(text));
    }
    return packWholeMoby(newMoby(stateOf(level), static_cast<std::int32_t>(number),
                                 parseVector(requiredField(fields, "position", known)).cast<float>()));
}

Keys mobyClassKeys(const LevelState& state) {
    Keys keys;
    for (const auto& [number, entry] : state.opened().core.mobyEntries) {
        keys.push_back(number);
    }
    return keys;
}

std::vector<NewField> newMobyFields(const Document& level) {
    NewField classes{"class", "The number of one of the level's moby classes"};
    for (const std::uint32_t number : mobyClassKeys(stateOf(level))) {
        classes.suggestions.push_back(std::to_string(number));
    }
    return {classes, {.name = "position", .help = "Where it goes", .isPosition = true}};
}

std::size_t trianglesOfMobyClass(const LevelState& state, Handle object) {
    const Node node = mobyClassNode(state, classNumberOf(object));
    return node.layer == mobysLayer ? node.model->lods.front().triangleCount() : 0;
}

std::size_t instancesOfMobyClass(const LevelState& state, Handle object) {
    return std::ranges::count(state.mobys().existingRows(), classNumberOf(object),
                              [&](std::uint32_t row) { return nameOfMoby(state, row).classNumber; });
}

} // namespace

ObjectKind kinds::mobys() {
    KeyScheme keys = rowKeys([](const LevelState& state) -> auto& { return state.mobys(); });
    keys.changed = changedMobys;
    return {.description = {.name = "moby",
                            .title = "Mobys",
                            .properties = mobyProperties(),
                            .classKind = mobyClassKind,
                            .identity = "uid",
                            .lastingKey = "uid",
                            .packNew = packNewMoby,
                            .newFields = newMobyFields},
            .keys = keys,
            .caption = mobyCaption,
            .parent =
                [](const LevelState& state, Handle moby) {
                    const std::int32_t number = nameOfMoby(state, moby.key).classNumber;
                    return hasMobyClass(state, number) ? mobyClassHandle(number) : Handle();
                },
            .frame = [](const LevelState& state, Handle moby) { return poseOfMoby(state, moby).transform(); },
            .overlay = [](const LevelState& state, Handle moby,
                          const OverlayOptions&) { return linksOverlay(state, moby); },
            .pack = [](const LevelState& state,
                       Handle moby) { return packWholeMoby(packedMobyOf(state, moby.key)); },
            .insert = insertPackedMoby,
            .transform = forEachObject([](LevelState& state, Handle moby, const Eigen::Affine3d& change) {
                transformMoby(state, moby.key, change);
            }),
            .duplicate =
                [](LevelDocument& level, Handle moby) {
                    return rowHandle(mobyKind,
                                     insertMoby(level.state(), level.pasting().mobys,
                                                packedMobyOf(level.state(), moby.key), std::nullopt));
                },
            .remove = forEachObject([](LevelState& state, Handle moby) { removeMoby(state, moby.key); })};
}

ObjectKind kinds::mobyClasses() {
    using enum PropertyType;
    return {
        .description =
            {.name = "moby-class",
             .title = "Moby classes",
             .properties = {makeProperty("number", Integer, "Class number",
                                         [](AnyLevel, Handle object) { return classNumberOf(object); }),
                            withRole(PropertyRole::PlacementCount,
                                     makeProperty(
                                         "instances", Integer,
                                         "How many mobys are of this class. The level's code can spawn more",
                                         instancesOfMobyClass)),
                            makeProperty("triangles", Integer, "The number of its triangles at high detail",
                                         trianglesOfMobyClass)},
             .identity = "id"},
        .keys = {.all = mobyClassKeys, .has = hasMobyClass},
        .caption =
            [](const LevelState& state, Handle object) {
                const std::size_t triangles = trianglesOfMobyClass(state, object);
                const bool isPlayer = classNumberOf(object) == playerMobyClass && !state.opened().looseClass;
                return (isPlayer ? "the player, " : "") +
                       (triangles > 0 ? counted(triangles, "triangle") : "no mesh");
            },
        .classNode = [](const LevelState& state,
                        Handle object) { return mobyClassNode(state, classNumberOf(object)); },
        .place =
            [](LevelState& state, Handle object, const Vector3& position) {
                return addMoby(state, newMoby(state, classNumberOf(object), position));
            }};
}

} // namespace trestle::ratchet
