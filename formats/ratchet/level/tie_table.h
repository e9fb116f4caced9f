#pragma once

#include "formats/ratchet/level/tie_order.h"

namespace trestle::ratchet {

/// The ties of one snapshot. A tie keeps its row for good, also while it is deleted.
class TieTable {
public:
    explicit TieTable(std::shared_ptr<const std::vector<TieInstance>> opened);

    std::size_t rowCount() const { return rows_.size(); }
    /// How many exist.
    std::size_t count() const { return count_; }
    bool exists(std::size_t row) const { return row < rows_.size() && rows_[row].exists; }
    const TieInstance& operator[](std::size_t row) const { return rows_[row].instance; }
    /// Null for a tie that was added since.
    const TieInstance* asOpened(std::size_t row) const {
        return row < opened_->size() ? &(*opened_)[row] : nullptr;
    }
    /// Whether it stands as it was opened, so that what was visible of it then still is.
    bool keepsOcclusion(std::size_t row) const;

    std::shared_ptr<const TieOrder> order() const;
    bool isRegrouped() const { return regrouped_; }
    /// The rows whose ties differ, or exist in only one of the tables.
    std::vector<std::size_t> differences(const TieTable& other) const;

    /// Changes a row, and brings it back if it was deleted.
    void put(std::size_t row, const TieInstance& tie);
    void setMatrix(std::size_t row, const StoredMatrix& matrix);
    /// Gives the tie a uid and an occlusion key of its own. Returns its row.
    std::size_t add(TieInstance tie);
    void remove(std::size_t row);
    void regroup();

    /// Another tie that has this uid or key. Ties that shared one when the level was opened may go on so.
    std::optional<std::size_t> otherWithUid(std::size_t row, std::int32_t uid) const;
    std::optional<std::size_t> otherWithKey(std::size_t row, std::int32_t key) const;
    std::int32_t unusedUid() const;
    std::int32_t unusedKey() const;

private:
    void noteIdentifiers(const TieInstance& tie);
    void rearranged();

    std::shared_ptr<const std::vector<TieInstance>> opened_;
    SharedTable<TieRow> rows_;
    std::size_t count_ = 0;
    std::uint32_t arrivals_ = 0;
    /// Above all that any row has had.
    std::int64_t uidEnd_ = 0;
    std::int64_t keyEnd_ = 0;
    bool regrouped_ = false;
    /// Tables with the same number have the same order.
    std::uint64_t arrangement_ = 0;
    std::shared_ptr<TieOrderCache> orders_ = std::make_shared<TieOrderCache>();
};

} // namespace trestle::ratchet
