#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/document/object_kinds.h"
#include "formats/ratchet/document/packed_objects.h"
#include "formats/ratchet/scenery/scenery_edits.h"

namespace trestle::ratchet {
namespace {

std::int32_t mobyInteger(const LevelState& state, Handle object, std::size_t MobyLayout::*field) {
    return state.mobys()[object.key].get<std::int32_t>(mobyLayout(state.opened().game).*field);
}

MobyPose poseOfMoby(const LevelState& state, Handle object) {
    return mobyPoseOf(state.mobys()[object.key], state.opened().game);
}

Property mobyIntegerProperty(const char* name, std::size_t MobyLayout::*field, const char* help) {
    return makeProperty(name, PropertyType::Integer, help, [field](const LevelState& state, Handle moby) {
        return mobyInteger(state, moby, field);
    });
}

Property poseProperty(const char* name, PropertyType type, const char* help, Value (*read)(const MobyPose&),
                      void (*write)(MobyPose&, const Value&)) {
    return inGroup("Transform", withRange(-maxCoordinate, maxCoordinate,
                                          makeProperty(
                                              name, type, help,
                                              [read](const LevelState& state, Handle moby) {
                                                  return read(poseOfMoby(state, moby));
                                              },
                                              [write](LevelState& state, Handle moby, const Value& value) {
                                                  MobyPose pose = poseOfMoby(state, moby);
                                                  write(pose, value);
                                                  setMobyPose(state, moby.key, pose);
                                              })));
}

/// The shortest number of degrees that is stored as the same radians, so that 90 reads back as 90.
float degreesOfAngle(float radians) {
    const double exact = radians / radiansPerDegree;
    const double rounded = std::round(exact * 1000) / 1000;
    return static_cast<float>(static_cast<float>(rounded * radiansPerDegree) == radians ? rounded : exact);
}

void setDegrees(MobyPose& pose, const Value& value) {
    for (int axis = 0; axis < 3; ++axis) {
        if (const float degrees = value.as<Vector3>()[axis]; degrees != degreesOfAngle(pose.angles[axis])) {
            pose.angles[axis] = static_cast<float>(degrees * radiansPerDegree);
        }
    }
}

std::vector<Property> mobyProperties() {
    using enum PropertyType;
    return {
        withRole(PropertyRole::Class, mobyIntegerProperty("class", &MobyLayout::classNumber,
                                                          "Its moby class, which gives its code and mesh")),
        withRole(PropertyRole::Position,
                 poseProperty(
                     "position", Vector, "Its origin in the world; Z is up",
                     [](const MobyPose& pose) { return Value(pose.position); },
                     [](MobyPose& pose, const Value& value) { pose.position = value.as<Vector3>(); })),
        inDegrees(poseProperty(
            "rotation", Vector, "Rotation around X, then Y, then Z",
            [](const MobyPose& pose) { return Value(Vector3(pose.angles.unaryExpr(&degreesOfAngle))); },
            setDegrees)),
        poseProperty(
            "scale", Number, "Uniform scale factor", [](const MobyPose& pose) { return Value(pose.scale); },
            [](MobyPose& pose, const Value& value) { pose.scale = value.as<float>(); }),
        mobyIntegerProperty("uid", &MobyLayout::uid, "Its ID in saved games and in the occlusion mappings")};
}

std::string mobyCaption(const LevelState& state, Handle moby) {
    return fmt::format("class {}, uid {}", mobyInteger(state, moby, &MobyLayout::classNumber),
                       mobyInteger(state, moby, &MobyLayout::uid));
}

Handle replaceMobyPose(LevelState& state, ByteView packed, Handle replaces) {
    if (!replaces || !state.mobys().exists(replaces.key)) {
        fail("a moby cannot be added, since much of the level refers to mobys by their index");
    }
    setMobyPose(state, replaces.key, unpackMobyPose(packed));
    return replaces;
}

} // namespace

ObjectKind kinds::mobys() {
    return {
        .description = {.name = "moby",
                        .title = "Mobys",
                        .properties = mobyProperties(),
                        .identity = "uid",
                        .lastingKey = "uid"},
        .keys = rowKeys([](const LevelState& state) -> auto& { return state.mobys(); }),
        .caption = mobyCaption,
        .frame = [](const LevelState& state, Handle moby) { return poseOfMoby(state, moby).transform(); },
        .pack = [](const LevelState& state, Handle moby) { return packMobyPose(poseOfMoby(state, moby)); },
        .insert = replaceMobyPose,
        .transform = forEachObject([](LevelState& state, Handle moby, const Eigen::Affine3d& change) {
            transformMoby(state, moby.key, change);
        })};
}

} // namespace trestle::ratchet
