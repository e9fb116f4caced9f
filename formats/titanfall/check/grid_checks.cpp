#include "formats/titanfall/check/grid_checks.h"

#include "core/base/color_set.h"
#include "core/base/text.h"
#include "formats/titanfall/derive/refile.h"
#include "formats/titanfall/map/handles.h"

namespace trestle::titanfall {
namespace {

/// A triangle that reaches less far than this into a cell does not count as entering it.
constexpr double cellSlack = 1.0 / 64;

/// Finds the cells that a header's triangles enter but that do not list it.
class MissingCells {
public:
    /// A header can span a million cells, and so the count stops here.
    static constexpr std::size_t most = 1000;

    MissingCells(const GridLayout& layout, const std::vector<std::size_t>& listed)
        : layout_(layout), listed_(listed) {}

    std::size_t count() const { return missing_.size(); }
    /// As columns and rows.
    const std::set<std::pair<int, int>>& cells() const { return missing_; }

    bool listsAllOf(const Box& bounds) const {
        for (int row = layout_.cellOf(bounds.min().y()); row <= layout_.cellOf(bounds.max().y()); ++row) {
            for (int column = layout_.cellOf(bounds.min().x()); column <= layout_.cellOf(bounds.max().x());
                 ++column) {
                if (!lists(column, row)) {
                    return false;
                }
            }
        }
        return true;
    }

    void add(const Triangle& corners) {
        const Box bounds = boundsOf(corners);
        const auto [firstRow, lastRow] = cellsBetween(bounds.min().y(), bounds.max().y());
        // A triangle in a single row counts whole, however close to a border it lies.
        const double inset = firstRow == lastRow ? -cellSlack : cellSlack;
        for (int row = firstRow; row <= lastRow && count() < most; ++row) {
            const double low = row * double{layout_.cellSize};
            const Eigen::AlignedBox1d span =
                spanInStrip(corners, low + inset, low + layout_.cellSize - inset);
            const auto [firstColumn, lastColumn] =
                span.isEmpty() ? std::pair(0, -1) : cellsBetween(span.min()[0], span.max()[0]);
            for (int column = firstColumn; column <= lastColumn && count() < most; ++column) {
                if (!lists(column, row) && !isOnBorderOfListed(bounds, column, row)) {
                    missing_.emplace(column, row);
                }
            }
        }
    }

private:
    bool lists(int column, int row) const {
        const std::optional<std::size_t> cell = layout_.cellAt(column, row);
        return cell && std::ranges::binary_search(listed_, *cell);
    }

    /// A span too thin to enter any cell counts for that of its middle.
    std::pair<int, int> cellsBetween(double low, double high) const {
        const double middle = (low + high) / 2;
        return {layout_.cellOf(std::min(low + cellSlack, middle)),
                layout_.cellOf(std::max(high - cellSlack, middle))};
    }

    /// A wall that lies in the border between two cells may be listed in either.
    bool isOnBorderOfListed(const Box& bounds, int column, int row) const {
        const auto liesInBorder = [&](int axis, int cell) {
            return bounds.max()[axis] <= cell * double{layout_.cellSize} + cellSlack;
        };
        return (liesInBorder(0, column) && lists(column - 1, row)) ||
               (liesInBorder(1, row) && lists(column, row - 1));
    }

    /// The x that the triangle covers between two y.
    static Eigen::AlignedBox1d spanInStrip(const Triangle& corners, double low, double high) {
        Eigen::AlignedBox1d span;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vector3d from = corners[corner].cast<double>();
            const Vector3d edge = corners[(corner + 1) % 3].cast<double>() - from;
            if (from.y() >= low && from.y() <= high) {
                span.extend(from.head<1>());
            }
            for (const double border : {low, high}) {
                if (const double along = edge.y() == 0 ? -1 : (border - from.y()) / edge.y();
                    along >= 0 && along <= 1) {
                    span.extend((from + along * edge).head<1>());
                }
            }
        }
        return span;
    }

