#pragma once

#include "core/scene/box_tree.h"
#include "core/scene/model.h"

namespace trestle {

/// Finds faces of one LOD, which must outlive it, at any morph factor.
class FaceTree {
public:
    explicit FaceTree(const Lod& lod);

    Triangle triangle(std::uint32_t face, float morph) const;
    const BoxTree& boxes() const { return boxes_; }
    /// From a point to the unmorphed surface; infinite if that is empty.
    float distanceTo(const Vector3& point) const;

private:
    const Lod& lod_;
    BoxTree boxes_;
};

} // namespace trestle
