#pragma once

#include "core/base/shared_table.h"
#include "formats/ratchet/codec/tie_instance.h"

#include <mutex>

// The order in which ties are saved. The game draws only the last run of a class, so a tie that joins a class
// goes to the end of that class's run.
namespace trestle::ratchet {

struct TieRow {
    TieInstance instance;
    /// 0 while it has the class that it was opened with, and so keeps its place. Otherwise its turn among
    /// the ties that have joined a class.
    std::uint32_t arrival = 0;
    bool exists = false;

    bool operator==(const TieRow&) const = default;
};

struct TieOrder {
    /// The rows that exist.
    std::vector<std::uint32_t> rows;
    /// For each row that exists, its place in `rows`.
    std::vector<std::uint32_t> places;
};

/// The first rows are those of `opened`. With `regroup`, later runs of a class join its first.
TieOrder orderTies(const SharedTable<TieRow>& rows, const std::vector<TieInstance>& opened, bool regroup);

/// The orders of the last few arrangements of a level. An order is as large as the level, so snapshots do
/// not keep their own.
class TieOrderCache {
public:
    std::shared_ptr<const TieOrder> get(std::uint64_t arrangement, const std::function<TieOrder()>& make);

private:
    std::mutex mutex_;
    std::vector<std::pair<std::uint64_t, std::shared_ptr<const TieOrder>>> recent_;
};

} // namespace trestle::ratchet
