#include "formats/titanfall/derive/refile.h"

#include <map>
#include <unordered_map>

namespace trestle::titanfall {
namespace {

constexpr std::size_t mostGeoSets = UINT16_MAX;

/// Encloses all that the members' boxes do, as far as 16 bits reach.
PackedBox boxAround(std::span<const Primitive> members) {
    const Box world(Vector3::Constant(1 - INT16_MAX), Vector3::Constant(INT16_MAX - 1));
    Box bounds;
    for (const Primitive& member : members) {
        const TurnedBox box = unpackBox(member.box);
        // The stored axes need not have unit length, and a box with none has no sides.
        const double squaredLength = box.cos * box.cos + box.sin * box.sin;
        Vector3d reach = box.extents.cwiseAbs();
        if (squaredLength > 0) {
            const Eigen::Matrix2d turn{{box.cos, box.sin}, {box.sin, box.cos}};
            reach.head<2>() = (turn.cwiseAbs() * reach.head<2>() / squaredLength).eval();
        } else {
            reach.head<2>().setConstant(UINT16_MAX);
        }
        for (const Vector3d& corner : {Vector3d(box.centre - reach), Vector3d(box.centre + reach)}) {
            bounds.extend(corner.cast<float>().cwiseMax(world.min()).cwiseMin(world.max()));
        }
    }
    return gridBoxOf(bounds);
}

class GridBuilder {
public:
    GridBuilder(const Grid& old, const GridLayout& layout, std::size_t models)
        : old_(old), grid_{.layout = layout,
                           .straddleGroups = old.straddleGroups,
                           .firstBrushPlane = old.firstBrushPlane,
                           .contents = old.contents},
          cells_(layout.worldCells() + models) {}

    void carryOver(const CarryShape& carry) {
        carryRuns(carry);
        for (std::size_t cell = 0; cell < old_.cells.size(); ++cell) {
            const std::size_t target = newPlaceOf(cell);
            for (const GeoSet& set : old_.geoSetsOf(cell)) {
                if (const std::optional<GeoSet> carried = carriedSet(set, carry);
                    carried && target < cells_.size()) {
                    cells_[target].carried.push_back(*carried);
                    ++geoSets_;
                    countListings(carried->count);
                }
            }
        }
    }

    void add(const NewShape& shape) {
        const Primitive primitive{shape.kind, shape.index, contentsIndex(shape.contents),
                                  gridBoxOf(shape.bounds)};
        const GridLayout& layout = grid_.layout;
        if (shape.model) {
            addTo(layout.worldCells() + *shape.model, primitive);
            return;
        }
        const CellRange range = layout.cellsNear(shape.bounds);
        for (int row = range.min().y(); row <= range.max().y(); ++row) {
            for (int column = range.min().x(); column <= range.max().x(); ++column) {
                addTo(layout.cellAt(column, row).value_or(cells_.size()), primitive);
            }
        }
    }

    Grid finish() {
        mergeNewShapes();
        mergeFullestCells();
        if (geoSets_ > mostGeoSets) {
            fail("the collision grid exceeds its limit of 65,535 geo sets, since {} cells have shapes; keep "
                 "the collision to a smaller area",
                 geoSets_);
        }
        for (const CellLists& cell : cells_) {
            grid_.cells.push_back(
                {static_cast<std::uint16_t>(grid_.geoSets.size()), static_cast<std::uint16_t>(cell.size())});
            grid_.geoSets.insert(grid_.geoSets.end(), cell.carried.begin(), cell.carried.end());
            for (const Primitive& primitive : cell.added) {
                grid_.geoSets.push_back({.primitive = primitive});
            }
        }
        return std::move(grid_);
    }

private:
    struct CellLists {
        std::vector<GeoSet> carried;
        std::vector<Primitive> added;

        std::size_t size() const { return carried.size() + added.size(); }
    };

    /// Of Grid::primitives: the first, and how many.
    using Run = std::pair<std::uint32_t, std::uint16_t>;
    using MemberKey = std::tuple<Primitive::Kind, std::uint32_t, std::uint8_t, PackedBox>;

    static void requireRoomForPrimitives(std::size_t count) {
        if (count > Primitive::indexLimit) {
            fail("the collision grid exceeds its limit of {} primitives; use fewer or smaller shapes",
                 Primitive::indexLimit);
        }
    }

