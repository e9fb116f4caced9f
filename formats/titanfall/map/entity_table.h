#pragma once

#include "core/base/lazy.h"
#include "core/objects/detail/record_table.h"
#include "formats/titanfall/codec/entity_splice.h"
#include "formats/titanfall/codec/map_files.h"

namespace trestle::titanfall {

/// "bsp" is lump 0, and any other an .ent file.
struct EntityPartition {
    std::string name;
    /// Unset if the file is missing.
    std::optional<SharedBytes> text;
    /// False if a fault has stopped the reading, so that nothing after it would be found.
    bool isWhole = true;
};

/// The entities of one snapshot. A row is an entity's key; its number is its place in a saved map.
class EntityTable {
public:
    struct Row {
        Entity entity;
        /// From brace to brace.
        std::string text;
        std::size_t partition = 0;
        /// Where it was in the partition's text, if it was there.
        std::optional<TextSpan> span;

        bool operator==(const Row& other) const { return text == other.text && partition == other.partition; }
    };

    struct Link {
        std::uint32_t from = 0;
        /// Unset if no entity has that link_guid.
        std::optional<std::uint32_t> to;
        /// Which of the pairs of `from` it is.
        std::size_t pair = 0;
    };

    EntityTable() = default;
    explicit EntityTable(std::vector<EntityPartition> partitions);

    const std::vector<EntityPartition>& partitions() const { return *partitions_; }
    const Row& operator[](std::size_t key) const { return *rows_[key].shared; }
    bool exists(std::size_t key) const { return rows_.exists(key); }
    std::size_t count() const { return rows_.count(); }
    std::vector<std::uint32_t> existingRows() const { return order().keys; }
    std::uint32_t numberOf(std::size_t key) const;
    std::uint32_t rowAt(std::size_t number) const { return order().keys.at(number); }
    std::vector<std::size_t> differences(const EntityTable& other) const {
        return rows_.differences(other.rows_);
    }

    /// Overwrites an entity, brings one back, or adds one. Throws an Error unless `text` is one entity, and
    /// the partition can take it.
    std::uint32_t put(std::optional<std::uint32_t> key, std::string text, std::size_t partition);
    void remove(std::uint32_t key);

    /// By link_to_guid_N and by target, in the order of the entities. The address changes when they may have.
    const std::vector<Link>& links() const;
    /// Where each brush model's entity puts it. The address changes when they may have.
    const std::map<std::uint32_t, Affine>& modelPlacements() const;

    /// The partition's new text; unset if it is as it was opened.
    std::optional<SharedBytes> editedText(std::size_t partition) const;

private:
    /// So that copying a chunk of the table copies no text.
    struct SharedRow {
        std::shared_ptr<const Row> shared;

        bool operator==(const SharedRow& other) const {
            return shared == other.shared || (shared && other.shared && *shared == *other.shared);
        }
    };

    struct Order {
        std::vector<std::uint32_t> keys;
        /// By key.
        std::vector<std::uint32_t> numbers;
    };

    const Order& order() const;
    void forgetDerived();

    std::shared_ptr<const std::vector<EntityPartition>> partitions_ =
        std::make_shared<const std::vector<EntityPartition>>();
    RecordTable<SharedRow> rows_;
    Lazy<Order> order_;
    Lazy<std::vector<Link>> links_;
    Lazy<std::map<std::uint32_t, Affine>> placements_;
};

/// Lump 0, and then the .ent files.
std::vector<EntityPartition> partitionsOf(const MapFiles& files, const Lumps& lumps);

/// N, if its model is "*N".
std::optional<std::int64_t> brushModelOf(const Entity& entity);

} // namespace trestle::titanfall
