#pragma once

#include "formats/ratchet/codec/tie_instance.h"
#include "formats/ratchet/level/placement_table.h"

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
    std::int32_t unusedUid() const;
    std::int32_t unusedKey() const;

private:
    void noteIdentifiers(const TieInstance& tie);

    /// Above all that any row has had.
    std::int64_t uidEnd_ = 0;
    std::int64_t keyEnd_ = 0;
};

} // namespace trestle::ratchet
