#pragma once

#include "formats/ratchet/level/texture_encode.h"

#include <map>
#include <mutex>

namespace trestle::ratchet {

enum class TextureTable : std::uint16_t { Tie, Terrain, Shrub, Moby };

inline constexpr std::array<TextureTable, 4> textureTables{TextureTable::Tie, TextureTable::Terrain,
                                                           TextureTable::Shrub, TextureTable::Moby};

/// As in an ID: "tie".
const char* nameOfTable(TextureTable table);
CoreTable coreTableOf(TextureTable table);

struct TextureId {
    /// From here on, `number` counts the textures that new classes have brought.
    static constexpr std::uint16_t firstAdded = 0x8000;

    TextureTable table = TextureTable::Tie;
    /// In the table as it was opened.
    std::uint16_t number = 0;

    bool isAdded() const { return number >= firstAdded; }
    auto operator<=>(const TextureId&) const = default;
};

/// The opened textures that have been replaced or deleted.
class TextureEdits {
public:
    /// Null stands for a deleted one.
    using Map = std::map<TextureId, SharedTexture>;

    TextureEdits() = default;
    explicit TextureEdits(Map edits);

    const Map& all() const { return shared_->edits; }
    /// Null unless it was replaced.
    SharedTexture replacementOf(TextureId texture) const;
    /// The model with the new pictures: the same pointer each time, and its own if it has none of them.
    std::shared_ptr<const Model> appliedTo(const std::shared_ptr<const Model>& model) const;
    bool isSameAs(const TextureEdits& other) const { return shared_ == other.shared_; }

private:
    struct Shared {
        Map edits;
        /// A replacement has the name of the picture that it replaces.
        std::map<std::string, SharedTexture> byName;
        std::mutex mutex;
        std::map<std::shared_ptr<const Model>, std::shared_ptr<const Model>> models;
    };

    std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
};

} // namespace trestle::ratchet
