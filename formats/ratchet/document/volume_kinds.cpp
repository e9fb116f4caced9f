#include "core/base/color_set.h"
#include "core/base/orientation.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/document/list_kind.h"
#include "formats/ratchet/document/placement_properties.h"
#include "formats/ratchet/document/pvar_properties.h"
#include "formats/ratchet/scenery/object_nodes.h"
#include "formats/ratchet/scenery/scenery_edits.h"

// Volumes, sounds, cameras and point lights.
namespace trestle::ratchet {
namespace {

template <Section Which>
constexpr MatrixAccess volumeMatrices{
    [](const LevelState& state, std::size_t row) {
        return matrixOfVolume(state.lists()[Which][row], volumeFieldOf(Which).value_or(0));
    },
    [](LevelState& state, std::size_t row, const StoredMatrix& matrix) {
        state.setRecord(
            Which, row,
            withVolumeMatrix(state.lists()[Which][row], volumeFieldOf(Which).value_or(0), matrix));
    }};

std::vector<Property> volumeProperties(MatrixAccess matrices) {
    return {inGroup("Transform", positionProperty(matrices)),
            inGroup("Transform", rotationProperty(matrices)), inGroup("Transform", scaleProperty(matrices)),
            matrixProperty(matrices)};
}

ObjectKind volumeKind(const char* name, const char* title, Section section, MatrixAccess matrices) {
    const auto make = [section](const LevelState& state, const Vector3& position) {
        const Affine transform(Eigen::Translation3f(position) * Affine(Eigen::Scaling(2.0F)));
        return withVolumeMatrix(Bytes(objectRecordSize(section, state.opened().game)), 0,
                                StoredMatrix::from(transform));
    };
    const ObjectKind kind =
        listKind({.name = name, .title = title, .properties = volumeProperties(matrices)}, section, {});
    return withNewRecords(
        make, withAppending(section, withObjectNode(section, withPlacementMatrix(matrices, kind))));
}

std::vector<Property> withPvarOfList(Section section, std::vector<Property> properties) {
    return withPvarProperties(std::move(properties), [section](const LevelState& state, Handle object) {
        return loadUnchecked<std::int32_t>(
            &state.lists()[section][object.key][pvarFieldOf(section).value_or(0)]);
    });
}

Property soundClassProperty(const char* name, std::size_t offset, const char* help) {
    return withRole(PropertyRole::None,
                    withRange(INT16_MIN, INT16_MAX,
                              makeProperty(
                                  name, PropertyType::Integer, help,
                                  [offset](const LevelState& state, Handle sound) {
                                      return loadUnchecked<std::int16_t>(
                                          &state.lists()[Section::Sounds][sound.key][offset]);
                                  },
                                  [offset](LevelState& state, Handle sound, const Value& value) {
                                      changeRecord(state, Section::Sounds, sound.key, [&](Bytes& record) {
                                          store<std::int16_t>(record, offset, value.as<std::int64_t>());
                                      });
                                  })));
}

MobyPose poseOfCamera(const LevelState& state, Handle camera) {
    const Bytes& record = state.lists()[Section::Cameras][camera.key];
    return {usableVectorIn(record, 4), usableVectorIn(record, 16)};
}

void setCameraPose(LevelState& state, Handle camera, const MobyPose& pose) {
    changeRecord(state, Section::Cameras, camera.key, [&](Bytes& record) {
        storeVectorIn(record, 4, pose.position);
        storeVectorIn(record, 16, pose.angles);
    });
}

PointLight pointLightAt(const LevelState& state, Handle light) {
    return readPointLight(state.lists()[Section::PointLights][light.key], state.opened().game);
}

void changePointLight(LevelState& state, Handle object, const std::function<void(PointLight&)>& change) {
    PointLight light = pointLightAt(state, object);
    change(light);
    state.setRecord(
        Section::PointLights, object.key,
        withPointLight(state.lists()[Section::PointLights][object.key], light, state.opened().game));
}

Property pointLightProperty(const char* name, PropertyType type, const char* help,
                            Value (*read)(const PointLight&), void (*write)(PointLight&, const Value&)) {
    return makeProperty(
        name, type, help,
        [read](const LevelState& state, Handle light) { return read(pointLightAt(state, light)); },
        [write](LevelState& state, Handle object, const Value& value) {
            changePointLight(state, object, [&](PointLight& light) { write(light, value); });
        });
}

Overlay reachOfPointLight(const LevelState& state, Handle object, const OverlayOptions& /*options*/) {
    const PointLight light = pointLightAt(state, object);
    Overlay overlay;
    for (int axis = 0; axis < 3; ++axis) {
        overlay.addCircle(light.position, light.radius * Vector3::Unit(axis),
                          light.radius * Vector3::Unit((axis + 1) % 3), hue::yellow);
    }
    overlay.explain({hue::yellow, "How far it reaches", LegendEntry::Swatch::Line});
    return overlay;
}

} // namespace

ObjectKind kinds::cuboids() {
    return volumeKind("cuboid", "Cuboids", Section::Cuboids, volumeMatrices<Section::Cuboids>);
}

ObjectKind kinds::spheres() {
    return volumeKind("sphere", "Spheres", Section::Spheres, volumeMatrices<Section::Spheres>);
}

ObjectKind kinds::cylinders() {
    return volumeKind("cylinder", "Cylinders", Section::Cylinders, volumeMatrices<Section::Cylinders>);
}

ObjectKind kinds::sounds() {
    constexpr Section section = Section::Sounds;
    std::vector<Property> properties = volumeProperties(volumeMatrices<section>);
    properties.insert(properties.begin(),
                      soundClassProperty("class", 0, "Its sound class, which gives its code"));
    properties.push_back(
        asRaw(soundClassProperty("second_class", 2, "A second class number, of unknown use")));
    const ObjectKind kind = listKind(
        {.name = "sound", .title = "Sounds", .properties = withPvarOfList(section, properties)}, section,
        {{"range", 0x0C, PropertyType::Number, "How far away it is heard", 0, maxCoordinate}});
    return withAppending(section,
                         withObjectNode(section, withPlacementMatrix(volumeMatrices<section>, kind)));
}

ObjectKind kinds::cameras() {
    constexpr Section section = Section::Cameras;
    ObjectKind kind = listKind(
        {.name = "camera",
         .title = "Cameras",
         .properties = withPvarOfList(section, poseProperties({poseOfCamera, setCameraPose}))},
        section,
        {{"type", 0, PropertyType::Integer, "Which of the level's camera routines it runs", 0, INT32_MAX}});
    kind.transform = forEachObject([](LevelState& state, Handle camera, const Eigen::Affine3d& change) {
        setCameraPose(state, camera, transformedPose(poseOfCamera(state, camera), change, "a camera"));
    });
    return withAppending(section, withObjectNode(section, std::move(kind)));
}

ObjectKind kinds::pointLights() {
    using enum PropertyType;
    constexpr Section section = Section::PointLights;
    ObjectKind kind = listKind(
        {.name = "point-light",
         .title = "Point lights",
         .properties = {withRole(PropertyRole::Position,
                                 pointLightProperty(
                                     "position", Vector, "Its place in the world; Z is up",
                                     [](const PointLight& light) { return Value(light.position); },
                                     [](PointLight& light, const Value& value) {
                                         light.position = value.as<Vector3>();
                                     })),
                        pointLightProperty(
                            "radius", Number, "How far it reaches",
                            [](const PointLight& light) { return Value(light.radius); },
                            [](PointLight& light, const Value& value) { light.radius = value.as<float>(); }),
                        pointLightProperty(
                            "color", Swatches, "The colour that it adds to mobys",
                            [](const PointLight& light) { return Value(Colors{light.color}); },
                            [](PointLight& light, const Value& value) {
                                light.color = value.as<Colors>().front();
                            })}},
        section, {});
    kind.transform = forEachObject([](LevelState& state, Handle object, const Eigen::Affine3d& change) {
        changePointLight(state, object, [&](PointLight& light) {
            const MobyPose pose =
                transformedPose({light.position, Vector3::Zero(), light.radius}, change, "a point light");
            light = {pose.position, pose.scale, light.color};
        });
    });
    kind.overlay = reachOfPointLight;
    const auto make = [](const LevelState& state, const Vector3& position) {
        const Game game = state.opened().game;
        return withPointLight(Bytes(objectRecordSize(Section::PointLights, game)), {position, 8, hue::white},
                              game);
    };
    return withNewRecords(make, withAppending(section, withObjectNode(section, std::move(kind))));
}

} // namespace trestle::ratchet
