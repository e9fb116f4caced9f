#pragma once

#include "core/base/lazy.h"
#include "core/scene/box_tree.h"
#include "formats/ratchet/codec/tie_class.h"

namespace trestle::ratchet {

/// What is seen of a tie class, for measuring how near collision lies to it.
class ClassSurface {
public:
    /// The class must outlive it.
    explicit ClassSurface(const TieClass& tieClass) : class_(&tieClass) {}

    /// The point of the coarsest or the finest LOD that is nearest to one in class space, if any is within
    /// `reach`. The search ends at the first that is within `enough`.
    std::optional<Vector3> nearest(const Vector3& point, float reach, float enough) const;
    /// Encloses both LODs; empty if they have no triangles.
    const Box& bounds() const;

private:
    struct Detail {
        std::vector<Triangle> triangles;
        std::vector<Box> boxes;
        BoxTree tree;
    };

    const Detail& detail(bool finest) const;
    const std::vector<TiePacket>& packets(bool finest) const;

    const TieClass* class_;
    std::array<Lazy<Detail>, 2> details_;
    Lazy<Box> bounds_;
};

} // namespace trestle::ratchet
