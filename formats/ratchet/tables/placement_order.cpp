#include "formats/ratchet/tables/placement_order.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <unordered_map>

namespace trestle::ratchet {
namespace {

/// The rows that have joined a class, by the place in the opened table that they follow. Classes that had no
/// instance get places past its end.
std::multimap<std::size_t, std::uint32_t> newcomersByPlace(const std::vector<RowRank>& rows,
                                                           const std::vector<std::int32_t>& opened) {
    std::map<std::uint32_t, std::uint32_t> byArrival;
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
        if (rows[row].exists && rows[row].arrival != 0) {
            byArrival.emplace(rows[row].arrival, row);
        }
    }
    std::unordered_map<std::int32_t, std::size_t> endOfClass;
    for (std::size_t place = 0; place < opened.size() && !byArrival.empty(); ++place) {
        endOfClass[opened[place]] = place;
    }
    std::multimap<std::size_t, std::uint32_t> newcomers;
    for (const auto& [arrival, row] : byArrival) {
        const auto end = endOfClass.try_emplace(rows[row].classNumber, opened.size() + arrival).first;
        newcomers.emplace(end->second, row);
    }
    return newcomers;
}

void joinRuns(std::vector<std::uint32_t>& order, const std::vector<RowRank>& rows) {
    std::unordered_map<std::int32_t, std::size_t> rankOfClass;
    for (const std::uint32_t row : order) {
        rankOfClass.try_emplace(rows[row].classNumber, rankOfClass.size());
    }
    std::ranges::stable_sort(order, {},
                             [&](std::uint32_t row) { return rankOfClass[rows[row].classNumber]; });
}

} // namespace

PlacementOrder orderPlacements(const std::vector<RowRank>& rows, const std::vector<std::int32_t>& opened,
                               bool regroup) {
    const std::multimap<std::size_t, std::uint32_t> newcomers = newcomersByPlace(rows, opened);
    PlacementOrder order{.places = std::vector<std::uint32_t>(rows.size())};
    order.rows.reserve(rows.size());
    auto next = newcomers.begin();
    for (std::uint32_t row = 0; row < opened.size(); ++row) {
        if (rows[row].exists && rows[row].arrival == 0) {
            order.rows.push_back(row);
        }
        for (; next != newcomers.end() && next->first == row; ++next) {
            order.rows.push_back(next->second);
        }
    }
    for (; next != newcomers.end(); ++next) {
        order.rows.push_back(next->second);
    }
    if (regroup) {
        joinRuns(order.rows, rows);
    }
    for (std::uint32_t place = 0; place < order.rows.size(); ++place) {
        order.places[order.rows[place]] = place;
    }
    return order;
}

std::shared_ptr<const PlacementOrder> OrderCache::get(std::uint64_t arrangement,
                                                      const std::function<PlacementOrder()>& make) {
    constexpr std::size_t kept = 4;
    const std::lock_guard lock(mutex_);
    auto found = std::ranges::find_if(recent_, [&](const auto& entry) { return entry.first == arrangement; });
    if (found == recent_.end()) {
        recent_.resize(std::min(recent_.size(), kept - 1));
        found = recent_.emplace(recent_.end(), arrangement, std::make_shared<const PlacementOrder>(make()));
    }
    std::rotate(recent_.begin(), found, found + 1);
    return recent_.front().second;
}

std::uint64_t OrderCache::newArrangement() {
    static std::atomic<std::uint64_t> arrangements = 0;
    return ++arrangements;
}

} // namespace trestle::ratchet
