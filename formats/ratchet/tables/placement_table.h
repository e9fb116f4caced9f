#pragma once

#include "core/objects/detail/record_table.h"
#include "formats/ratchet/tables/placement_order.h"

namespace trestle::ratchet {

/// The ties, shrubs or mobys of one snapshot. Each keeps its row for good, also while it is deleted.
template <typename Instance>
class PlacementTable {
public:
    explicit PlacementTable(const std::shared_ptr<const std::vector<Instance>>& opened)
        : rows_(rowsOf(*opened)) {}

    std::size_t rowCount() const { return rows_.rowCount(); }
    std::size_t openedCount() const { return rows_.openedCount(); }
    /// How many exist.
    std::size_t count() const { return rows_.count(); }
    bool exists(std::size_t row) const { return rows_.exists(row); }
    const Instance& operator[](std::size_t row) const { return rows_[row].instance; }
    /// Null for one that was added since.
    const Instance* asOpened(std::size_t row) const {
        const Row* opened = rows_.asOpened(row);
        return opened != nullptr ? &opened->instance : nullptr;
    }

    // As in RecordTable, but numbered by class.
    std::vector<std::uint32_t> existingRows() const { return order()->rows; }
    std::uint32_t numberOf(std::size_t row) const { return order()->places[row]; }
    std::uint32_t rowAt(std::size_t number) const { return order()->rows[number]; }

    std::shared_ptr<const PlacementOrder> order() const {
        return orders_->get(arrangement_, [this] { return makeOrder(); });
    }
    bool isRegrouped() const { return regrouped_; }
    /// Whether every place still holds the row that it was opened with.
    bool keepsPlaces() const {
        const auto present = order();
        return count() == openedCount() && std::ranges::is_sorted(present->rows) &&
               (count() == 0 || present->rows.back() < count());
    }

    /// The rows that differ, or exist in only one of the tables.
    std::vector<std::size_t> differences(const PlacementTable& other) const {
        std::vector<std::size_t> rows = rows_.differences(other.rows_);
        std::erase_if(rows, [&](std::size_t row) {
            return exists(row) && other.exists(row) && (*this)[row] == other[row];
        });
        return rows;
    }

    /// Changes a row, and brings it back if it was deleted.
    void put(std::size_t row, const Instance& instance) {
        Row& stored = rows_.change(row);
        if (runOf(stored.instance) != runOf(instance)) {
            const bool returns = asOpened(row) != nullptr && runOf(*asOpened(row)) == runOf(instance);
            stored.arrival = returns ? 0 : ++arrivals_;
            arrangement_ = OrderCache::newArrangement();
        }
        if (!exists(row)) {
            rows_.setExists(row, true);
            arrangement_ = OrderCache::newArrangement();
        }
        stored.instance = instance;
    }

    /// Returns its row.
    std::size_t add(Instance instance) {
        arrangement_ = OrderCache::newArrangement();
        return rows_.add({std::move(instance), ++arrivals_});
    }

    void remove(std::size_t row) {
        rows_.setExists(row, false);
        arrangement_ = OrderCache::newArrangement();
    }

    void regroup() {
        regrouped_ = true;
        arrangement_ = OrderCache::newArrangement();
    }

protected:
    /// For a change that leaves the class alone.
    Instance& change(std::size_t row) { return rows_.change(row).instance; }

private:
    struct Row {
        Instance instance;
        std::uint32_t arrival = 0;

        bool operator==(const Row&) const = default;
    };

    static SharedTable<Row> rowsOf(const std::vector<Instance>& instances) {
        SharedTable<Row> rows;
        for (const Instance& instance : instances) {
            rows.append({instance});
        }
        return rows;
    }

    PlacementOrder makeOrder() const {
        std::vector<RowRank> ranks(rowCount());
        std::vector<std::int32_t> openedClasses(openedCount());
        for (std::size_t row = 0; row < ranks.size(); ++row) {
            const Row& stored = rows_[row];
            ranks[row] = {runOf(stored.instance), stored.arrival, exists(row)};
            if (row < openedClasses.size()) {
                openedClasses[row] = runOf(*asOpened(row));
            }
        }
        return orderPlacements(ranks, openedClasses, regrouped_);
    }

    RecordTable<Row> rows_;
    std::uint32_t arrivals_ = 0;
    bool regrouped_ = false;
    /// Tables with the same number have the same order.
    std::uint64_t arrangement_ = 0;
    std::shared_ptr<OrderCache> orders_ = std::make_shared<OrderCache>();
};

} // namespace trestle::ratchet
