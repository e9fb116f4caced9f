#pragma once

#include "formats/ratchet/codec/strips.h"
#include "formats/ratchet/level/open_core.h"
#include "formats/ratchet/level/texture_encode.h"

namespace trestle::ratchet {

/// A shrub class's entry ends in the blocks of its billboard's palette and four images.
constexpr std::size_t billboardBlocksField = 0x26;

/// A shrub class with all that another level of its game needs.
struct WholeShrubClass {
    /// As in the index, with `addedTexture` for each texture that the opened level lacks.
    Bytes entry;
    Bytes blob;
    /// For each that the entry lists.
    std::vector<SharedTexture> textures;
    /// For each of the billboard's blocks: the format and size of its entry in GS RAM, and then its bytes.
    /// Empty if it has none.
    std::array<Bytes, 5> billboard;
    StripMesh mesh;
    Lazy<std::shared_ptr<const Model>> lazyModel;
};

/// The shrub classes of one snapshot.
class ShrubClasses {
public:
    /// Null stands for an opened class that was deleted.
    using Edited = std::map<std::int32_t, std::shared_ptr<const WholeShrubClass>>;

    /// `opened` must outlast this.
    explicit ShrubClasses(const OpenedCore& opened) : opened_(&opened) {}

    const Edited& edited() const { return *edited_; }
    void setEdited(Edited edited) { edited_ = std::make_shared<const Edited>(std::move(edited)); }

    /// In the order of the index.
    std::vector<std::int32_t> order() const;
    bool has(std::int32_t number) const;
    /// Null unless it is new.
    const WholeShrubClass* added(std::int32_t number) const;
    /// Null if the level was opened without it.
    const ClassEntry* asOpened(std::int32_t number) const;
    /// Those that the new classes bring, each once.
    std::vector<SharedTexture> addedTextures() const;
    std::vector<std::int32_t> differences(const ShrubClasses& other) const;

private:
    const OpenedCore* opened_;
    std::shared_ptr<const Edited> edited_ = std::make_shared<const Edited>();
};

} // namespace trestle::ratchet
