#pragma once

#include "formats/ratchet/collision/collision_mesh.h"

namespace trestle::ratchet {

struct TiePose {
    std::int32_t classNumber = 0;
    /// Invertible.
    Affine transform = Affine::Identity();
};

inline CollisionFace inClassSpace(const CollisionFace& world, const TiePose& pose) {
    return transformedFace(world, pose.transform.cast<double>().inverse());
}

/// The collision as it was before Trestle first edited the level, indexed by place. A face of the file keeps
/// its number in the mesh, and those that edits have taken out of the file follow.
class Baseline {
public:
    struct Entry {
        Box box;
        std::uint32_t number = 0;
    };

    /// The faces whose boxes start in one square of the map, in an order that depends only on the faces.
    struct Region {
        std::vector<Entry> entries;
        Box bounds;
    };

    /// The faces of `mesh` but for those that edits have `put` there, and the `originals` of edited faces.
    Baseline(const CollisionMesh& mesh, std::span<const CollisionFace> put,
             std::span<const CollisionFace> originals);

    std::size_t numberEnd() const { return included_.size(); }
    const CollisionFace& face(std::uint32_t number) const {
        return number < stored_.size() ? stored_[number] : restored_[number - stored_.size()];
    }
    std::optional<std::uint32_t> find(const CollisionFace& face) const;

    const std::vector<Region>& regions() const { return regions_; }
    std::vector<std::uint32_t> facesTouching(const Box& box) const;
    /// Whether some face looks the same way and has its corners within `tolerance` of this one's.
    bool hasFaceLike(const CollisionFace& wanted, float tolerance) const;

private:
    void sortIntoRegions();

    const FaceSet& stored_;
    FaceSet restored_;
    std::vector<bool> included_;
    std::vector<Region> regions_;
    /// For each square, its place in `regions_`, or -1.
    std::vector<std::int32_t> regionOfSquare_;
};

} // namespace trestle::ratchet
