#include "formats/titanfall/probe/game_search.h"

#include "formats/titanfall/check/grid_checks.h"
#include "formats/titanfall/check/header_checks.h"

#include <set>

namespace trestle::titanfall {
namespace {

class GameWalker {
public:
    GameWalker(const MapState& state, const Collision& collision, const Ray& ray, bool withBrushes)
        : state_(state), collision_(collision), grid_(collision.grid), ray_(ray), local_(ray),
          withBrushes_(withBrushes) {}

    GameSearch run() {
        if (grid_.fault.empty()) {
            walkWorldCells();
            walkModelCells();
        }
        return std::move(search_);
    }

private:
    using Through = GameSearch::Step::Through;

    double reach() const {
        constexpr double endless = std::numeric_limits<double>::max();
        return std::min(search_.hit ? search_.hit->distance : endless,
                        search_.brushHit ? search_.brushHit->entry.distance : endless);
    }

    /// The distance at which the ray first is over the grid, if it ever is.
    std::optional<double> entryDistance() const {
        const GridLayout& layout = grid_.layout;
        const Eigen::Array2d low = Eigen::Array2d(layout.firstColumn, layout.firstRow) * layout.cellSize;
        const Eigen::Array2d high = low + Eigen::Array2d(layout.columns, layout.rows) * layout.cellSize;
        double entry = 0;
        double exit = reach();
        for (int axis = 0; axis < 2; ++axis) {
            const double start = ray_.origin[axis];
            const double step = ray_.direction[axis];
            if (step != 0) {
                entry = std::max(entry, ((step > 0 ? low[axis] : high[axis]) - start) / step);
                exit = std::min(exit, ((step > 0 ? high[axis] : low[axis]) - start) / step);
            } else if (start < low[axis] || start >= high[axis]) {
                return std::nullopt;
            }
        }
        return entry <= exit && layout.worldCells() > 0 ? std::optional(entry) : std::nullopt;
    }

    /// The distance at which the ray leaves a column (axis 0) or a row (axis 1).
    double exitDistance(int axis, int cell) const {
        const double step = ray_.direction[axis];
        return step == 0
                   ? std::numeric_limits<double>::infinity()
                   : ((cell + (step > 0 ? 1 : 0)) * double{grid_.layout.cellSize} - ray_.origin[axis]) / step;
    }

    void walkWorldCells() {
        const GridLayout& layout = grid_.layout;
        const std::optional<double> entry = entryDistance();
        if (!entry) {
            return;
        }
        const Vector3d start = ray_.origin.cast<double>() + *entry * ray_.direction.cast<double>();
        std::array place{
            std::clamp(layout.cellOf(start.x()), layout.firstColumn, layout.firstColumn + layout.columns - 1),
            std::clamp(layout.cellOf(start.y()), layout.firstRow, layout.firstRow + layout.rows - 1)};
        while (const std::optional<std::size_t> cell = layout.cellAt(place[0], place[1])) {
            search_.steps.push_back({Through::WorldCell, static_cast<std::uint32_t>(*cell)});
            searchCell(*cell);
            const int axis = exitDistance(0, place[0]) <= exitDistance(1, place[1]) ? 0 : 1;
            if (!(exitDistance(axis, place.at(axis)) <= reach())) {
                return;
            }
            place.at(axis) += ray_.direction[axis] > 0 ? 1 : -1;
        }
    }

    void walkModelCells() {
        for (std::size_t cell = grid_.layout.worldCells(); cell < grid_.cells.size(); ++cell) {
            const auto model = static_cast<std::uint32_t>(cell - grid_.layout.worldCells());
            placement_ = &state_.placementOfModel(model);
            const Matrix3 toModel = placement_->linear().transpose();
            local_ = {toModel * (ray_.origin - placement_->translation()), toModel * ray_.direction};
            search_.steps.push_back({Through::ModelCell, model});
            searchCell(cell);
            // Every ray tries every model, so only those that it enters are worth telling.
            if (search_.steps.back().through == Through::ModelCell) {
                search_.steps.pop_back();
            }
        }
    }

