#pragma once

#include "formats/ratchet/import/packets.h"
#include "formats/ratchet/import/welded_model.h"

namespace trestle::ratchet {

/// Faces whose texture coordinates lay outside what can be stored.
struct UvChanges {
    /// By whole repeats, which does not show.
    std::size_t shifted = 0;
    std::size_t clamped = 0;
};

/// A LOD of a model whose light slots are assigned. A point that the next LOD lacks morphs onto its surface.
StoredLod storeLod(const WeldedModel& model, std::size_t lod, std::span<const TieMaterial> materials,
                   UvChanges& changes);

} // namespace trestle::ratchet
