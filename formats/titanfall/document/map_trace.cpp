#include "formats/titanfall/document/map_document.h"
#include "formats/titanfall/document/overlay_shapes.h"
#include "formats/titanfall/probe/game_search.h"

namespace trestle::titanfall {
namespace {

using SearchStep = GameSearch::Step;

constexpr Color rayColor{255, 255, 255};
constexpr Color holeColor{255, 60, 60};

Trace::Step describeWorldCell(Overlay& overlay, const Grid& grid, std::uint32_t cell, float height) {
    const GridLayout& layout = grid.layout;
    const int column = layout.firstColumn + static_cast<int>(cell) % layout.columns;
    const int row = layout.firstRow + static_cast<int>(cell) / layout.columns;
    const auto corner = [&](int side) {
        return Vector3(static_cast<float>(column + (side + 1) / 2 % 2) * layout.cellSize,
                       static_cast<float>(row + side / 2 % 2) * layout.cellSize, height);
    };
    for (int side = 0; side < 4; ++side) {
        overlay.lines.push_back({corner(side), corner(side + 1), {110, 150, 190}});
    }
    return {
        {},
        fmt::format("cell {} (column {}, row {}), geo sets: {}", cell, column, row, grid.cells[cell].count)};
}

Trace::Step describeStep(Overlay& overlay, const MapState& state, const Collision& collision,
                         const SearchStep& step, float height) {
    if (step.through == SearchStep::Through::WorldCell) {
        return describeWorldCell(overlay, collision.grid, step.number, height);
    }
    if (step.through == SearchStep::Through::ModelCell) {
        return {{}, fmt::format("the cell of model {}", step.number)};
    }
    const std::uint32_t key = state.keyOf(step.number);
    if (step.through == SearchStep::Through::Header) {
        return {handleOf(kind::tricoll, key), "its box in the grid"};
    }
    const TriColl& header = collision.table.headers[step.number];
    addNodeBox(overlay, header, step.node, state.placementOf(key));
    return {handleOf(kind::node, key, step.node),
            header.tree().isLeaf(step.node) ? "leaf node" : "inner node"};
}

/// Why the game's search did not come to a triangle.
std::string explainHole(const Collision& collision, const GameSearch& search, const Bevel& missed) {
    const auto passed = [&](SearchStep::Through through, std::size_t node) {
        return std::ranges::any_of(search.steps, [&](const SearchStep& step) {
            return step.through == through && step.number == missed.header && step.node == node;
        });
    };
    if (!passed(SearchStep::Through::Header, 0)) {
        return fmt::format("the collision grid does not lead to header {} along this ray", missed.header);
    }
    std::optional<std::size_t> barrier;
    for (auto node = collision.table.headers[missed.header].tree().leafOf(missed.triangle); node;
         node = NodeTree::parent(*node)) {
        barrier = passed(SearchStep::Through::Node, *node) ? barrier : node;
    }
    return barrier ? fmt::format("the ray misses node {} of header {}, which is above triangle {}", *barrier,
                                 missed.header, missed.triangle)
                   : fmt::format("the nodes of header {} do not lead to triangle {}", missed.header,
                                 missed.triangle);
}

} // namespace

Trace MapDocument::trace(const Ray& ray) const {
    if (!ray.origin.allFinite() || !ray.direction.allFinite() || ray.direction.isZero(0)) {
        fail("a ray needs an origin and a direction that are numbers");
    }
    const std::shared_ptr<const Collision> current = collision();
    const std::optional<RayHit> exact = searchExactly(indexOf(state_, *current), ray);
    const GameSearch search = searchAsTheGame(opened(), *current, ray);

    Trace result;
    const Vector3 end = ray.at(exact ? static_cast<float>(exact->distance) : 4096);
    result.steps.reserve(search.steps.size());
    result.overlay.lines.reserve(12 * search.steps.size() + 4);
    result.overlay.lines.push_back({ray.origin, end, rayColor});
    for (const SearchStep& step : search.steps) {
        result.steps.push_back(
            describeStep(result.overlay, state_, *current, step, exact ? end.z() : ray.origin.z()));
    }
    if (const std::optional<Triangle> corners = exact ? current->corners(exact->triangle) : std::nullopt;
        exact && corners) {
        const std::uint32_t key = state_.keyOf(exact->triangle.header);
        const Triangle face = placed(state_.placementOf(key), *corners);
        const Vector3 point =
            (ray.origin.cast<double>() + exact->distance * ray.direction.cast<double>()).cast<float>();
        result.hit = {handleOf(kind::tricoll, key), handleOf(kind::triangle, key, exact->triangle.triangle),
                      static_cast<float>(exact->distance), point, frontNormal(face).cast<float>()};
        // Another triangle at the same place stops the ray just as well.
        if (!search.hit || search.hit->distance > exact->distance + 1e-3) {
            result.hole = explainHole(*current, search, exact->triangle);
        }
        addLitFace(result.overlay, face, result.hole.empty() ? litColor : holeColor);
    }
    return result;
}

} // namespace trestle::titanfall
