#pragma once

#include "formats/titanfall/map/opened_map.h"

namespace trestle::titanfall {

/// How far a shape may stick out of the box by which the grid knows it.
constexpr double gridBoxMargin = 1;

/// The grid's own tables. `map` tells which props there are.
std::vector<Problem> checkGrid(const Collision& collision, const OpenedMap& map);

/// Checks that the grid leads to each header wherever its triangles are.
class FilingChecker {
public:
    explicit FilingChecker(const Collision& collision);

    /// `bounds` and the result are as in HeaderFindings.
    std::vector<Problem> check(std::uint32_t number, const Box& bounds) const;

private:
    struct Listings {
        /// Ascending.
        std::vector<std::size_t> cells;
        /// Its own, and those of the geo sets that hold it.
        std::vector<PackedBox> boxes;
    };

    const Collision& collision_;
    std::vector<Listings> listings_;
};

} // namespace trestle::titanfall
