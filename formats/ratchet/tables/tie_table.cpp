#include "formats/ratchet/tables/tie_table.h"

#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/occlusion_mappings.h"

namespace trestle::ratchet {
namespace {

using IdentifierOf = std::int32_t (*)(const TieInstance&);

std::int32_t uidOf(const TieInstance& tie) {
    return tie.uid;
}

std::int32_t keyOf(const TieInstance& tie) {
    return comparedKey(tie.occlusionKey);
}

constexpr std::uint32_t addedRowBuckets = 8192;

/// Shared by all tables, so that the first added row costs no more than any other.
const SharedTable<std::vector<std::uint32_t>>& emptyBuckets() {
    static const auto buckets = [] {
        SharedTable<std::vector<std::uint32_t>> made;
        while (made.size() < addedRowBuckets) {
            made.append({});
        }
        return made;
    }();
    return buckets;
}

std::uint32_t hashOfMatrix(const StoredMatrix& matrix) {
    return checksum({reinterpret_cast<const std::uint8_t*>(matrix.bits.data()), sizeof(matrix.bits)});
}

/// For when counting upwards has run out. Those of deleted ties come last, as the ties may be brought back.
std::int32_t lowestUnused(const TieTable& table, std::size_t end, IdentifierOf of) {
    enum Use : std::uint8_t { None, ByDeleted, ByExisting };
    std::vector<Use> uses(std::min(end, table.rowCount() + 1));
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (const auto value = static_cast<std::size_t>(of(table[row])); value < uses.size()) {
            uses[value] = std::max(uses[value], table.exists(row) ? ByExisting : ByDeleted);
        }
    }
    const auto best = std::ranges::min_element(uses);
    if (*best == ByExisting) {
        fail("all {} occlusion keys are in use", end);
    }
    return static_cast<std::int32_t>(best - uses.begin());
}

} // namespace

TieTable::TieTable(const std::shared_ptr<const std::vector<TieInstance>>& opened) : PlacementTable(opened) {
    for (const TieInstance& tie : *opened) {
        noteIdentifiers(tie);
    }
}

bool TieTable::keepsOcclusion(std::size_t row) const {
    const TieInstance* old = asOpened(row);
    const TieInstance& tie = (*this)[row];
    return old != nullptr && tie.classNumber == old->classNumber &&
           (tie.matrix == old->matrix ||
            (tie.matrix.linear() == old->matrix.linear() && tie.matrix.position() == old->matrix.position()));
}

void TieTable::put(std::size_t row, const TieInstance& tie) {
    PlacementTable::put(row, tie);
    noteIdentifiers(tie);
    index(row, uidOf(tie));
    index(row, keyOf(tie));
    index(row, hashOfMatrix(tie.matrix));
}

void TieTable::setMatrix(std::size_t row, const StoredMatrix& matrix) {
    change(row).matrix = asOpened(row) != nullptr ? matrix.withBitsOf(asOpened(row)->matrix) : matrix;
    if (row >= openedCount()) {
        index(row, hashOfMatrix(matrix));
    }
}

std::size_t TieTable::add(TieInstance tie) {
    tie.uid = unusedUid();
    tie.occlusionKey = unusedKey();
    const std::size_t row = PlacementTable::add(tie);
    put(row, tie);
    return row;
}

void TieTable::index(std::size_t row, std::uint32_t hash) {
    if (row < openedCount()) {
        return;
    }
    if (buckets_.size() == 0) {
        buckets_ = emptyBuckets();
    }
    if (std::ranges::count(buckets_[hash % addedRowBuckets], row) == 0) {
        buckets_.change(hash % addedRowBuckets).push_back(row);
    }
}

template <typename Matches>
std::optional<std::size_t> TieTable::findRow(std::uint32_t hash, Matches matches) const {
    for (std::size_t row = 0; row < openedCount(); ++row) {
        if (matches(row)) {
            return row;
        }
    }
    if (buckets_.size() == 0) {
        return std::nullopt;
    }
    const std::vector<std::uint32_t>& added = buckets_[hash % addedRowBuckets];
    const auto found = std::ranges::find_if(added, matches);
    return found != added.end() ? std::optional<std::size_t>(*found) : std::nullopt;
}

std::optional<std::size_t> TieTable::otherWith(std::size_t row, std::int32_t value, IdentifierOf of) const {
    const auto hadIt = [&](std::size_t some) {
        return asOpened(some) != nullptr && of(*asOpened(some)) == value;
    };
    return findRow(value, [&](std::size_t other) {
        return of((*this)[other]) == value && other != row && exists(other) && !(hadIt(row) && hadIt(other));
    });
}

std::optional<std::size_t> TieTable::otherWithUid(std::size_t row, std::int32_t uid) const {
    return otherWith(row, uid, uidOf);
}

std::optional<std::size_t> TieTable::otherWithKey(std::size_t row, std::int32_t key) const {
    return otherWith(row, comparedKey(key), keyOf);
}

std::optional<std::size_t> TieTable::otherStandingAs(std::size_t row, const TieInstance& tie) const {
    return findRow(hashOfMatrix(tie.matrix), [&](std::size_t other) {
        return other != row && (*this)[other].classNumber == tie.classNumber &&
               (*this)[other].matrix == tie.matrix;
    });
}

std::int32_t TieTable::unusedUid() const {
    return uidEnd_ <= INT32_MAX ? static_cast<std::int32_t>(uidEnd_) : lowestUnused(*this, INT32_MAX, uidOf);
}

std::int32_t TieTable::unusedKey() const {
    return keyEnd_ < gameOcclusionKeyEnd ? static_cast<std::int32_t>(keyEnd_)
                                         : lowestUnused(*this, gameOcclusionKeyEnd, keyOf);
}

void TieTable::noteIdentifiers(const TieInstance& tie) {
    uidEnd_ = std::max(uidEnd_, std::int64_t{uidOf(tie)} + 1);
    if (keyOf(tie) < gameOcclusionKeyEnd) {
        keyEnd_ = std::max(keyEnd_, std::int64_t{keyOf(tie)} + 1);
    }
}

} // namespace trestle::ratchet
