#include "formats/ratchet/codec/stored_matrix.h"

#include "core/base/error.h"
#include "core/base/orientation.h"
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

StoredMatrix StoredMatrix::mended() const {
    const Affine usable = usableTransform();
    StoredMatrix result = *this;
    result.setLinear(usable.linear());
    result.setPosition(usable.translation());
    return result;
}

StoredMatrix StoredMatrix::transformedBy(const Eigen::Affine3d& change) const {
    const Affine old = usableTransform();
    StoredMatrix result = *this;
    result.setPosition((change * old.translation().cast<double>()).cast<float>());
    requireUsablePosition(result.position());
    if (!isTranslation(change)) {
        result.setLinear((change.linear() * old.linear().cast<double>()).cast<float>());
        requireUsableLinear(result.linear());
    }
    return result;
}

StoredMatrix StoredMatrix::withBitsOf(const StoredMatrix& old) const {
    StoredMatrix result = *this;
    for (std::size_t element = 0; element < bits.size(); ++element) {
        if (old.at(element) == at(element)) {
            result.bits[element] = old.bits[element];
        }
    }
    return result;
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

void requireUsableLinear(const Matrix3& linear) {
    if (!isUsableLinear(linear)) {
        fail("a placement cannot be flat: each scale must be from {} to {:.0f} in size, and never zero",
             minInstanceScale, maxCoordinate);
    }
}

void requireUsablePosition(const Vector3& position) {
    if (!isUsablePosition(position)) {
        fail("a placement cannot be further than {:.0f} from the origin", maxCoordinate);
    }
}

void requireUsable(const StoredMatrix& matrix) {
    requireUsableLinear(matrix.linear());
    requireUsablePosition(matrix.position());
}

} // namespace trestle::ratchet
