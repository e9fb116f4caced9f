#include "formats/ratchet/level/tie_table.h"

#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/occlusion_mappings.h"

#include <atomic>

namespace trestle::ratchet {
namespace {

using IdentifierOf = std::int32_t (*)(const TieInstance&);

std::int32_t uidOf(const TieInstance& tie) {
    return tie.uid;
}

std::int32_t keyOf(const TieInstance& tie) {
    return comparedKey(tie.occlusionKey);
}

std::optional<std::size_t> otherWith(const TieTable& table, std::size_t row, std::int32_t value,
                                     IdentifierOf of) {
    const auto hadIt = [&](std::size_t some) {
        return table.asOpened(some) != nullptr && of(*table.asOpened(some)) == value;
    };
    for (std::size_t other = 0; other < table.rowCount(); ++other) {
        if (of(table[other]) == value && other != row && table.exists(other) &&
            !(hadIt(row) && hadIt(other))) {
            return other;
        }
    }
    return std::nullopt;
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

TieTable::TieTable(std::shared_ptr<const std::vector<TieInstance>> opened)
    : opened_(std::move(opened)), count_(opened_->size()) {
    for (const TieInstance& tie : *opened_) {
        rows_.append({.instance = tie, .exists = true});
        noteIdentifiers(tie);
    }
}

bool TieTable::keepsOcclusion(std::size_t row) const {
    const TieInstance* old = asOpened(row);
    const StoredMatrix& matrix = rows_[row].instance.matrix;
    return old != nullptr && rows_[row].arrival == 0 &&
           (matrix == old->matrix ||
            (matrix.linear() == old->matrix.linear() && matrix.position() == old->matrix.position()));
}

std::shared_ptr<const TieOrder> TieTable::order() const {
    return orders_->get(arrangement_, [this] { return orderTies(rows_, *opened_, regrouped_); });
}

std::vector<std::size_t> TieTable::differences(const TieTable& other) const {
    std::vector<std::size_t> rows = rows_.differences(other.rows_);
    std::erase_if(rows, [&](std::size_t row) {
        return exists(row) == other.exists(row) && (!exists(row) || (*this)[row] == other[row]);
    });
    return rows;
}

void TieTable::put(std::size_t row, const TieInstance& tie) {
    TieRow& stored = rows_.change(row);
    if (stored.instance.classNumber != tie.classNumber) {
        const bool returns = asOpened(row) != nullptr && asOpened(row)->classNumber == tie.classNumber;
        stored.arrival = returns ? 0 : ++arrivals_;
        rearranged();
    }
    if (!stored.exists) {
        stored.exists = true;
        ++count_;
        rearranged();
    }
    stored.instance = tie;
    noteIdentifiers(tie);
}

void TieTable::setMatrix(std::size_t row, const StoredMatrix& matrix) {
    StoredMatrix result = matrix;
    // An element that is back at its old value gets its old bits too, whatever the sign of its zero.
    for (std::size_t element = 0; asOpened(row) != nullptr && element < result.bits.size(); ++element) {
        if (const StoredMatrix& old = asOpened(row)->matrix; old.at(element) == matrix.at(element)) {
            result.bits[element] = old.bits[element];
        }
    }
    rows_.change(row).instance.matrix = result;
}

std::size_t TieTable::add(TieInstance tie) {
    tie.uid = unusedUid();
    tie.occlusionKey = unusedKey();
    rows_.append({.instance = tie, .arrival = ++arrivals_});
    put(rows_.size() - 1, tie);
    return rows_.size() - 1;
}

void TieTable::remove(std::size_t row) {
    rows_.change(row).exists = false;
    --count_;
    rearranged();
}

void TieTable::regroup() {
    regrouped_ = true;
    rearranged();
}

std::optional<std::size_t> TieTable::otherWithUid(std::size_t row, std::int32_t uid) const {
    return otherWith(*this, row, uid, uidOf);
}

std::optional<std::size_t> TieTable::otherWithKey(std::size_t row, std::int32_t key) const {
    return otherWith(*this, row, comparedKey(key), keyOf);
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

void TieTable::rearranged() {
    static std::atomic<std::uint64_t> arrangements = 0;
    arrangement_ = ++arrangements;
}

} // namespace trestle::ratchet
