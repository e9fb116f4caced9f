#include "formats/ratchet/document/placement_properties.h"

#include "core/base/orientation.h"
#include "formats/ratchet/codec/limits.h"

namespace trestle::ratchet {
namespace {

/// One of the two views of the matrix's linear part.
Property linearProperty(MatrixAccess access, Property property, Vector3 (*read)(const Matrix3&),
                        Matrix3 (*with)(const Matrix3&, const Vector3&)) {
    property.type = PropertyType::Vector;
    property.minimum = -maxCoordinate;
    property.maximum = maxCoordinate;
    property.get = [=](const Document& document, Handle object) {
        return read(access.get(stateOf(document), object.key).usableTransform().linear());
    };
    property.set = [=](Document& document, Handle object, const Value& value) {
        StoredMatrix matrix = access.get(stateOf(document), object.key);
        const Matrix3 linear = with(matrix.usableTransform().linear(), value.as<Vector3>());
        requireUsableLinear(linear);
        matrix.setLinear(linear);
        access.set(stateOf(document), object.key, matrix);
    };
    return property;
}

} // namespace

Property positionProperty(MatrixAccess access) {
    return {.name = "position",
            .type = PropertyType::Vector,
            .help = "Its origin in the world; Z is up",
            .get =
                [access](const Document& document, Handle object) {
                    return Vector3(access.get(stateOf(document), object.key).usableTransform().translation());
                },
            .set =
                [access](Document& document, Handle object, const Value& value) {
                    StoredMatrix matrix = access.get(stateOf(document), object.key);
                    matrix.setPosition(value.as<Vector3>());
                    access.set(stateOf(document), object.key, matrix);
                },
            .minimum = -maxCoordinate,
            .maximum = maxCoordinate,
            .role = PropertyRole::Position};
}

Property rotationProperty(MatrixAccess access) {
    return linearProperty(access, {.name = "rotation", .help = "About X, then Y, then Z", .unit = "°"},
                          rotationOf, withRotation);
}

Property scaleProperty(MatrixAccess access) {
    return linearProperty(access, {.name = "scale", .help = "Along its own axes; a negative X mirrors it"},
                          scaleOf, withScale);
}

Property matrixProperty(MatrixAccess access) {
    return {.name = "matrix",
            .type = PropertyType::Numbers,
            .help = "As stored, column by column. The game ignores the last row",
            .get =
                [access](const Document& document, Handle object) {
                    const StoredMatrix matrix = access.get(stateOf(document), object.key);
                    List numbers;
                    for (const std::uint32_t bits : matrix.bits) {
                        const auto number = std::bit_cast<float>(bits);
                        numbers.push_back(std::isfinite(number) ? Value(number) : Value());
                    }
                    return numbers;
                },
            .set =
                [access](Document& document, Handle object, const Value& value) {
                    StoredMatrix matrix = access.get(stateOf(document), object.key);
                    for (std::size_t element = 0; element < matrix.bits.size(); ++element) {
                        if (const auto* number = value.as<List>()[element].getIf<float>()) {
                            matrix.set(element, *number);
                        }
                    }
                    requireUsable(matrix);
                    access.set(stateOf(document), object.key, matrix);
                },
            .detail = true,
            .role = PropertyRole::Matrix};
}

} // namespace trestle::ratchet
