#pragma once

#include "formats/ratchet/codec/core_editor.h"
#include "formats/ratchet/collision/collision_face.h"
#include "formats/ratchet/level/open_core.h"

namespace trestle::ratchet {

/// A class that is not as the level was opened.
struct ImportedClass {
    /// Its entry has no offset, and names `addedTexture` for each texture that the opened level lacks.
    ClassAsset asset;
    Bytes blob;
    /// Its vertices and strips are those of the opened class.
    bool keepsShape = false;
    /// In its own space: the collision that it had in the level that it was copied from.
    std::optional<std::vector<CollisionFace>> faces = {};
};

/// Ends a class's list of textures in the index, and so is not a texture's number.
constexpr std::uint8_t addedTexture = 0xFF;

struct TexturePlan;

/// The tie classes of one snapshot.
class ClassTable {
public:
    /// Null stands for a class that was deleted.
    using ImportedMap = std::map<std::int32_t, std::shared_ptr<const ImportedClass>>;
    using Textures = std::vector<std::shared_ptr<const TextureAsset>>;

    explicit ClassTable(std::shared_ptr<const OpenedCore> opened)
        : opened_(std::move(opened)), order_(opened_, &opened_->classOrder) {}

    const OpenedCore& opened() const { return *opened_; }
    /// The class numbers, in the order of the index.
    const std::vector<std::int32_t>& order() const { return *order_; }
    /// Null if the level has no such class.
    const ClassAsset* find(std::int32_t number) const;
    /// Null also if it is damaged.
    const TieClass* decoded(std::int32_t number) const;
    /// Null also if it was damaged.
    const ClassAsset* asOpened(std::int32_t number) const;
    /// For a decoded class from find() or asOpened(). Edited distances are not in it.
    ByteView blobOf(const ClassAsset& asset) const;

    const ImportedMap& imported() const { return *imported_; }
    /// Whether it is new or deleted, or has other geometry than when the level was opened.
    bool isReshaped(std::int32_t number) const;
    /// Adds, replaces or, with null, deletes a class, and forgets its edited distances.
    void put(std::int32_t number, std::shared_ptr<const ImportedClass> imported);
    /// Goes back to the opened class, if there was one.
    void restore(std::int32_t number);

    /// In the table that a save writes.
    std::size_t textureCount() const;
    const TexturePlan& plan() const;
    /// The first 255, which are all that a class can name; null where one cannot be read.
    const Textures& openedTextures() const;
    /// Those that the imported classes bring, each once.
    Textures addedTextures() const;
    /// For each material, its place in the table that a save writes.
    std::vector<std::uint8_t> textureNumbersOf(const ClassAsset& asset) const;

    /// These two are for a class that is decoded.
    ClassDistances distancesOf(std::int32_t number) const;
    void setDistances(std::int32_t number, const ClassDistances& distances);

    /// Ascending.
    std::vector<std::int32_t> differences(const ClassTable& other) const;
    bool isEdited() const { return !editedDistances_->empty() || !imported_->empty(); }
    /// For an editor whose classes still lie where they were opened.
    void writeInto(CoreEditor& editor) const;

private:
    using DistanceMap = std::map<std::int32_t, ClassDistances>;

    void setImported(std::int32_t changed, ImportedMap imported);

    std::shared_ptr<const OpenedCore> opened_;
    std::shared_ptr<const std::vector<std::int32_t>> order_;
    std::shared_ptr<const ImportedMap> imported_ = std::make_shared<const ImportedMap>();
    Lazy<Textures> openedTextures_;
    Lazy<std::shared_ptr<const TexturePlan>> plan_;
    std::shared_ptr<const DistanceMap> editedDistances_ = std::make_shared<const DistanceMap>();
};

} // namespace trestle::ratchet
