#pragma once

#include "core/base/lazy.h"
#include "core/document/inspection.h"
#include "core/scene/model.h"
#include "formats/ratchet/codec/core_index.h"
#include "formats/ratchet/codec/texture.h"

#include <map>
#include <set>

namespace trestle::ratchet {

/// A texture that becomes an Image when it is first drawn.
class TextureAsset {
public:
    /// `owner` holds the texture's indices.
    TextureAsset(std::string name, const Texture& texture, std::shared_ptr<const Bytes> owner,
                 Game game = Game::Rac1);

    const Texture& texture() const { return texture_; }
    /// In plain rows, which Deadlocked does not store.
    Texture plain() const;
    std::shared_ptr<const Image> image() const;

private:
    std::string name_;
    Texture texture_;
    std::shared_ptr<const Bytes> owner_;
    Game game_;
    Lazy<std::shared_ptr<const Image>> image_;
    Lazy<Bytes> unswizzled_;
};

struct OpenedCore;

/// The moby textures whose pixels lie in GS RAM, as those of a sequel's "stashed" classes do.
std::set<std::size_t> stashedMobyTextures(const OpenedCore& core);

/// Reads each texture of one table once, and turns damage into problems.
class TextureReader {
public:
    /// `kind` is "tie", "terrain", "shrub" or "moby".
    TextureReader(const OpenedCore& core, CoreTable table, std::string kind, std::vector<Problem>& problems);

    /// 0 if the table is damaged.
    std::size_t count() const { return table_ ? table_->size() / textureEntrySize : 0; }
    /// Null if it, or the core data, cannot be read.
    std::shared_ptr<const TextureAsset> get(std::int64_t number, Handle firstUser = {});

private:
    std::shared_ptr<const TextureAsset> read(const ByteReader& table, std::int64_t number);

    const OpenedCore& core_;
    std::string kind_;
    std::vector<Problem>& problems_;
    std::optional<ByteReader> table_;
    std::map<std::int64_t, std::shared_ptr<const TextureAsset>> textures_;
    std::int64_t pixelsRead_ = 0;
    std::set<std::size_t> stashed_;
};

} // namespace trestle::ratchet