    void countListings(std::size_t more) { requireRoomForPrimitives(listings_ += more); }

    /// This comes first, since it leaves the map's own geo sets as they are.
    void mergeNewShapes() {
        for (CellLists& cell : cells_) {
            if (geoSets_ > mostGeoSets && cell.added.size() > 1) {
                geoSets_ -= cell.added.size() - 1;
                cell.carried.push_back(groupOf(cell.added));
                cell.added.clear();
            }
        }
    }

    /// A cell is merged as a whole, so that a straddle group is never left with part of its members.
    void mergeFullestCells() {
        std::vector<CellLists*> fullest;
        for (CellLists& cell : cells_) {
            if (geoSets_ > mostGeoSets && cell.size() > 1) {
                fullest.push_back(&cell);
            }
        }
        std::ranges::stable_sort(fullest, std::greater(), &CellLists::size);
        for (std::size_t next = 0; next < fullest.size() && geoSets_ > mostGeoSets; ++next) {
            CellLists& cell = *fullest[next];
            std::vector<Primitive> members;
            for (const GeoSet& set : cell.carried) {
                std::ranges::copy(grid_.membersOf(set), std::back_inserter(members));
            }
            std::ranges::copy(cell.added, std::back_inserter(members));
            geoSets_ -= cell.size() - 1;
            cell = {.carried = {groupOf(members)}};
        }
    }

    std::size_t newPlaceOf(std::size_t cell) const {
        const GridLayout& before = old_.layout;
        if (cell >= before.worldCells()) {
            return cell - before.worldCells() + grid_.layout.worldCells();
        }
        const auto place = static_cast<int>(cell);
        return grid_.layout
            .cellAt(before.firstColumn + place % before.columns, before.firstRow + place / before.columns)
            .value_or(cells_.size());
    }

    std::optional<Primitive> carriedShape(Primitive shape, const CarryShape& carry) const {
        const std::optional<std::uint16_t> index =
            shape.contents < old_.contents.size() ? carry(shape) : std::nullopt;
        shape.index = index.value_or(0);
        return index ? std::optional(shape) : std::nullopt;
    }

    /// Each run is carried once and in its old order, so that all copies of a geo set stay alike.
    void carryRuns(const CarryShape& carry) {
        for (std::size_t cell = 0; cell < old_.cells.size(); ++cell) {
            for (const GeoSet& set : old_.geoSetsOf(cell)) {
                if (old_.membersOf(set).size() > 1) {
                    runs_.try_emplace({set.primitive.fullIndex(), set.count});
                }
            }
        }
        for (auto& [run, carried] : runs_) {
            std::vector<Primitive> members;
            for (const Primitive& member : std::span(old_.primitives).subspan(run.first, run.second)) {
                if (const std::optional<Primitive> kept = carriedShape(member, carry)) {
                    members.push_back(*kept);
                }
            }
            if (members.size() == 1) {
                carried = GeoSet{.primitive = members.front()};
            } else if (!members.empty()) {
                carried = GeoSet{.count = static_cast<std::uint16_t>(members.size()),
                                 .primitive = Primitive().withIndex(store(members))};
            }
        }
    }

    std::optional<GeoSet> carriedSet(GeoSet set, const CarryShape& carry) {
        if (set.count == 1) {
            const std::optional<Primitive> kept = carriedShape(set.primitive, carry);
            return kept ? std::optional(GeoSet{set.straddleGroup, 1, *kept}) : std::nullopt;
        }
        const std::optional<GeoSet> run =
            old_.membersOf(set).empty() ? std::nullopt : runs_.at({set.primitive.fullIndex(), set.count});
        if (!run) {
            return std::nullopt;
        }
        if (run->count == 1) {
            return GeoSet{set.straddleGroup, 1, run->primitive};
        }
        set.count = run->count;
        set.primitive = set.primitive.withIndex(run->primitive.fullIndex());
        if (set.primitive.contents >= old_.contents.size()) {
            set.primitive.contents = coveringContents(grid_.membersOf(set));
        }
        return set;
    }

    void addTo(std::size_t cell, const Primitive& primitive) {
        if (cell >= cells_.size()) {
            fail("a shape belongs to a model that the map does not have");
        }
        cells_[cell].added.push_back(primitive);
        ++geoSets_;
        countListings(1);
    }

