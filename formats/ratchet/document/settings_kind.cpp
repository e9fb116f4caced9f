#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/document/list_kind.h"
#include "formats/ratchet/document/placement_properties.h"
#include "formats/ratchet/scenery/object_nodes.h"

namespace trestle::ratchet {
namespace {

const Bytes& settingsRecordOf(const LevelState& state) {
    return state.lists()[Section::Settings][0];
}

void changeSettings(LevelState& state, const std::function<void(Bytes&)>& change) {
    changeRecord(state, Section::Settings, 0, change);
}

/// Three s32, of which a negative red means none.
void addSettingsColor(std::vector<Property>& properties, const char* group, const std::string& name,
                      std::size_t offset, const char* help) {
    const auto channel = [offset](const LevelState& state, std::size_t place) {
        return loadUnchecked<std::int32_t>(&settingsRecordOf(state)[offset + 4 * place]);
    };
    properties.push_back(inGroup(group, makeProperty(
                                            name + "_color", PropertyType::Swatches, help,
                                            [channel](const LevelState& state, Handle) {
                                                const auto byte = [&](std::size_t place) {
                                                    return static_cast<std::uint8_t>(
                                                        std::clamp(channel(state, place), 0, 255));
                                                };
                                                return Colors{{byte(0), byte(1), byte(2)}};
                                            },
                                            [offset](LevelState& state, Handle, const Value& value) {
                                                const Color color = value.as<Colors>().front();
                                                changeSettings(state, [&](Bytes& record) {
                                                    store<std::int32_t>(record, offset, color.r);
                                                    store<std::int32_t>(record, offset + 4, color.g);
                                                    store<std::int32_t>(record, offset + 8, color.b);
                                                });
                                            })));
    properties.push_back(
        inGroup(group, makeProperty(
                           "has_" + name, PropertyType::Flag, "Switching it off loses the colour's red",
                           [channel](const LevelState& state, Handle) { return channel(state, 0) >= 0; },
                           [offset](LevelState& state, Handle, const Value& value) {
                               changeSettings(state, [&](Bytes& record) {
                                   store<std::int32_t>(record, offset, value.as<bool>() ? 0 : -1);
                               });
                           })));
}

Property fogDistanceProperty(const char* name, std::size_t offset, const char* help) {
    constexpr float steps = 1024;
    return inGroup("Fog", withRange(-1e6, 1e6,
                                    makeProperty(
                                        name, PropertyType::Number, help,
                                        [offset](const LevelState& state, Handle) {
                                            const float distance =
                                                loadUnchecked<float>(&settingsRecordOf(state)[offset]) /
                                                steps;
                                            return std::isfinite(distance) ? Value(distance) : Value();
                                        },
                                        [offset](LevelState& state, Handle, const Value& value) {
                                            changeSettings(state, [&](Bytes& record) {
                                                store<float>(record, offset, value.as<float>() * steps);
                                            });
                                        })));
}

/// Of fields whose offsets count from where `startOf` says; those of a game for which it is not set are null.
void addSettingsFields(std::vector<Property>& properties, const char* group,
                       std::optional<std::size_t> (*startOf)(Game), const std::vector<RecordField>& fields) {
    const auto start = [startOf](const LevelState& state) {
        const std::optional<std::size_t> offset = startOf(state.opened().game);
        if (!offset) {
            fail("the first game has no such setting");
        }
        return *offset;
    };
    const RecordAccess part{[start](const LevelState& state, Handle) {
                                return ByteView(settingsRecordOf(state)).subspan(start(state));
                            },
                            [start](LevelState& state, Handle, ByteView bytes) {
                                changeSettings(
                                    state, [&](Bytes& record) { storeBytes(record, start(state), bytes); });
                            }};
    for (Property& property : propertiesOfFields(fields, part)) {
        property.get = [startOf, get = property.get](const Document& level, Handle object) {
            return startOf(stateOf(level).opened().game) ? get(level, object) : Value();
        };
        properties.push_back(inGroup(group, std::move(property)));
    }
}

MobyPose poseOfShip(const LevelState& state, Handle /*settings*/) {
    const std::size_t field = shipFieldOf(state.opened().game);
    return {usableVectorIn(settingsRecordOf(state), field),
            {0, 0, usableVectorIn(settingsRecordOf(state), field + 4).z()}};
}

void setShipPose(LevelState& state, const MobyPose& pose) {
    changeSettings(state, [&](Bytes& record) {
        const std::size_t field = shipFieldOf(state.opened().game);
        storeVectorIn(record, field, pose.position);
        storeVectorIn(record, field + 4, {pose.position.y(), pose.position.z(), pose.angles.z()});
    });
}

std::vector<Property> settingsProperties() {
    using enum PropertyType;
    const auto fromStart = [](Game) { return std::optional<std::size_t>(0); };
    const auto fromShip = [](Game game) { return std::optional(shipFieldOf(game)); };
    const auto inSequels = [](Game game) {
        return game != Game::Rac1 ? std::optional<std::size_t>(0) : std::nullopt;
    };
    std::vector<Property> properties;
    addSettingsFields(
        properties, "", fromStart,
        {{"death_height", 0x28, Number, "The player dies below this height", -maxCoordinate, maxCoordinate}});
    addSettingsColor(properties, "Background", "background", 0x00, "What is seen where there is no sky");
    addSettingsColor(properties, "Fog", "fog", 0x0C,
                     "The fog's colour. Parts of a level can override the fog");
    properties.push_back(
        fogDistanceProperty("fog_near", 0x18, "The depth at which the fog has its near intensity"));
    properties.push_back(fogDistanceProperty("fog_far", 0x1C, "The depth at which it has its far intensity"));
    addSettingsFields(properties, "Fog", fromStart,
                      {{"fog_near_intensity", 0x20, Number, "255 is clear air, and 0 only fog", 0, 255},
                       {"fog_far_intensity", 0x24, Number, "255 is clear air, and 0 only fog", 0, 255}});
    addSettingsFields(
        properties, "Ship", fromShip,
        {{"ship_position", 0, Vector, "Where the ship stands. The level has none unless X is above 0",
          -maxCoordinate, maxCoordinate}});
    properties.push_back(inGroup(
        "Ship", inDegrees(withRange(
                    -maxCoordinate, maxCoordinate,
                    makeProperty(
                        "ship_rotation", Number, "Its turn around Z",
                        [](const LevelState& state, Handle settings) {
                            return degreesOfAngle(poseOfShip(state, settings).angles.z());
                        },
                        [](LevelState& state, Handle settings, const Value& value) {
                            setShipPose(state,
                                        {poseOfShip(state, settings).position,
                                         {0, 0, static_cast<float>(value.as<float>() * radiansPerDegree)}});
                        })))));
    addSettingsFields(
        properties, "Ship", fromShip,
        {{"ship_path", 0x10, Integer, "The number of the path that it lands along", -1, INT32_MAX},
         {"ship_cuboid_start", 0x14, Integer, "The number of the first of its two cuboids", -1, INT32_MAX},
         {"ship_cuboid_end", 0x18, Integer, "The number of the second", -1, INT32_MAX}});
    addSettingsFields(properties, "Spherical world (sequels)", inSequels,
                      {{"spherical_world", 0x2C, Integer, "1 if gravity pulls towards a centre", 0, 1},
                       {"sphere_centre", 0x30, Vector, "That centre", -maxCoordinate, maxCoordinate}});
    return properties;
}

} // namespace

ObjectKind kinds::settings() {
    ObjectKind kind = listKind({.name = "settings", .title = "Settings", .properties = settingsProperties()},
                               Section::Settings, {});
    kind.caption = [](AnyLevel, Handle) { return "fog, death height and ship"; };
    kind.transform = forEachObject([](LevelState& state, Handle settings, const Eigen::Affine3d& change) {
        if (frameOfObject(state, Section::Settings, 0)) {
            setShipPose(state, transformedPose(poseOfShip(state, settings), change, "the ship"));
        }
    });
    return withObjectNode(Section::Settings, std::move(kind));
}

} // namespace trestle::ratchet
