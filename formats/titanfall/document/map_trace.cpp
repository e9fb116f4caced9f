#include "core/document/trace_marks.h"
#include "formats/titanfall/document/map_document.h"
#include "formats/titanfall/document/overlay_shapes.h"
#include "formats/titanfall/document/shell.h"
#include "formats/titanfall/probe/game_search.h"

namespace trestle::titanfall {
namespace {

using SearchStep = GameSearch::Step;

Trace::Step describeWorldCell(Overlay& overlay, const Grid& grid, std::uint32_t cell, float height) {
    const GridLayout& layout = grid.layout;
    const int column = layout.firstColumn + static_cast<int>(cell) % layout.columns;
    const int row = layout.firstRow + static_cast<int>(cell) / layout.columns;
    const auto corner = [&](int side) {
        return Vector3(static_cast<float>(column + (side + 1) / 2 % 2) * layout.cellSize,
                       static_cast<float>(row + side / 2 % 2) * layout.cellSize, height);
    };
    for (int side = 0; side < 4; ++side) {
        overlay.lines.push_back({corner(side), corner(side + 1), gridCellColor});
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
    if (step.through == SearchStep::Through::Brush) {
        return {handleOf(kind::brush, state.brushes().rowAt(step.number)), "its box in the grid"};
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

void requireUsableRay(const Ray& ray) {
    if (!ray.origin.allFinite() || !ray.direction.allFinite() || ray.direction.isZero(0)) {
        fail("a ray needs an origin and a direction that are finite numbers");
    }
}

Vector3 pointAlong(const Ray& ray, double distance) {
    return (ray.origin.cast<double>() + distance * ray.direction.cast<double>()).cast<float>();
}

/// The ray as far as `distance`, and the game's steps along it.
Trace tracePath(const MapState& state, const Collision& collision, const GameSearch& search, const Ray& ray,
                std::optional<double> distance) {
    Trace path;
    const Vector3 end = ray.at(static_cast<float>(distance.value_or(4096)));
    path.steps.reserve(search.steps.size());
    path.overlay.lines.reserve(12 * search.steps.size() + 4);
    addProbeRay(path.overlay, ray.origin, end);
    for (const SearchStep& step : search.steps) {
        path.steps.push_back(
            describeStep(path.overlay, state, collision, step, distance ? end.z() : ray.origin.z()));
    }
    const auto explain = [&](SearchStep::Through through, Color color, const char* text) {
        if (std::ranges::find(search.steps, through, &SearchStep::through) != search.steps.end()) {
            path.overlay.explain({color, text, LegendEntry::Swatch::Line});
        }
    };
    explain(SearchStep::Through::WorldCell, gridCellColor, "Grid cells that it crosses");
    explain(SearchStep::Through::Node, enteredBoxColor, "Node boxes that it enters");
    return path;
}

/// For corners that are clockwise from the front.
void addHitFace(Trace& trace, const Triangle& corners) {
    if (trace.hole.empty()) {
        addLitFace(trace.overlay, corners, litColor);
        trace.overlay.explain({litColor, "The face that it hits"});
    } else {
        // Not filled, so that the triangle's own overlay can show which part of it is the hole.
        addThickOutline(trace.overlay, corners, faultColor);
        trace.overlay.explain({faultColor, "A hole: the game misses this face", LegendEntry::Swatch::Line});
    }
}

Trace::Hit hitOnTriangle(const MapState& state, const Ray& ray, const RayHit& found, const Triangle& face) {
    const std::uint32_t key = state.keyOf(found.triangle.header);
    return {handleOf(kind::tricoll, key), handleOf(kind::triangle, key, found.triangle.triangle),
            static_cast<float>(found.distance), pointAlong(ray, found.distance),
            frontNormal(face).cast<float>()};
}

/// Those of `backs` that come before the trace's hit.
void addBackFaces(Trace& trace, const MapDocument& map, const Collision& collision, const Ray& ray,
                  const std::vector<RayHit>& backs) {
    std::vector<Trace::Hit> faces;
    for (const RayHit& back : backs) {
        const std::optional<Triangle> corners = collision.corners(back.triangle);
        if (corners && (!trace.hit || back.distance < trace.hit->distance - sameHitDistance)) {
            const Affine& placement = map.state().placementOf(map.state().keyOf(back.triangle.header));
            faces.push_back(hitOnTriangle(map.state(), ray, back, placed(placement, *corners)));
        }
    }
    setBackFaces(trace, map, std::move(faces));
}

/// Another shape at the same place stops the ray just as well.
bool stopsWithin(const GameSearch& search, double distance) {
    return (search.hit && search.hit->distance <= distance + sameHitDistance) ||
           (search.brushHit && search.brushHit->entry.distance <= distance + sameHitDistance);
}

Trace traceToTriangle(const MapState& state, const Collision& collision, const GameSearch& search,
                      const Ray& ray, const std::optional<RayHit>& exact) {
    Trace result =
        tracePath(state, collision, search, ray, exact ? std::optional(exact->distance) : std::nullopt);
    if (const std::optional<Triangle> corners = exact ? collision.corners(exact->triangle) : std::nullopt;
        exact && corners) {
        const std::uint32_t key = state.keyOf(exact->triangle.header);
        const Triangle face = placed(state.placementOf(key), *corners);
        result.hit = hitOnTriangle(state, ray, *exact, face);
        if (!stopsWithin(search, exact->distance)) {
            result.hole = explainHole(collision, search, exact->triangle);
        }
        addHitFace(result, face);
    }
    return result;
}

Trace traceToBrush(const MapState& state, const Collision& collision, const GameSearch& search,
                   const Ray& ray, const BrushHit& exact) {
    const double distance = exact.entry.distance;
    Trace result = tracePath(state, collision, search, ray, distance);
    result.hit = {handleOf(kind::brush, exact.brush),
                  {},
                  static_cast<float>(distance),
                  pointAlong(ray, distance),
                  exact.entry.normal};
    if (!stopsWithin(search, distance)) {
        result.hole = fmt::format("the collision grid does not lead to brush {} along this ray",
                                  state.brushes().numberOf(exact.brush));
    }
    const Affine& placement = state.placementOfBrush(exact.brush);
    for (const BrushFace& face : facesOf(state.brushes()[exact.brush].stored.shape)) {
        for (std::size_t corner = 2; face.side == exact.entry.side && corner < face.corners.size();
             ++corner) {
            addHitFace(result,
                       placed(placement, {face.corners[0], face.corners[corner], face.corners[corner - 1]}));
        }
    }
    return result;
}

/// The brush that stops the ray before the triangle does, if any. Where surfaces coincide, as a clip does
/// with the wall it covers, the one that is not shell is meant.
std::optional<BrushHit> brushBefore(const MapState& state, const Collision& collision, const Ray& ray,
                                    const std::optional<RayHit>& triangle) {
    const std::vector<BrushHit> hits = searchBrushes(state, collision, ray);
    if (hits.empty()) {
        return std::nullopt;
    }
    const auto shellOfHit = [&](const BrushHit& hit) { return shellOfBrush(state, hit.brush); };
    const BrushHit& best = hits.size() == 1 ? hits.front() : *std::ranges::min_element(hits, {}, shellOfHit);
    if (triangle && std::abs(triangle->distance - best.entry.distance) <= sameHitDistance) {
        return shellOfHit(best) < shellOfHeader(state, state.keyOf(triangle->triangle.header))
                   ? std::optional(best)
                   : std::nullopt;
    }
    return !triangle || best.entry.distance < triangle->distance ? std::optional(best) : std::nullopt;
}

} // namespace

Trace MapDocument::trace(const Ray& ray) const {
    requireUsableRay(ray);
    const std::shared_ptr<const Collision> current = collision();
    std::vector<RayHit> backs;
    const std::optional<RayHit> exact = searchExactly(indexOf(state_, *current), ray, backs);
    Trace result = traceToTriangle(state_, *current, searchAsTheGame(state_, *current, ray), ray, exact);
    if (const std::optional<BrushHit> brush = brushBefore(state_, *current, ray, exact);
        brush && (!exact || brush->entry.distance < exact->distance - sameHitDistance)) {
        result.note =
            fmt::format("brush/{} {} at distance {}; add --brushes to hit brushes too",
                        state_.brushes().numberOf(brush->brush), exact ? "is nearer," : "is on the ray,",
                        static_cast<float>(brush->entry.distance));
    }
    addBackFaces(result, *this, *current, ray, backs);
    return result;
}

Trace MapDocument::traceAllShapes(const Ray& ray) const {
    requireUsableRay(ray);
    const std::shared_ptr<const Collision> current = collision();
    std::vector<RayHit> backs;
    const std::optional<RayHit> exact = searchExactly(indexOf(state_, *current), ray, backs);
    const GameSearch search = searchAllShapesAsTheGame(state_, *current, ray);
    const std::optional<BrushHit> brush = brushBefore(state_, *current, ray, exact);
    Trace result = brush ? traceToBrush(state_, *current, search, ray, *brush)
                         : traceToTriangle(state_, *current, search, ray, exact);
    addBackFaces(result, *this, *current, ray, backs);
    return result;
}

} // namespace trestle::titanfall
