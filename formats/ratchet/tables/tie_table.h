#pragma once

#include "formats/ratchet/codec/tie_instance.h"
#include "formats/ratchet/tables/placement_table.h"

namespace trestle::ratchet {

/// Ties also have a uid and an occlusion key, which no two may share.
class TieTable : public PlacementTable<TieInstance> {
public:
    explicit TieTable(const std::shared_ptr<const std::vector<TieInstance>>& opened);

    /// Whether it stands as it was opened, so that what was visible of it then still is.
    bool keepsOcclusion(std::size_t row) const;

    void put(std::size_t row, const TieInstance& tie);
    void setMatrix(std::size_t row, const StoredMatrix& matrix);
    /// Gives the tie a uid and an occlusion key of its own. Returns its row.
    std::size_t add(TieInstance tie);

    /// Another tie that has this uid or key. Ties that shared one when the level was opened may go on so.
    std::optional<std::size_t> otherWithUid(std::size_t row, std::int32_t uid) const;
    std::optional<std::size_t> otherWithKey(std::size_t row, std::int32_t key) const;
    /// Another row, even a deleted one, with this tie's class and matrix.
    std::optional<std::size_t> otherStandingAs(std::size_t row, const TieInstance& tie) const;
    std::int32_t unusedUid() const;
    std::int32_t unusedKey() const;

private:
    void noteIdentifiers(const TieInstance& tie);
    /// Lists a row that was added since the level was opened under a value that it has now.
    void index(std::size_t row, std::uint32_t hash);
    /// A row for which `matches` holds, which it may only for those with the value of this hash.
    template <typename Matches>
    std::optional<std::size_t> findRow(std::uint32_t hash, Matches matches) const;
    std::optional<std::size_t> otherWith(std::size_t row, std::int32_t value,
                                         std::int32_t (*of)(const TieInstance&)) const;

    /// Above all that any row has had.
    std::int64_t uidEnd_ = 0;
    std::int64_t keyEnd_ = 0;
    /// Added rows by the hash of each uid, key and matrix that they have had, so that adding many takes
    /// linear time. It is as long as its last bucket in use.
    SharedTable<std::vector<std::uint32_t>> buckets_;
};

} // namespace trestle::ratchet
