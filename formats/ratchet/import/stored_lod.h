#pragma once

#include "formats/ratchet/import/nearest_face.h"
#include "formats/ratchet/import/packets.h"
#include "formats/ratchet/import/welded_model.h"

namespace trestle::ratchet {

/// Faces whose texture coordinates lay outside what can be stored.
struct UvChanges {
    /// By whole repeats, which does not show.
    std::size_t shifted = 0;
    std::size_t clamped = 0;
};

/// By point: where on the next LOD's surface it morphs to.
using MorphFeet = std::vector<NearestFace::Foot>;

/// For the points of `lod`. One that `next` has too stays where it is.
MorphFeet projectOnto(const WeldedPoints& points, const WeldedLod& lod, const WeldedLod& next);

/// A LOD of a model whose light slots are assigned. The last has no `feet`.
StoredLod storeLod(const WeldedModel& model, std::size_t lod, const MorphFeet& feet,
                   std::span<const TieMaterial> materials, UvChanges& changes);

} // namespace trestle::ratchet
