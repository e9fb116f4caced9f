#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

// The order in which ties and shrubs are saved. The game draws only the last run of a class, so one that
// joins a class goes to the end of that class's run.
namespace trestle::ratchet {

/// What the order of a row depends on.
struct RowRank {
    std::int32_t classNumber = 0;
    /// 0 while it has the class that it was opened with, and so keeps its place. Otherwise its turn among
    /// those that have joined a class.
    std::uint32_t arrival = 0;
    bool exists = false;
};

struct PlacementOrder {
    /// The rows that exist.
    std::vector<std::uint32_t> rows;
    /// For each row that exists, its place in `rows`.
    std::vector<std::uint32_t> places;
};

/// The first rows were opened with the classes `opened`. With `regroup`, later runs of a class join its
/// first.
PlacementOrder orderPlacements(const std::vector<RowRank>& rows, const std::vector<std::int32_t>& opened,
                               bool regroup);

/// The orders of the last few arrangements of a table. An order is as large as the table, so snapshots do
/// not keep their own.
class OrderCache {
public:
    /// A number that no arrangement has had.
    static std::uint64_t newArrangement();

    std::shared_ptr<const PlacementOrder> get(std::uint64_t arrangement,
                                              const std::function<PlacementOrder()>& make);

private:
    std::mutex mutex_;
    std::vector<std::pair<std::uint64_t, std::shared_ptr<const PlacementOrder>>> recent_;
};

} // namespace trestle::ratchet