    const GridLayout& layout_;
    const std::vector<std::size_t>& listed_;
    std::set<std::pair<int, int>> missing_;
};

MissingCells missingCellsOf(const TriColl& header, const Box& bounds, const GridLayout& layout,
                            const std::vector<std::size_t>& listed) {
    MissingCells missing(layout, listed);
    if (!missing.listsAllOf(bounds)) {
        header.forSoundTriangles([&](std::size_t, const Triangle& corners) { missing.add(corners); });
    }
    return missing;
}

/// Each cell as a box that is as high as the header.
Overlay marksOfMissingCells(const MissingCells& missing, const Box& bounds, float cellSize) {
    Overlay overlay;
    for (const auto& [column, row] : missing.cells()) {
        const Vector3 low(static_cast<float>(column) * cellSize, static_cast<float>(row) * cellSize,
                          bounds.min().z());
        overlay.addSolidBox({low, low + Vector3(cellSize, cellSize, bounds.sizes().z())}, Affine::Identity(),
                            faultColor, 50);
    }
    overlay.explain({faultColor, "Grid cells that do not list it: it is not solid there"});
    return overlay;
}

bool hasListedShape(const Collision& collision, const OpenedMap& map, const Primitive& shape) {
    if (shape.kind == Primitive::Kind::Brush) {
        return shape.fullIndex() < collision.lumps.count(lump::brushes);
    }
    return shape.kind == Primitive::Kind::TriColl ? shape.fullIndex() < collision.table.headers.size()
                                                  : map.hasShape(shape);
}

double overhangOfGridBox(const TriColl& header, const Box& bounds, const TurnedBox& box) {
    if (!box.isTurned()) {
        return std::max(box.distanceOutside(bounds.min()), box.distanceOutside(bounds.max()));
    }
    double overhang = 0;
    header.forSoundTriangles([&](std::size_t, const Triangle& corners) {
        for (const Vector3& corner : corners) {
            overhang = std::max(overhang, box.distanceOutside(corner));
        }
    });
    return overhang;
}

/// What is wrong with a geo set, or "".
std::string faultOfGeoSet(const Collision& collision, const OpenedMap& map, const GeoSet& set) {
    const Grid& grid = collision.grid;
    if (grid.membersOf(set).size() != set.count) {
        return fmt::format("refers to {} primitives from {}, but there are only {}", set.count,
                           set.primitive.fullIndex(), grid.primitives.size());
    }
    for (const Primitive& member : grid.membersOf(set)) {
        if (const std::size_t contents = std::max(member.contents, set.primitive.contents);
            contents >= grid.contents.size()) {
            return fmt::format("refers to contents {}, but there are only {}", contents,
                               grid.contents.size());
        }
        if (!hasListedShape(collision, map, member)) {
            return fmt::format("refers to shape {} of kind 0x{:02X}, which the map does not have",
                               member.fullIndex(), static_cast<int>(member.kind));
        }
    }
    return {};
}

/// The first entry that leads nowhere, or "".
std::string strayGridEntry(const Collision& collision, const OpenedMap& map) {
    const Grid& grid = collision.grid;
    if (const std::size_t needed = grid.layout.worldCells() + collision.lumps.count(lump::models);
        grid.cells.size() != needed) {
        return fmt::format("the grid and the models need {} cells, but there are {}", needed,
                           grid.cells.size());
    }
    for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
        if (grid.geoSetsOf(cell).size() != grid.cells[cell].count) {
            return fmt::format("cell {} refers to {} geo sets from {}, but there are only {}", cell,
                               grid.cells[cell].count, grid.cells[cell].firstGeoSet, grid.geoSets.size());
        }
        for (const GeoSet& set : grid.geoSetsOf(cell)) {
            if (const std::string fault = faultOfGeoSet(collision, map, set); !fault.empty()) {
                return fmt::format("a geo set of cell {} {}", cell, fault);
            }
        }
    }
    return {};
}

} // namespace

std::vector<Problem> checkGrid(const Collision& collision, const OpenedMap& map) {
    const Grid& grid = collision.grid;
    std::vector<Problem> problems;
    if (!grid.fault.empty()) {
        return {{.object = handleOf(kind::lump, lump::grid), .rule = "grid-range", .message = grid.fault}};
    }
    if (std::string stray = strayGridEntry(collision, map); !stray.empty()) {
        problems.push_back({.object = handleOf(kind::lump, lump::cells),
                            .rule = "grid-range",
                            .message = std::move(stray),
                            .fix = "Remove the invalid entries"});
    }
    if (const std::set<std::uint16_t> groups = inconsistentGroups(grid); !groups.empty()) {
        problems.push_back(
            {Problem::Severity::Warning, handleOf(kind::lump, lump::geoSets), "grid-straddle",
             fmt::format(
                 "straddle group {} has different members in two cells, so a query may skip some ({} in all)",
                 *groups.begin(), counted(groups.size(), "group")),
             "Ungroup those entries"});
    }
    return problems;
}

FilingChecker::FilingChecker(const Collision& collision)
    : collision_(collision), listings_(collision.table.headers.size()) {
    collision.grid.forListings([&](std::size_t cell, const GeoSet& set, const Primitive& member) {
        if (member.kind == Primitive::Kind::TriColl && member.fullIndex() < listings_.size() &&
            member.contents < collision.grid.contents.size()) {
            Listings& listings = listings_[member.fullIndex()];
            listings.cells.push_back(cell);
            for (const PackedBox& box : {set.primitive.box, member.box}) {
                if (listings.boxes.empty() || listings.boxes.back() != box) {
                    listings.boxes.push_back(box);
                }
            }
        }
    });
}

std::vector<Problem> FilingChecker::check(std::uint32_t number, const Box& bounds) const {
    const Grid& grid = collision_.grid;
    const TriColl& header = collision_.table.headers[number];
    const Listings& listings = listings_[number];
    std::vector<Problem> problems;
    if (bounds.isEmpty() || !grid.fault.empty()) {
        return problems;
    }
    const bool fitsGrid = bounds.min().minCoeff() > -INT16_MAX && bounds.max().maxCoeff() < INT16_MAX;
    const auto report = [&](const char* rule, std::string message) {
        problems.push_back({.object = handleOf(kind::tricoll, number),
                            .rule = rule,
                            .message = std::move(message),
                            .fix = fitsGrid ? "Add it to the grid again" : ""});
    };
    const bool inModelCell = !listings.cells.empty() && listings.cells.back() >= grid.layout.worldCells();
    if (const std::size_t missing =
            inModelCell ? 0 : missingCellsOf(header, bounds, grid.layout, listings.cells).count();
        missing > 0) {
        report("grid-missing",
               fmt::format("it is missing from {}{} of the cells that it overlaps, and is not solid there",
                           missing, missing < MissingCells::most ? "" : " or more"));
        problems.back().marks = [header, bounds, layout = grid.layout, listed = listings.cells] {
            return marksOfMissingCells(missingCellsOf(header, bounds, layout, listed), bounds,
                                       layout.cellSize);
        };
    }
    for (const PackedBox& box : listings.boxes) {
        if (const double overhang = overhangOfGridBox(header, bounds, unpackBox(box));
            overhang > gridBoxMargin) {
            report("grid-bounds",
                   fmt::format("it extends beyond its box in the grid by {:.3g} units, which leaves a hole",
                               overhang));
            break;
        }
    }
    return problems;
}

} // namespace trestle::titanfall
