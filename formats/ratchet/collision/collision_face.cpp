#include "formats/ratchet/collision/collision_face.h"

#include <bit>

namespace trestle::ratchet {
namespace {

/// Does not depend on which corner comes first.
std::uint32_t hashOfFace(const CollisionFace& face) {
    std::uint64_t sum = face.type;
    for (const Vector3& corner : face.points()) {
        std::uint64_t mixed = 0;
        for (int axis = 0; axis < 3; ++axis) {
            // Adding zero takes the sign off a zero.
            mixed = (mixed + std::bit_cast<std::uint32_t>(corner[axis] + 0.0F)) * 0x9E3779B97F4A7C15;
            mixed ^= mixed >> 29;
        }
        sum += mixed;
    }
    return static_cast<std::uint32_t>(sum * 0x9E3779B97F4A7C15 >> 32);
}

} // namespace

Box CollisionFace::bounds() const {
    Box box;
    for (const Vector3& corner : points()) {
        box.extend(corner);
    }
    return box;
}

Vector3 CollisionFace::centre() const {
    return (corners[0] + corners[1] + corners[2] + corners[3]) / static_cast<float>(cornerCount);
}

Vector3 CollisionFace::normal() const {
    return (corners[cornerCount == 4 ? 3 : 0] - corners[1]).cross(corners[2] - corners[0]).normalized();
}

bool isSameFace(const CollisionFace& first, const CollisionFace& second) {
    if (first.cornerCount != second.cornerCount || first.type != second.type) {
        return false;
    }
    // A quad that starts one corner on has the other diagonal.
    for (int turn = 0; turn < first.cornerCount; turn += first.triangleCount()) {
        int corner = 0;
        while (corner < first.cornerCount &&
               first.corners[corner] == second.corners[(corner + turn) % first.cornerCount]) {
            ++corner;
        }
        if (corner == first.cornerCount) {
            return true;
        }
    }
    return false;
}

CollisionFace transformedFace(const CollisionFace& face, const Eigen::Affine3d& transform) {
    CollisionFace result = face;
    for (int corner = 0; corner < face.cornerCount; ++corner) {
        result.corners[corner] = (transform * face.corners[corner].cast<double>()).cast<float>();
    }
    if (transform.linear().determinant() < 0) {
        std::swap(result.corners[1], result.corners[face.cornerCount - 1]);
    }
    return result;
}

Vector3 roundedCorner(const Vector3& point) {
    const Eigen::Array3f steps(16, 16, 64);
    return (point.array() * steps + 0.5F).floor() / steps;
}

CollisionFace roundedFace(CollisionFace face) {
    for (Vector3& corner : face.corners) {
        corner = roundedCorner(corner);
    }
    return face;
}

std::uint32_t FaceSet::add(const CollisionFace& face) {
    if (2 * faces_.size() >= slots_.size()) {
        grow();
    }
    const std::uint32_t hash = hashOfFace(face);
    Slot& slot = slots_[slotFor(face, hash)];
    if (slot.entry == 0) {
        faces_.push_back(face);
        slot = {hash, static_cast<std::uint32_t>(faces_.size())};
    }
    return slot.entry - 1;
}

std::optional<std::uint32_t> FaceSet::find(const CollisionFace& face) const {
    const Slot& slot = slots_[slotFor(face, hashOfFace(face))];
    return slot.entry != 0 ? std::optional(slot.entry - 1) : std::nullopt;
}

std::size_t FaceSet::slotFor(const CollisionFace& face, std::uint32_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t place = hash & mask;
    while (slots_[place].entry != 0 &&
           !(slots_[place].hash == hash && isSameFace(faces_[slots_[place].entry - 1], face))) {
        place = (place + 1) & mask;
    }
    return place;
}

void FaceSet::grow() {
    std::vector<Slot> larger((slots_.size() < 1 << 18 ? 4 : 2) * slots_.size());
    for (const Slot& slot : slots_) {
        if (slot.entry != 0) {
            std::size_t place = slot.hash & (larger.size() - 1);
            while (larger[place].entry != 0) {
                place = (place + 1) & (larger.size() - 1);
            }
            larger[place] = slot;
        }
    }
    slots_ = std::move(larger);
}

} // namespace trestle::ratchet