    bool wasSearchedElsewhere(std::uint16_t group, std::size_t cell) {
        return group != 0 && firstCells_.try_emplace(group, cell).first->second != cell;
    }

    bool meetsGridBox(const Primitive& shape) const {
        return unpackBox(shape.box).meets(local_, reach(), gridBoxMargin);
    }

    void searchCell(std::size_t cell) {
        for (const GeoSet& set : grid_.geoSetsOf(cell)) {
            if (wasSearchedElsewhere(set.straddleGroup, cell) || !meetsGridBox(set.primitive)) {
                continue;
            }
            for (const Primitive& member : grid_.membersOf(set)) {
                if (member.kind == Primitive::Kind::TriColl &&
                    member.fullIndex() < collision_.table.headers.size() && meetsGridBox(member) &&
                    headers_.insert(member.fullIndex()).second) {
                    searchHeader(member.fullIndex());
                } else if (withBrushes_ && member.kind == Primitive::Kind::Brush &&
                           member.fullIndex() < state_.brushes().count() && meetsGridBox(member) &&
                           brushes_.insert(member.fullIndex()).second) {
                    testBrush(member.fullIndex());
                }
            }
        }
    }

    void testBrush(std::uint32_t number) {
        search_.steps.push_back({Through::Brush, number});
        if (const std::optional<BrushHit> hit = meetBrush(state_, state_.brushes().rowAt(number), ray_);
            hit && hit->entry.distance < reach()) {
            search_.brushHit = hit;
        }
    }

    void searchHeader(std::uint32_t number) {
        const TriColl& header = collision_.table.headers[number];
        search_.steps.push_back({Through::Header, number});
        if (NodeTree(header.triangleCount()).size() == 0) {
            testTriangles(number, NodeTree::Numbers(0, header.triangleCount()));
        } else if (header.hasNodeSpace()) {
            searchNodes(number, header.tree().roots());
        }
    }

    void searchNodes(std::uint32_t number, NodeTree::Numbers nodes) {
        const TriColl& header = collision_.table.headers[number];
        for (const std::size_t node : nodes) {
            if (header.nodeBox(node).meets(local_, reach(), nodeMargin)) {
                search_.steps.push_back({Through::Node, number, static_cast<std::uint32_t>(node)});
                searchNodes(number, header.tree().children(node));
                testTriangles(number, header.tree().ownTriangles(node));
            }
        }
    }

    void testTriangles(std::uint32_t number, NodeTree::Numbers triangles) {
        for (const std::size_t triangle : triangles) {
            const std::optional<Triangle> corners = collision_.table.headers[number].corners(triangle);
            if (const auto distance =
                    corners ? meetFromFront(ray_, placed(*placement_, *corners)) : std::nullopt) {
                keepNearer(search_.hit, {{number, static_cast<std::uint32_t>(triangle)}, *distance});
            }
        }
    }

    const MapState& state_;
    const Collision& collision_;
    const Grid& grid_;
    Ray ray_;
    /// The model that is being searched, and the ray in its space.
    const Affine* placement_ = &state_.placementOfModel(0);
    Ray local_;
    /// By straddle group.
    std::map<std::uint16_t, std::size_t> firstCells_;
    std::set<std::uint32_t> headers_;
    std::set<std::uint32_t> brushes_;
    bool withBrushes_;
    GameSearch search_;
};

} // namespace

GameSearch searchAsTheGame(const MapState& state, const Collision& collision, const Ray& ray) {
    return GameWalker(state, collision, ray, false).run();
}

GameSearch searchAsTheGame(const OpenedMap& map, const Collision& collision, const Ray& ray) {
    const std::shared_ptr<const OpenedMap> borrowed(std::shared_ptr<void>(), &map);
    return searchAsTheGame(MapState(borrowed), collision, ray);
}

GameSearch searchAllShapesAsTheGame(const MapState& state, const Collision& collision, const Ray& ray) {
    return GameWalker(state, collision, ray, true).run();
}

} // namespace trestle::titanfall
