#pragma once

#include "core/scene/box_tree.h"
#include "formats/ratchet/import/welded_model.h"

namespace trestle::ratchet {

/// Projects points onto a LOD that has a face. It is quickest for points that lie close to it.
class NearestFace {
public:
    struct Foot {
        std::size_t face = 0;
        Vector3 point = Vector3::Zero();
    };

    NearestFace(const WeldedPoints& points, const WeldedLod& lod);

    Foot find(const Vector3& point) const;

private:
    std::vector<Triangle> triangles_;
    std::vector<Box> boxes_;
    BoxTree tree_;
};

/// The weights of the corners that give the point's foot in the plane of a triangle with an area.
Vector3 cornerWeights(const Triangle& triangle, const Vector3& point);

} // namespace trestle::ratchet
