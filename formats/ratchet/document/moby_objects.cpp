#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/document/level_document.h"
#include "formats/ratchet/document/packed_objects.h"
#include "formats/ratchet/document/row_objects.h"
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
    return {.name = name, .help = help, .get = [field](const Document& document, Handle object) {
                return mobyInteger(stateOf(document), object, field);
            }};
}

Property poseProperty(Property property, Value (*read)(const MobyPose&),
                      void (*write)(MobyPose&, const Value&)) {
    property.minimum = -maxCoordinate;
    property.maximum = maxCoordinate;
    property.get = [read](const Document& document, Handle object) {
        return read(poseOfMoby(stateOf(document), object));
    };
    property.set = [write](Document& document, Handle object, const Value& value) {
        MobyPose pose = poseOfMoby(stateOf(document), object);
        write(pose, value);
        setMobyPose(stateOf(document), object.key, pose);
    };
    return property;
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

class MobyObjects final : public RowObjects<MobyInstance> {
public:
    MobyObjects() : RowObjects(mobyKind) {}

    Kind describe() const override {
        return {
            .name = "moby",
            .title = "Mobys",
            .properties =
                {withRole(PropertyRole::Class,
                          mobyIntegerProperty("class", &MobyLayout::classNumber,
                                              "The moby class, whose code and mesh it has")),
                 poseProperty(
                     {.name = "position",
                      .type = PropertyType::Vector,
                      .help = "Its origin in the world; Z is up",
                      .role = PropertyRole::Position},
                     [](const MobyPose& pose) { return Value(pose.position); },
                     [](MobyPose& pose, const Value& value) { pose.position = value.as<Vector3>(); }),
                 poseProperty(
                     {.name = "rotation",
                      .type = PropertyType::Vector,
                      .help = "About X, then Y, then Z",
                      .unit = "°"},
                     [](const MobyPose& pose) {
                         return Value(Vector3(pose.angles.unaryExpr(&degreesOfAngle)));
                     },
                     setDegrees),
                 poseProperty(
                     {.name = "scale", .type = PropertyType::Number, .help = "One factor for all its axes"},
                     [](const MobyPose& pose) { return Value(pose.scale); },
                     [](MobyPose& pose, const Value& value) { pose.scale = value.as<float>(); }),
                 mobyIntegerProperty("uid", &MobyLayout::uid,
                                     "By which saved games and the occlusion mappings name it")},
            .transformable = true,
            .identity = "uid"};
    }

    std::string caption(const LevelState& state, Handle object) const override {
        return fmt::format("class {}, uid {}", mobyInteger(state, object, &MobyLayout::classNumber),
                           mobyInteger(state, object, &MobyLayout::uid));
    }

    std::optional<Affine> frame(const LevelState& state, Handle object) const override {
        return poseOfMoby(state, object).transform();
    }

    Bytes pack(const LevelState& state, Handle object) const override {
        return packMobyPose(poseOfMoby(state, object));
    }

    Handle insert(LevelState& state, ByteView packed, Handle replaces) const override {
        if (!replaces || !hasObject(state, replaces)) {
            fail("a moby cannot be added, since much of the level names mobys by their place");
        }
        setMobyPose(state, replaces.key, unpackMobyPose(packed));
        return replaces;
    }

    void transform(LevelState& state, Handle object, const Eigen::Affine3d& change) const override {
        transformMoby(state, object.key, change);
    }

private:
    const MobyTable& table(const LevelState& state) const override { return state.mobys(); }
};

} // namespace

const ObjectSet& mobyObjects() {
    static const MobyObjects set;
    return set;
}

} // namespace trestle::ratchet
