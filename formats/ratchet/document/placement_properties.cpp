#include "formats/ratchet/document/placement_properties.h"

#include "core/base/orientation.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/document/object_kinds.h"

namespace trestle::ratchet {
namespace {

/// A view of the matrix, which `write` changes.
template <typename Read, typename Write>
Property matrixView(MatrixAccess access, const char* name, PropertyType type, const char* help, Read read,
                    Write write) {
    return makeProperty(
        name, type, help,
        [=](const LevelState& state, Handle object) { return read(access.get(state, object.key)); },
        [=](LevelState& state, Handle object, const Value& value) {
            StoredMatrix matrix = access.get(state, object.key);
            write(matrix, value);
            access.set(state, object.key, matrix);
        });
}

Property linearProperty(MatrixAccess access, const char* name, const char* help,
                        Vector3 (*read)(const Matrix3&), Matrix3 (*with)(const Matrix3&, const Vector3&)) {
    return withRange(
        -maxCoordinate, maxCoordinate,
        matrixView(
            access, name, PropertyType::Vector, help,
            [read](const StoredMatrix& matrix) { return read(matrix.usableTransform().linear()); },
            [with](StoredMatrix& matrix, const Value& value) {
                const Matrix3 linear = with(matrix.usableTransform().linear(), value.as<Vector3>());
                requireUsableLinear(linear);
                matrix.setLinear(linear);
            }));
}

List elementsOf(const StoredMatrix& matrix) {
    List numbers;
    for (const std::uint32_t bits : matrix.bits) {
        const auto number = std::bit_cast<float>(bits);
        numbers.push_back(std::isfinite(number) ? Value(number) : Value());
    }
    return numbers;
}

void setElements(StoredMatrix& matrix, const Value& value) {
    for (std::size_t element = 0; element < matrix.bits.size(); ++element) {
        if (const auto* number = value.as<List>()[element].getIf<float>()) {
            matrix.set(element, *number);
        }
    }
    requireUsable(matrix);
}

Property lightField(const Property& lights, const char* name, const char* help, int shift,
                    std::int64_t mask) {
    Property field{name, PropertyType::Integer, help};
    field.get = [=, get = lights.get](const Document& level, Handle object) -> Value {
        return get(level, object).as<std::int64_t>() >> shift & mask;
    };
    field.set = [=, get = lights.get, set = lights.set](Document& level, Handle object, const Value& value) {
        set(level, object,
            (get(level, object).as<std::int64_t>() & ~(mask << shift)) | value.as<std::int64_t>() << shift);
    };
    field.role = PropertyRole::Field;
    return asDetail(inGroup("Light", withRange(0, static_cast<double>(mask), field)));
}

} // namespace

std::vector<Property> withLightFields(std::vector<Property> properties) {
    const Property lights = *std::ranges::find(properties, "lights", &Property::name);
    properties.insert(
        properties.end(),
        {lightField(lights, "light_set", "The number of the light set that lights it", 0, 15),
         lightField(lights, "second_set", "The light set towards which its light is blended", 4, 15),
         lightField(lights, "light_blend", "How far its light is blended towards the second set, of 256", 8,
                    255)});
    return properties;
}

float degreesOfAngle(float radians) {
    const double exact = radians / radiansPerDegree;
    const double rounded = std::round(exact * 1000) / 1000;
    return static_cast<float>(static_cast<float>(rounded * radiansPerDegree) == radians ? rounded : exact);
}

std::vector<Property> poseProperties(PoseAccess access) {
    const auto property = [access](const char* name, const char* help, Vector3 (*read)(const MobyPose&),
                                   void (*write)(MobyPose&, const Vector3&)) {
        const auto get = [access, read](const LevelState& state, Handle object) {
            return read(access.get(state, object));
        };
        const auto set = [access, write](LevelState& state, Handle object, const Value& value) {
            MobyPose pose = access.get(state, object);
            write(pose, value.as<Vector3>());
            access.set(state, object, pose);
        };
        return inGroup("Transform", withRange(-maxCoordinate, maxCoordinate,
                                              makeProperty(name, PropertyType::Vector, help, get, set)));
    };
    const auto setDegrees = [](MobyPose& pose, const Vector3& degrees) {
        for (int axis = 0; axis < 3; ++axis) {
            if (degrees[axis] != degreesOfAngle(pose.angles[axis])) {
                pose.angles[axis] = static_cast<float>(degrees[axis] * radiansPerDegree);
            }
        }
    };
    return {withRole(PropertyRole::Position,
                     property(
                         "position", "Its origin in the world; Z is up",
                         [](const MobyPose& pose) { return pose.position; },
                         [](MobyPose& pose, const Vector3& position) { pose.position = position; })),
            inDegrees(property(
                "rotation", "Rotation around X, then Y, then Z",
                [](const MobyPose& pose) { return Vector3(pose.angles.unaryExpr(&degreesOfAngle)); },
                setDegrees))};
}

Property positionProperty(MatrixAccess access) {
    return withRange(
        -maxCoordinate, maxCoordinate,
        withRole(
            PropertyRole::Position,
            matrixView(
                access, "position", PropertyType::Vector, "Its origin in the world; Z is up",
                [](const StoredMatrix& matrix) { return Vector3(matrix.usableTransform().translation()); },
                [](StoredMatrix& matrix, const Value& value) { matrix.setPosition(value.as<Vector3>()); })));
}

Property rotationProperty(MatrixAccess access) {
    return inDegrees(
        linearProperty(access, "rotation", "Rotation around X, then Y, then Z", rotationOf, withRotation));
}

Property scaleProperty(MatrixAccess access) {
    return linearProperty(access, "scale", "Scale along its local axes; a negative X mirrors it", scaleOf,
                          withScale);
}

Property matrixProperty(MatrixAccess access) {
    return asRaw(asDetail(withRole(
        PropertyRole::Matrix, matrixView(access, "matrix", PropertyType::Numbers,
                                         "The stored matrix, column by column. The game ignores the last row",
                                         elementsOf, setElements))));
}

} // namespace trestle::ratchet
