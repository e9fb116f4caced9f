#pragma once

#include "core/objects/detail/record_table.h"
#include "formats/titanfall/map/handles.h"
#include "formats/titanfall/map/opened_map.h"

namespace trestle::titanfall {

/// Fixes that are about the map as a whole.
struct Mends {
    bool bevelWidth = false;
    bool lumpSizes = false;
    bool grid = false;
    bool physicsHulls = false;

    bool operator==(const Mends&) const = default;
};

/// The opened map and the edits made to it. A copy shares all but what is then changed.
class MapState {
public:
    explicit MapState(std::shared_ptr<const OpenedMap> opened)
        : entities(opened->entityTable), opened_(std::move(opened)), headers_(opened_->headers),
          textures_(opened_, &opened_->textures) {}

    const OpenedMap& opened() const { return *opened_; }
    const std::shared_ptr<const OpenedMap>& sharedOpened() const { return opened_; }

    /// The opened map's, and then those that edits have brought.
    const std::vector<Texture>& textures() const { return *textures_; }
    /// Returns its number. Throws an Error if the name is not one that a map can hold.
    std::uint16_t addTexture(std::string_view name);

    /// By key, deleted ones included.
    const SharedTable<Header>& headers() const { return headers_.rows(); }
    const RecordTable<Header>& headerTable() const { return headers_; }
    const Header& header(std::size_t key) const { return headers_[key]; }
    /// Not for changing whether it exists.
    Header& change(std::size_t key) { return headers_.change(key); }
    /// Overwrites a header, brings one back, or adds one.
    void put(std::uint32_t key, Header header);
    void remove(std::span<const std::uint32_t> keys);

    std::size_t headerCount() const { return headers_.count(); }
    /// Of the headers that exist, in the order of their numbers.
    std::vector<std::uint32_t> keys() const { return headers_.existingRows(); }
    /// A header's number is its place in a saved map.
    std::uint32_t numberOf(std::uint32_t key) const { return headers_.numberOf(key); }
    std::uint32_t keyOf(std::uint32_t number) const { return headers_.rowAt(number); }

    /// Where the model's entity now puts it.
    const Affine& placementOfModel(std::optional<std::uint32_t> model) const;
    const Affine& placementOf(std::size_t key) const { return placementOfModel(headers_[key].filing.model); }
    /// In its model's space.
    Box boundsOf(std::size_t key) const;
    /// The keys of the headers that differ from the opened map's.
    std::vector<std::size_t> editedKeys() const { return headers().differences(opened_->headers); }

    /// By key, as the headers are.
    const RecordTable<MapBrush>& brushes() const { return brushes_; }
    RecordTable<MapBrush>& changeBrushes() { return brushes_; }
    std::vector<std::size_t> editedBrushKeys() const {
        return brushes_.differences(RecordTable(opened_->brushRows));
    }
    const Affine& placementOfBrush(std::size_t key) const {
        return placementOfModel(brushes_[key].filing.model);
    }
    /// As OpenedMap::isSolidBrush(), and false for a deleted one.
    bool isSolidBrush(std::size_t key) const;

    Mends mends;
    EntityTable entities;

private:
    std::shared_ptr<const OpenedMap> opened_;
    RecordTable<Header> headers_;
    std::shared_ptr<const std::vector<Texture>> textures_;
    RecordTable<MapBrush> brushes_{opened_->brushRows};
};

} // namespace trestle::titanfall
