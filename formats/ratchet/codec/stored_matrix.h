#pragma once

#include "core/base/math.h"

#include <bit>

namespace trestle::ratchet {

/// A placement's matrix, held as bits so that copying and comparing are exact for any content. Its last row
/// plays no part in the transform.
struct StoredMatrix {
    /// Column-major.
    std::array<std::uint32_t, 16> bits{};

    /// As retail's mostly do, it has 0.01 as its last element.
    static StoredMatrix from(const Affine& transform);

    float at(std::size_t element) const { return std::bit_cast<float>(bits[element]); }
    /// Keeps the bits of an element that is equal already, such as the sign of a zero.
    void set(std::size_t element, float number);

    Matrix3 linear() const;
    Vector3 position() const { return {at(12), at(13), at(14)}; }
    void setLinear(const Matrix3& linear);
    void setPosition(const Vector3& position);

    bool isUsable() const;
    /// The transform, with no turn or no offset in place of a part that is not usable.
    Affine usableTransform() const;
    /// The matrix that has that transform.
    StoredMatrix mended() const;
    /// Leaves alone the elements that `change` does not reach. Throws an Error if the result is not usable.
    StoredMatrix transformedBy(const Eigen::Affine3d& change) const;
    /// An element that has its value in `old` gets its bits too, whatever the sign of its zero.
    StoredMatrix withBitsOf(const StoredMatrix& old) const;

    bool operator==(const StoredMatrix&) const = default;
};

/// Finite, of a sane size, and not flat.
bool isUsableLinear(const Matrix3& linear);
bool isUsablePosition(const Vector3& position);
/// These throw an Error that gives the limits.
void requireUsableLinear(const Matrix3& linear);
void requireUsablePosition(const Vector3& position);
void requireUsable(const StoredMatrix& matrix);

} // namespace trestle::ratchet
