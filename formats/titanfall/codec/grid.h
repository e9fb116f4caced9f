#pragma once

#include "formats/titanfall/codec/lumps.h"
#include "formats/titanfall/codec/packed_box.h"

// The collision grid: the game reaches a shape only through the cells that list it.
namespace trestle::titanfall {

/// Columns and rows, in cells from the world's origin. Both ends are included.
using CellRange = Eigen::AlignedBox2i;

struct GridLayout {
    static constexpr std::int64_t mostCells = 1 << 20;

    float cellSize = 0;
    std::int32_t firstColumn = 0;
    std::int32_t firstRow = 0;
    std::int32_t columns = 0;
    std::int32_t rows = 0;

    bool operator==(const GridLayout&) const = default;

    /// The functions below expect this.
    bool isUsable() const;
    std::size_t worldCells() const { return static_cast<std::size_t>(columns) * rows; }
    /// The column of an x, or the row of a y.
    int cellOf(double coordinate) const {
        return static_cast<int>(std::floor(std::clamp(coordinate / cellSize, -1e9, 1e9)));
    }
    /// Unset outside the grid.
    std::optional<std::size_t> cellAt(int column, int row) const;
    /// The cells that a shape with these bounds is added to.
    CellRange cellsNear(const Box& bounds) const;
    /// With the rows and columns that a shape needs. Throws an Error past mostCells.
    GridLayout covering(const Box& bounds) const;
};

struct Primitive {
    enum class Kind : std::uint8_t { Brush = 0, TriColl = 0x40, Prop = 0x60 };
    static constexpr std::uint32_t indexLimit = 1 << 21;

    Kind kind = Kind::Brush;
    /// The low 16 bits of fullIndex().
    std::uint16_t index = 0;
    /// Its place in Grid::contents.
    std::uint8_t contents = 0;
    PackedBox box{};
    std::uint8_t indexHigh = 0;

    std::uint32_t fullIndex() const { return std::uint32_t{indexHigh} << 16 | index; }
    Primitive withIndex(std::uint32_t full) const {
        return {kind, static_cast<std::uint16_t>(full), contents, box, static_cast<std::uint8_t>(full >> 16)};
    }
    bool operator==(const Primitive&) const = default;
};

struct GeoSet {
    /// If not 0, a query tests the geo sets of this group only in the first of their cells that it enters.
    std::uint16_t straddleGroup = 0;
    std::uint16_t count = 1;
    /// The member itself if there is one. Otherwise its index is the first of Grid::primitives.
    Primitive primitive;
};

struct Cell {
    std::uint16_t firstGeoSet = 0;
    std::uint16_t count = 0;
};

struct Grid {
    GridLayout layout;
    std::int32_t straddleGroups = 0;
    std::int32_t firstBrushPlane = 0;
    /// The world's, row by row, and then one for each model.
    std::vector<Cell> cells;
    std::vector<GeoSet> geoSets;
    std::vector<Primitive> primitives;
    std::vector<std::uint32_t> contents;
    /// Why its cells cannot be followed at all; empty if they can.
    std::string fault;

    /// These are empty for a run that is outside its table.
    std::span<const GeoSet> geoSetsOf(std::size_t cell) const;
    std::span<const Primitive> membersOf(const GeoSet& set) const;

    /// Calls `visit(cell, geoSet, primitive)` for every shape of every cell.
    template <typename Visit>
    void forListings(Visit&& visit) const {
        for (std::size_t cell = 0; fault.empty() && cell < cells.size(); ++cell) {
            for (const GeoSet& set : geoSetsOf(cell)) {
                for (const Primitive& member : membersOf(set)) {
                    visit(cell, set, member);
                }
            }
        }
    }
};

/// Where the grid lists one shape.
struct Filing {
    /// Unset if no cell lists it.
    std::optional<std::uint32_t> contents;
    /// The model whose own cell lists it; unset if the world's cells do.
    std::optional<std::uint32_t> model;

    bool operator==(const Filing&) const = default;
};

/// A box that the map lacks is read as one that holds everything.
Grid readGrid(const Lumps& lumps);
void writeGrid(Lumps& lumps, const Grid& grid);

/// For each of the `count` shapes of a kind.
std::vector<Filing> filingsOf(const Grid& grid, Primitive::Kind kind, std::size_t count);

/// For Property::bitNames.
std::vector<std::string> contentsBitNames();

} // namespace trestle::titanfall
