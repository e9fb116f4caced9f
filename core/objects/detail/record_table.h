#pragma once

#include "core/base/shared_table.h"

#include <bit>
#include <cstdint>

namespace trestle {

/// The records of one snapshot: as opened, and with its edits. Each keeps its row for good, also while it is
/// deleted. Its number is its place among those that exist.
template <typename Row>
class RecordTable {
public:
    explicit RecordTable(const SharedTable<Row>& opened = {})
        : opened_(std::make_shared<const SharedTable<Row>>(opened)), rows_(opened) {}

    std::size_t rowCount() const { return rows_.size(); }
    std::size_t openedCount() const { return opened_->size(); }
    /// How many exist.
    std::size_t count() const { return rows_.size() - deleted_.count; }
    bool exists(std::size_t row) const { return row < rows_.size() && !isDeleted(row); }
    const Row& operator[](std::size_t row) const { return rows_[row]; }
    /// Deleted ones included.
    const SharedTable<Row>& rows() const { return rows_; }
    /// Null for one that was added since.
    const Row* asOpened(std::size_t row) const { return row < opened_->size() ? &(*opened_)[row] : nullptr; }

    std::vector<std::uint32_t> existingRows() const {
        std::vector<std::uint32_t> existing;
        for (std::uint32_t row = 0; row < rows_.size(); ++row) {
            if (!isDeleted(row)) {
                existing.push_back(row);
            }
        }
        return existing;
    }

    std::uint32_t numberOf(std::size_t row) const {
        std::size_t number = row;
        for (std::size_t word = 0; word <= row / wordBits && word < deleted_.words.size(); ++word) {
            const std::uint64_t below = word < row / wordBits ? UINT64_MAX : bitOf(row) - 1;
            number -= std::popcount(deleted_.words[word] & below);
        }
        return number;
    }

    /// The row with that number; past the last for a number that none has.
    std::uint32_t rowAt(std::size_t number) const {
        std::size_t word = 0;
        for (; word < deleted_.words.size(); ++word) {
            const std::size_t existing = std::popcount(~deleted_.words[word]);
            if (number < existing) {
                break;
            }
            number -= existing;
        }
        std::size_t row = word * wordBits;
        for (; word < deleted_.words.size() && (isDeleted(row) || number > 0); ++row) {
            number -= isDeleted(row) ? 0 : 1;
        }
        return row + number;
    }

    /// The rows that differ, or exist in only one of the tables, in ascending order.
    std::vector<std::size_t> differences(const RecordTable& other) const {
        std::vector<std::size_t> changed = rows_.differences(other.rows_);
        for (const std::size_t word : deleted_.words.differences(other.deleted_.words)) {
            for (std::size_t row = word * wordBits; row < (word + 1) * wordBits; ++row) {
                if (exists(row) != other.exists(row)) {
                    changed.push_back(row);
                }
            }
        }
        std::ranges::sort(changed);
        changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
        std::erase_if(changed, [&](std::size_t row) { return !exists(row) && !other.exists(row); });
        return changed;
    }

    /// The reference lasts until the table is copied.
    Row& change(std::size_t row) { return rows_.change(row); }

    /// Returns its row.
    std::size_t add(Row record) {
        rows_.append(std::move(record));
        return rows_.size() - 1;
    }

    void setExists(std::size_t row, bool wanted) {
        expect(row < rows_.size(), "the row is in the table");
        if (exists(row) != wanted) {
            while (deleted_.words.size() <= row / wordBits) {
                deleted_.words.append(0);
            }
            deleted_.words.change(row / wordBits) ^= bitOf(row);
            deleted_.count += wanted ? -1 : 1;
        }
    }

private:
    static constexpr std::size_t wordBits = 64;

    static std::uint64_t bitOf(std::size_t row) { return std::uint64_t{1} << row % wordBits; }
    bool isDeleted(std::size_t row) const {
        return row / wordBits < deleted_.words.size() && (deleted_.words[row / wordBits] & bitOf(row)) != 0;
    }

    std::shared_ptr<const SharedTable<Row>> opened_;
    SharedTable<Row> rows_;
    struct {
        /// A bit for each row, as far as the last that was ever deleted.
        SharedTable<std::uint64_t> words;
        std::size_t count = 0;
    } deleted_;
};

} // namespace trestle