    std::uint32_t store(std::span<const Primitive> members) {
        const std::size_t first = grid_.primitives.size();
        grid_.primitives.insert(grid_.primitives.end(), members.begin(), members.end());
        requireRoomForPrimitives(grid_.primitives.size());
        return first;
    }

    GeoSet groupOf(std::span<const Primitive> members) {
        if (members.size() > UINT16_MAX) {
            fail("a cell of the collision grid exceeds its limit of 65,535 shapes");
        }
        std::vector<MemberKey> key;
        for (const Primitive& member : members) {
            key.emplace_back(member.kind, member.fullIndex(), member.contents, member.box);
        }
        const auto [group, isNew] = merged_.try_emplace(std::move(key));
        if (isNew) {
            group->second = {
                .count = static_cast<std::uint16_t>(members.size()),
                .primitive =
                    Primitive{.contents = coveringContents(members), .box = boxAround(members)}.withIndex(
                        store(members))};
        }
        return group->second;
    }

    std::uint8_t coveringContents(std::span<const Primitive> members) {
        std::uint32_t mask = 0;
        for (const Primitive& member : members) {
            mask |= grid_.contents[member.contents];
        }
        return contentsIndex(mask);
    }

    std::uint8_t contentsIndex(std::uint32_t mask) {
        const std::size_t index = std::ranges::find(grid_.contents, mask) - grid_.contents.begin();
        if (index >= mostContentsMasks) {
            fail("the map exceeds its limit of {} different contents", mostContentsMasks);
        }
        if (index == grid_.contents.size()) {
            grid_.contents.push_back(mask);
        }
        return index;
    }

    const Grid& old_;
    Grid grid_;
    std::vector<CellLists> cells_;
    std::map<Run, std::optional<GeoSet>> runs_;
    /// Cells with the same shapes share one run of primitives.
    std::map<std::vector<MemberKey>, GeoSet> merged_;
    std::size_t geoSets_ = 0;
    std::size_t listings_ = 0;
};

} // namespace

PackedBox gridBoxOf(const Box& bounds) {
    const std::optional<PackedBox> box = packBox(bounds.min().cast<double>(), bounds.max().cast<double>(), 1);
    if (!box || bounds.min().minCoeff() < -INT16_MAX || bounds.max().maxCoeff() > INT16_MAX) {
        fail("it would exceed the limit of 32,767 units from the origin");
    }
    return *box;
}

Grid refiled(const Grid& grid, std::size_t models, const CarryShape& carry, std::span<const NewShape> added) {
    GridLayout layout = grid.layout;
    for (const NewShape& shape : added) {
        layout = shape.model ? layout : layout.covering(shape.bounds);
    }
    GridBuilder builder(grid, layout, models);
    builder.carryOver(carry);
    for (const NewShape& shape : added) {
        builder.add(shape);
    }
    return builder.finish();
}

std::set<std::uint16_t> inconsistentGroups(const Grid& grid) {
    // A group, and below it a member's kind and index.
    using Listing = std::uint64_t;
    std::unordered_map<std::uint16_t, std::vector<Listing>> firstSeen;
    std::set<std::uint16_t> inconsistent;
    std::vector<Listing> listings;
    for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
        listings.clear();
        for (const GeoSet& set : grid.geoSetsOf(cell)) {
            for (const Primitive& member :
                 set.straddleGroup == 0 ? std::span<const Primitive>() : grid.membersOf(set)) {
                listings.push_back(Listing{set.straddleGroup} << 32 |
                                   static_cast<Listing>(member.kind) << 24 | member.fullIndex());
            }
        }
        std::ranges::sort(listings);
        listings.erase(std::unique(listings.begin(), listings.end()), listings.end());
        for (auto first = listings.begin(), last = first; first != listings.end(); first = last) {
            const auto group = static_cast<std::uint16_t>(*first >> 32);
            last =
                std::find_if(first, listings.end(), [&](Listing listing) { return listing >> 32 != group; });
            const std::vector<Listing>& known = firstSeen.try_emplace(group, first, last).first->second;
            if (!std::equal(first, last, known.begin(), known.end())) {
                inconsistent.insert(group);
            }
        }
    }
    return inconsistent;
}

} // namespace trestle::titanfall
