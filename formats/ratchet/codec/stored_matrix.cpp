#include "formats/ratchet/codec/stored_matrix.h"

#include "formats/ratchet/codec/limits.h"

namespace trestle::ratchet {

StoredMatrix StoredMatrix::from(const Affine& transform) {
    StoredMatrix matrix;
    matrix.setLinear(transform.linear());
    matrix.setPosition(transform.translation());
    matrix.set(15, 0.01F);
    return matrix;
}

void StoredMatrix::set(std::size_t element, float number) {
    if (at(element) != number) {
        bits[element] = std::bit_cast<std::uint32_t>(number);
    }
}

Matrix3 StoredMatrix::linear() const {
    Matrix3 result;
    for (int element = 0; element < 9; ++element) {
        result(element) = at(element + element / 3);
    }
    return result;
}

void StoredMatrix::setLinear(const Matrix3& linear) {
    for (int element = 0; element < 9; ++element) {
        set(element + element / 3, linear(element));
    }
}

void StoredMatrix::setPosition(const Vector3& position) {
    for (int axis = 0; axis < 3; ++axis) {
        set(12 + axis, position[axis]);
    }
}

bool StoredMatrix::isUsable() const {
    return isUsableLinear(linear()) && isUsablePosition(position());
}

Affine StoredMatrix::usableTransform() const {
    Affine transform = Affine::Identity();
    if (const Matrix3 stored = linear(); isUsableLinear(stored)) {
        transform.linear() = stored;
    }
    for (int axis = 0; axis < 3; ++axis) {
        transform.translation()[axis] = std::abs(at(12 + axis)) <= maxCoordinate ? at(12 + axis) : 0;
    }
    return transform;
}

bool isUsableLinear(const Matrix3& linear) {
    constexpr float flatness = 1e-6F;
    if (!(linear.array().abs() <= maxCoordinate).all()) {
        return false;
    }
    const Vector3 lengths = linear.colwise().norm();
    return lengths.minCoeff() >= minInstanceScale &&
           std::abs(linear.determinant()) >= flatness * lengths.prod();
}

bool isUsablePosition(const Vector3& position) {
    return (position.array().abs() <= maxCoordinate).all();
}

} // namespace trestle::ratchet
