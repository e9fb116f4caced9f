#pragma once

#include "core/base/lazy.h"
#include "formats/ratchet/codec/core_index.h"
#include "formats/ratchet/codec/lighting.h"
#include "formats/ratchet/codec/texture.h"

namespace trestle::ratchet {

/// A texture that becomes an Image when it is first drawn.
class TextureAsset {
public:
    /// `owner` holds the texture's indices.
    TextureAsset(std::string name, const Texture& texture, std::shared_ptr<const Bytes> owner);

    const Texture& texture() const { return texture_; }
    std::shared_ptr<const Image> image() const;

private:
    std::string name_;
    Texture texture_;
    std::shared_ptr<const Bytes> owner_;
    Lazy<std::shared_ptr<const Image>> image_;
};

/// A tie class with all that it takes to draw it.
struct ClassAsset {
    ClassEntry entry;
    /// Not set if the class is damaged.
    std::optional<TieClass> decoded;
    SlotNormals normals = SlotNormals::Zero();
    /// For each material; null where there is none that can be read.
    std::vector<std::shared_ptr<const TextureAsset>> textures;

    Lazy<std::shared_ptr<const Model>> lazyModel;

    /// Built on first use. A damaged or empty class has the placeholder.
    std::shared_ptr<const Model> model() const;
};

/// Stands for a tie that cannot be drawn, so that it can still be seen and selected.
std::shared_ptr<const Model> placeholderModel();

} // namespace trestle::ratchet
