#include "formats/ratchet/codec/visibility_grid.h"

#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/occlusion_mappings.h"

namespace trestle::ratchet {
namespace {

Box boxOfCell(const std::array<std::int32_t, 3>& place) {
    const Vector3 corner = Eigen::Vector3i(place[2], place[1], place[0]).cast<float>() * visibilityCellSize;
    return {corner, corner + Vector3::Constant(visibilityCellSize)};
}

} // namespace

std::optional<Visibility> VisibilityGrid::at(const Vector3& point) const {
    if (!bounds.contains(point)) {
        return std::nullopt;
    }
    const Eigen::Vector3i cell = (point / visibilityCellSize).array().floor().cast<int>();
    const std::array<std::int32_t, 3> place{cell.z(), cell.y(), cell.x()};
    const auto found = std::ranges::lower_bound(cells, place, {}, &Cell::place);
    if (found == cells.end() || found->place != place) {
        return std::nullopt;
    }
    return Visibility{boxOfCell(place), masks[found->mask]};
}

VisibilityGrid readVisibilityGrid(const ByteReader& block) {
    constexpr std::int64_t maskSize = 128;
    // Nodes that are shared could make a small block fill the memory.
    std::int64_t entriesLeft = std::min(block.size(), maxVisibilityCells);
    const auto forEachEntry = [&](std::int64_t node, std::uint16_t absent, const auto& visit) {
        const std::int32_t first = block.read<std::uint16_t>(node, "a node's first cell");
        const ByteView entries =
            block.view(node + 4, 2 * block.read<std::uint16_t>(node + 2, "a node's count"), "a node");
        entriesLeft -= std::ssize(entries) / 2;
        if (entriesLeft < 0) {
            block.failAt(node, "the nodes claim more cells than the grid has room for");
        }
        for (std::int32_t number = 0; number < std::ssize(entries) / 2; ++number) {
            if (const auto entry = loadUnchecked<std::uint16_t>(&entries[2 * number]); entry != absent) {
                visit(first + number, entry);
            }
        }
    };
    VisibilityGrid grid;
    std::int64_t maskCount = 0;
    forEachEntry(4, 0, [&](std::int32_t z, std::uint16_t rows) {
        forEachEntry(4 * rows, 0, [&](std::int32_t y, std::uint16_t row) {
            forEachEntry(4 * row, UINT16_MAX, [&](std::int32_t x, std::uint16_t mask) {
                grid.cells.push_back({{z, y, x}, mask});
                grid.bounds.extend(boxOfCell({z, y, x}));
                maskCount = std::max<std::int64_t>(maskCount, mask + 1);
            });
        });
    });
    const ByteView masks =
        block.table(block.read<std::int32_t>(0, "the masks' offset"), maskCount, maskSize, "visibility masks")
            .bytes();
    grid.masks.resize(maskCount);
    for (std::int64_t number = 0; number < maskCount; ++number) {
        for (std::int64_t offset = maskSize - 8; offset >= 0; offset -= 8) {
            (grid.masks[number] <<= 64) |= loadUnchecked<std::uint64_t>(&masks[number * maskSize + offset]);
        }
        // The game sets it each frame, whatever is stored.
        grid.masks[number].set(alwaysVisibleBit);
    }
    return grid;
}

} // namespace trestle::ratchet
