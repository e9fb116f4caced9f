#pragma once

#include "core/base/shared_table.h"
#include "formats/ratchet/level/placement_order.h"

namespace trestle::ratchet {

/// The ties, shrubs or mobys of one snapshot. Each keeps its row for good, also while it is deleted.
template <typename Instance>
class PlacementTable {
public:
    explicit PlacementTable(std::shared_ptr<const std::vector<Instance>> opened)
        : opened_(std::move(opened)), count_(opened_->size()) {
        for (const Instance& instance : *opened_) {
            rows_.append({.instance = instance, .exists = true});
        }
    }

    std::size_t rowCount() const { return rows_.size(); }
    std::size_t openedCount() const { return opened_->size(); }
    /// How many exist.
    std::size_t count() const { return count_; }
    bool exists(std::size_t row) const { return row < rows_.size() && rows_[row].exists; }
    const Instance& operator[](std::size_t row) const { return rows_[row].instance; }
    /// Null for one that was added since.
    const Instance* asOpened(std::size_t row) const {
        return row < opened_->size() ? &(*opened_)[row] : nullptr;
    }

    std::shared_ptr<const PlacementOrder> order() const {
        return orders_->get(arrangement_, [this] { return makeOrder(); });
    }
    bool isRegrouped() const { return regrouped_; }
    /// Whether every place still holds the row that it was opened with.
    bool keepsPlaces() const {
        const auto present = order();
        return count_ == opened_->size() && std::ranges::is_sorted(present->rows) &&
               (count_ == 0 || present->rows.back() < count_);
    }

    /// The rows that differ, or exist in only one of the tables.
    std::vector<std::size_t> differences(const PlacementTable& other) const {
        std::vector<std::size_t> rows = rows_.differences(other.rows_);
        std::erase_if(rows, [&](std::size_t row) {
            return exists(row) == other.exists(row) && (!exists(row) || (*this)[row] == other[row]);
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
        if (!stored.exists) {
            stored.exists = true;
            ++count_;
            arrangement_ = OrderCache::newArrangement();
        }
        stored.instance = instance;
    }

    /// Returns its row.
    std::size_t add(Instance instance) {
        rows_.append({.instance = std::move(instance), .arrival = ++arrivals_, .exists = true});
        ++count_;
        arrangement_ = OrderCache::newArrangement();
        return rows_.size() - 1;
    }

    void remove(std::size_t row) {
        rows_.change(row).exists = false;
        --count_;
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
        bool exists = false;

        bool operator==(const Row&) const = default;
    };

    PlacementOrder makeOrder() const {
        std::vector<RowRank> ranks(rows_.size());
        std::vector<std::int32_t> openedClasses(opened_->size());
        for (std::size_t row = 0; row < ranks.size(); ++row) {
            const Row& stored = rows_[row];
            ranks[row] = {runOf(stored.instance), stored.arrival, stored.exists};
            if (row < openedClasses.size()) {
                openedClasses[row] = runOf((*opened_)[row]);
            }
        }
        return orderPlacements(ranks, openedClasses, regrouped_);
    }

    std::shared_ptr<const std::vector<Instance>> opened_;
    SharedTable<Row> rows_;
    std::size_t count_ = 0;
    std::uint32_t arrivals_ = 0;
    bool regrouped_ = false;
    /// Tables with the same number have the same order.
    std::uint64_t arrangement_ = 0;
    std::shared_ptr<OrderCache> orders_ = std::make_shared<OrderCache>();
};

} // namespace trestle::ratchet
