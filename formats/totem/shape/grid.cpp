#include "formats/totem/shape/grid.h"

#include "formats/totem/codec/limits.h"
#include "formats/totem/shape/enclosing.h"

namespace trestle::totem {
namespace {

using CellCounts = Eigen::Array3i;

CellCounts countsOf(const Grid& grid) {
    return {grid.counts[0], grid.counts[1], grid.counts[2]};
}

bool countsMatchCells(const Grid& grid) {
    return countsOf(grid).minCoeff() > 0 &&
           countsOf(grid).cast<double>().prod() == static_cast<double>(grid.cells.size());
}

/// In cells, from the grid's lowest corner.
Eigen::Array3f placeIn(const Grid& grid, const Vector3& point) {
    const Vector3 along = grid.axes.transpose() * (point - grid.centre);
    return (along.array() / grid.size.array() + 0.5F) * countsOf(grid).cast<float>();
}

std::uint32_t cellNumber(const Grid& grid, int x, int y, int z) {
    return static_cast<std::uint32_t>(x + grid.counts[0] * (z + grid.counts[2] * y));
}

/// Pairs of a cell and a patch; empty if there would be too many.
std::optional<Adjacency::Pairs> filePatches(const Grid& grid, std::span<const Box> boxes) {
    const auto cellAt = [&](const Vector3& point) -> CellCounts {
        return placeIn(grid, point).floor().cast<int>().max(0).min(countsOf(grid) - 1);
    };
    Adjacency::Pairs pairs;
    for (std::uint32_t patch = 0; patch < boxes.size(); ++patch) {
        if (boxes[patch].isEmpty()) {
            continue;
        }
        const CellCounts low = cellAt(boxes[patch].min());
        const CellCounts high = cellAt(boxes[patch].max());
        if (pairs.size() + (high - low + 1).prod() > maxGridEntries) {
            return std::nullopt;
        }
        for (int y = low.y(); y <= high.y(); ++y) {
            for (int z = low.z(); z <= high.z(); ++z) {
                for (int x = low.x(); x <= high.x(); ++x) {
                    pairs.emplace_back(cellNumber(grid, x, y, z), patch);
                }
            }
        }
    }
    return pairs;
}

} // namespace

bool isSoundGrid(const Grid& grid, std::size_t patchCount) {
    const auto inList = [&](const GridCell& cell) {
        return cell.count == 0 ||
               (cell.first >= 0 && cell.count > 0 && cell.first + cell.count <= std::ssize(grid.patches));
    };
    const auto isPatch = [&](std::int16_t patch) {
        return patch >= 0 && static_cast<std::size_t>(patch) < patchCount;
    };
    return countsMatchCells(grid) && withinLimits(grid.axes) && withinLimits(grid.centre / 4) &&
           withinLimits(grid.size / 8) && grid.size.minCoeff() > 0 &&
           std::ranges::all_of(grid.cells, inList) && std::ranges::all_of(grid.patches, isPatch);
}

GridLookup::GridLookup(const Grid& grid, std::size_t patchCount) : grid_(grid) {
    Adjacency::Pairs pairs;
    for (std::uint32_t entry = 0; entry < grid.patches.size(); ++entry) {
        pairs.emplace_back(grid.patches[entry], entry);
    }
    entriesOfPatch_ = {patchCount, pairs};
}

bool GridLookup::finds(std::uint32_t patch, const Vector3& point) const {
    const Eigen::Array3f place = placeIn(grid_, point);
    const Box near(place.matrix() - Vector3::Constant(1e-3F), place.matrix() + Vector3::Constant(1e-3F));
    for (int corner = 0; corner < 8; ++corner) {
        if (lists(patch, near.corner(Box::CornerType(corner)))) {
            return true;
        }
    }
    return false;
}

bool GridLookup::lists(std::uint32_t patch, const Eigen::Array3f& place) const {
    if (!(place >= 0 && place < countsOf(grid_).cast<float>()).all()) {
        return false;
    }
    const CellCounts at = place.cast<int>().min(countsOf(grid_) - 1);
    const GridCell& cell = grid_.cells[cellNumber(grid_, at.x(), at.y(), at.z())];
    const auto entries = entriesOfPatch_[patch];
    const auto found =
        std::lower_bound(entries.begin(), entries.end(), static_cast<std::uint32_t>(cell.first));
    return found != entries.end() && std::int64_t{*found} < cell.first + cell.count;
}

void rebuildGrid(Grid& grid, std::span<const Box> boxes) {
    Box whole;
    for (const Box& box : boxes) {
        whole.extend(box);
    }
    whole = padded(whole);
    if (!countsMatchCells(grid)) {
        grid.counts = {4, 1, 4};
    }
    grid.axes.setIdentity();
    grid.centre = whole.center();
    grid.size = whole.sizes();
    std::optional<Adjacency::Pairs> pairs = filePatches(grid, boxes);
    while (!pairs) {
        // One cell holds every patch once, which always fits.
        std::int32_t& most = *std::ranges::max_element(grid.counts);
        most = most * 3 / 4;
        pairs = filePatches(grid, boxes);
    }
    grid.cellSize = grid.size.array() / countsOf(grid).cast<float>();
    grid.cells.resize(countsOf(grid).prod());
    grid.patches.clear();
    const Adjacency filed(grid.cells.size(), *pairs);
    for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
        grid.cells[cell] = {static_cast<std::int16_t>(grid.patches.size()),
                            static_cast<std::int16_t>(filed[cell].size())};
        for (const std::uint32_t patch : filed[cell]) {
            grid.patches.push_back(static_cast<std::int16_t>(patch));
        }
    }
}

} // namespace trestle::totem
