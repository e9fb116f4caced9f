#pragma once

#include "core/base/math.h"

#include <span>
#include <vector>

namespace trestle::ratchet {

// The fields of a face's type.
constexpr std::uint8_t surfaceMask = 0x1F;
constexpr std::uint8_t footstepMask = 0x60;
constexpr std::uint8_t excludedMask = 0x80;
constexpr std::uint8_t plainSurface = 31;

/// A triangle or a quad, clockwise from outside as the game stores it.
struct CollisionFace {
    /// A triangle's fourth is zero.
    std::array<Vector3, 4> corners{Vector3::Zero(), Vector3::Zero(), Vector3::Zero(), Vector3::Zero()};
    std::uint8_t cornerCount = 3;
    std::uint8_t type = plainSurface;

    static CollisionFace of(const Vector3& first, const Vector3& second, const Vector3& third,
                            std::uint8_t type) {
        return {{first, second, third, Vector3::Zero()}, 3, type};
    }

    std::span<const Vector3> points() const { return {corners.data(), cornerCount}; }
    int triangleCount() const { return cornerCount - 2; }
    CollisionFace half(int which) const {
        return of(corners[0], corners[which + 1], corners[which + 2], type);
    }
    /// Counter-clockwise, as in a Scene.
    Triangle triangle(int which) const { return {corners[0], corners[which + 2], corners[which + 1]}; }

    Box bounds() const;
    Vector3 centre() const;
    /// Outwards and of length 1, or zero if it has no area.
    Vector3 normal() const;

    bool operator==(const CollisionFace&) const = default;
};

/// The same triangles, side and type, whichever corner comes first.
bool isSameFace(const CollisionFace& first, const CollisionFace& second);

/// A transform that mirrors also reverses the corners, so that the outside stays outside.
CollisionFace transformedFace(const CollisionFace& face, const Eigen::Affine3d& transform);

/// To the steps that the file can hold.
Vector3 roundedCorner(const Vector3& point);
CollisionFace roundedFace(CollisionFace face);

/// Rounded faces, each once, numbered in the order of their coming.
class FaceSet {
public:
    /// The number of this face, or of the same one if that came before.
    std::uint32_t add(const CollisionFace& face);
    std::optional<std::uint32_t> find(const CollisionFace& face) const;

    const std::vector<CollisionFace>& all() const { return faces_; }
    std::size_t size() const { return faces_.size(); }
    const CollisionFace& operator[](std::size_t number) const { return faces_[number]; }

private:
    struct Slot {
        std::uint32_t hash = 0;
        /// The face's number plus 1.
        std::uint32_t entry = 0;
    };

    std::size_t slotFor(const CollisionFace& face, std::uint32_t hash) const;
    void grow();

    std::vector<CollisionFace> faces_;
    std::vector<Slot> slots_ = std::vector<Slot>(16);
};

} // namespace trestle::ratchet
