#pragma once

#include "formats/ratchet/codec/lighting.h"
#include "formats/ratchet/level/texture_asset.h"

namespace trestle::ratchet {

/// A tie class with all that it takes to draw it.
struct ClassAsset {
    ClassEntry entry;
    /// Not set if the class is damaged.
    std::optional<TieClass> decoded;
    SlotNormals normals = SlotNormals::Zero();
    /// For each material; null where there is none that can be read.
    std::vector<std::shared_ptr<const TextureAsset>> textures;

    Lazy<std::shared_ptr<const Model>> lazyModel;
    Lazy<std::vector<Problem>> lazyProblems;

    /// Built on first use. A damaged or empty class has the placeholder.
    std::shared_ptr<const Model> model() const;
};

/// Stands for a tie that cannot be drawn, so that it can still be seen and selected.
std::shared_ptr<const Model> placeholderModel();

} // namespace trestle::ratchet
