#include "formats/titanfall/codec/grid.h"

#include <map>

namespace trestle::titanfall {
namespace {

constexpr PackedBox boxRoundEverything{0, 0, 0, INT16_MIN, INT16_MAX, INT16_MAX, INT16_MAX, 0};

Primitive readPrimitive(std::uint32_t word, const SharedBytes& boxes, std::size_t number) {
    const bool hasBox = number < boxes.size() / packedBoxSize;
    return Primitive{.kind = static_cast<Primitive::Kind>(word >> 24 & 0xE0),
                     .contents = static_cast<std::uint8_t>(word),
                     .box =
                         hasBox ? loadPackedBox(boxes.data() + number * packedBoxSize) : boxRoundEverything}
        .withIndex((word >> 8) % Primitive::indexLimit);
}

void appendPrimitive(Bytes& words, Bytes& boxes, const Primitive& primitive) {
    append<std::uint32_t>(words, static_cast<std::uint32_t>(primitive.kind) << 24 |
                                     primitive.fullIndex() << 8 | primitive.contents);
    appendPackedBox(boxes, primitive.box);
}

std::string findGridFault(const Grid& grid) {
    constexpr std::size_t mostListings = 1 << 22;
    const GridLayout& layout = grid.layout;
    if (!layout.isUsable()) {
        return fmt::format("a grid of {} by {} cells of size {}, from ({}, {}), is invalid", layout.columns,
                           layout.rows, layout.cellSize, layout.firstColumn, layout.firstRow);
    }
    if (grid.cells.size() < layout.worldCells()) {
        return fmt::format("the grid is {} by {}, but there are {} cells", layout.columns, layout.rows,
                           grid.cells.size());
    }
    std::size_t listings = 0;
    for (std::size_t cell = 0; cell < grid.cells.size() && listings <= mostListings; ++cell) {
        for (const GeoSet& set : grid.geoSetsOf(cell)) {
            listings += 1 + grid.membersOf(set).size();
        }
    }
    return listings > mostListings ? fmt::format("the cells list more than {} shapes", mostListings) : "";
}

template <typename Row>
std::span<const Row> runOf(const std::vector<Row>& table, std::size_t first, std::size_t count) {
    return first + count <= table.size() ? std::span(table).subspan(first, count) : std::span<const Row>();
}

} // namespace

bool GridLayout::isUsable() const {
    const auto within = [](std::int64_t number, std::int64_t least) {
        return number >= least && number <= mostCells;
    };
    return cellSize >= 1 && cellSize <= 65536 && within(firstColumn, -mostCells) &&
           within(firstRow, -mostCells) && within(columns, 0) && within(rows, 0) &&
           within(std::int64_t{columns} * rows, 0);
}

std::optional<std::size_t> GridLayout::cellAt(int column, int row) const {
    column -= firstColumn;
    row -= firstRow;
    if (column < 0 || column >= columns || row < 0 || row >= rows) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(row) * columns + column;
}

CellRange GridLayout::cellsNear(const Box& bounds) const {
    return {Eigen::Vector2i(cellOf(bounds.min().x() - 1.0), cellOf(bounds.min().y() - 1.0)),
            Eigen::Vector2i(cellOf(bounds.max().x() + 1.0), cellOf(bounds.max().y() + 1.0))};
}

GridLayout GridLayout::covering(const Box& bounds) const {
    CellRange range = cellsNear(bounds);
    if (worldCells() > 0) {
        range.extend(Eigen::Vector2i(firstColumn, firstRow))
            .extend(Eigen::Vector2i(firstColumn + columns - 1, firstRow + rows - 1));
    }
    const GridLayout grown{cellSize, range.min().x(), range.min().y(), range.sizes().x() + 1,
                           range.sizes().y() + 1};
    if (!grown.isUsable()) {
        fail("the collision grid would need {} by {} cells; the limit is {} in all", grown.columns,
             grown.rows, mostCells);
    }
    return grown;
}

std::span<const GeoSet> Grid::geoSetsOf(std::size_t cell) const {
    return cell < cells.size() ? runOf(geoSets, cells[cell].firstGeoSet, cells[cell].count)
                               : std::span<const GeoSet>();
}

std::span<const Primitive> Grid::membersOf(const GeoSet& set) const {
    return set.count == 1 ? std::span(&set.primitive, 1)
                          : runOf(primitives, set.primitive.fullIndex(), set.count);
}

Grid readGrid(const Lumps& lumps) {
    Grid grid;
    if (lumps.count(lump::grid) == 0) {
        grid.fault = "the map has no collision grid";
        return grid;
    }
    const ByteReader record = lumps.record(lump::grid, 0);
    grid.layout = {record.read<float>(0, "the cell size"), record.read<std::int32_t>(4, "the first column"),
                   record.read<std::int32_t>(8, "the first row"),
                   record.read<std::int32_t>(12, "the columns"), record.read<std::int32_t>(16, "the rows")};
    grid.straddleGroups = record.read<std::int32_t>(20, "the straddle groups");
    grid.firstBrushPlane = record.read<std::int32_t>(24, "the first brush plane");

    const auto forRecords = [&](std::size_t index, auto&& read) {
        for (std::size_t number = 0, count = lumps.count(index), stride = recordSize(index); number < count;
             ++number) {
            read(lumps[index].data() + number * stride, number);
        }
    };
    forRecords(lump::cells, [&](const std::uint8_t* cell, std::size_t) {
        grid.cells.push_back({loadUnchecked<std::uint16_t>(cell), loadUnchecked<std::uint16_t>(cell + 2)});
    });
    forRecords(lump::geoSets, [&](const std::uint8_t* set, std::size_t number) {
        grid.geoSets.push_back(
            {loadUnchecked<std::uint16_t>(set), loadUnchecked<std::uint16_t>(set + 2),
             readPrimitive(loadUnchecked<std::uint32_t>(set + 4), lumps[lump::geoSetBoxes], number)});
    });
    forRecords(lump::primitives, [&](const std::uint8_t* word, std::size_t number) {
        grid.primitives.push_back(
            readPrimitive(loadUnchecked<std::uint32_t>(word), lumps[lump::primitiveBoxes], number));
    });
    forRecords(lump::contents, [&](const std::uint8_t* mask, std::size_t) {
        grid.contents.push_back(loadUnchecked<std::uint32_t>(mask));
    });
    grid.fault = findGridFault(grid);
    return grid;
}

void writeGrid(Lumps& lumps, const Grid& grid) {
    std::map<std::size_t, Bytes> written;
    const GridLayout& layout = grid.layout;
    append<float>(written[lump::grid], layout.cellSize);
    for (const std::int32_t field : {layout.firstColumn, layout.firstRow, layout.columns, layout.rows,
                                     grid.straddleGroups, grid.firstBrushPlane}) {
        append<std::int32_t>(written[lump::grid], field);
    }
    for (const Cell& cell : grid.cells) {
        append<std::uint16_t>(written[lump::cells], cell.firstGeoSet);
        append<std::uint16_t>(written[lump::cells], cell.count);
    }
    for (const GeoSet& set : grid.geoSets) {
        append<std::uint16_t>(written[lump::geoSets], set.straddleGroup);
        append<std::uint16_t>(written[lump::geoSets], set.count);
        appendPrimitive(written[lump::geoSets], written[lump::geoSetBoxes], set.primitive);
    }
    for (const Primitive& primitive : grid.primitives) {
        appendPrimitive(written[lump::primitives], written[lump::primitiveBoxes], primitive);
    }
    for (const std::uint32_t mask : grid.contents) {
        append<std::uint32_t>(written[lump::contents], mask);
    }
    for (std::size_t index = lump::grid; index <= lump::contents; ++index) {
        lumps.replace(index, std::move(written[index]));
    }
}

std::vector<Filing> filingsOf(const Grid& grid, Primitive::Kind kind, std::size_t count) {
    std::vector<Filing> filings(count);
    grid.forListings([&](std::size_t cell, const GeoSet&, const Primitive& member) {
        if (member.kind != kind || member.fullIndex() >= count || member.contents >= grid.contents.size() ||
            filings[member.fullIndex()].contents) {
            return;
        }
        filings[member.fullIndex()].contents = grid.contents[member.contents];
        if (cell >= grid.layout.worldCells()) {
            filings[member.fullIndex()].model = cell - grid.layout.worldCells();
        }
    });
    return filings;
}

std::vector<std::string> contentsBitNames() {
    std::vector<std::string> names(32);
    names[0] = "solid";
    names[1] = "window";
    names[3] = "grate";
    names[16] = "player_clip";
    names[17] = "npc_clip";
    names[19] = "block_los";
    names[20] = "no_climb";
    names[21] = "titan_clip";
    names[22] = "bullet_clip";
    return names;
}

} // namespace trestle::titanfall
