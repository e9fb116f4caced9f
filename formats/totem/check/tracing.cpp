#include "formats/totem/check/tracing.h"

#include "core/document/trace_marks.h"
#include "formats/totem/shape/enclosing.h"
#include "formats/totem/shape/grid.h"
#include "formats/totem/shape/tessellator.h"
#include "formats/totem/view/overlays.h"

namespace trestle::totem {
namespace {

bool rayMeetsBox(const Ray& ray, const Box& box, float reach) {
    const Eigen::Array3f inverse = ray.direction.array().unaryExpr(
        [](float step) { return 1 / (std::abs(step) < 1e-20F ? 1e-20F : step); });
    const Eigen::Array3f low = (box.min() - ray.origin).array() * inverse;
    const Eigen::Array3f high = (box.max() - ray.origin).array() * inverse;
    return std::max(low.min(high).maxCoeff(), 0.0F) <= std::min(low.max(high).minCoeff(), reach);
}

void tracePlacement(const LevelState& state, FileIndex node, FileIndex file, const Ray& ray, Trace& trace) {
    static const Tessellator tessellator(checkSteps);
    const std::vector<std::uint32_t>& indices = tessellator.indices();
    const SurfaceState& surface = state.surface(file);
    const Affine world = state.world(node);
    const float front = world.linear().determinant() < 0 ? -1.0F : 1.0F;
    float reach = trace.hit ? trace.hit->distance : std::numeric_limits<float>::max();
    std::vector<Vector3> points;
    for (const std::uint32_t patch : surface.topology().soundPatches) {
        Net net = surface.net(patch);
        for (Vector3& point : net) {
            point = world * point;
        }
        if (!rayMeetsBox(ray, padded(boxOf(net)), reach)) {
            continue;
        }
        const Handle face = nodePartOf(state, node, {patchKind, file, patch});
        trace.steps.push_back({face, fmt::format("The ray enters the box of patch {} of {}", patch,
                                                 state.opened().shortName(file))});
        tessellator.sample(net, points);
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            const Triangle triangle{points[indices[i]], points[indices[i + 1]], points[indices[i + 2]]};
            if (const auto distance = intersect(ray, triangle); distance && *distance < reach) {
                reach = *distance;
                const Vector3 normal = areaNormalOf(triangle);
                trace.hit = {{nodeKind, node}, face, reach, ray.at(reach), front * normal.stableNormalized()};
            }
        }
    }
}

void traceMesh(const LevelState& state, FileIndex node, FileIndex file, const Ray& ray, Trace& trace) {
    const MeshRecord& mesh = *state.asset(file).as<MeshRecord>();
    const Affine world = state.world(node);
    const float front = world.linear().determinant() < 0 ? -1.0F : 1.0F;
    for (const Strip& strip : mesh.strips) {
        for (std::size_t k = 0; k + 2 < strip.positions.size(); ++k) {
            Triangle triangle;
            std::ranges::transform(
                cornersInStrip(strip, k), triangle.begin(),
                [&](std::size_t place) -> Vector3 { return world * mesh.positions[strip.positions[place]]; });
            if (const auto distance = intersect(ray, triangle);
                distance && (!trace.hit || *distance < trace.hit->distance)) {
                trace.hit = {{nodeKind, node},
                             {},
                             *distance,
                             ray.at(*distance),
                             front * areaNormalOf(triangle).stableNormalized()};
            }
        }
    }
}

std::string whyGameMisses(const LevelState& state, const Trace::Hit& hit) {
    const FileIndex node = hit.object.key;
    if ((state.node(node).flags & noCollisionFlag) != 0) {
        return "Its node is marked as having no collision";
    }
    if (!hit.face) {
        return {};
    }
    const Handle patch = surfacePartOf(state, hit.face);
    const Surface& record = state.surface(patch.key).record(state.order());
    const std::array<Vector3, 1> point{
        (state.world(node).cast<double>().inverse() * hit.point.cast<double>()).cast<float>()};
    if (!encloses(record.header.sphere, point)) {
        return "The point is outside the sphere in the surface's header";
    }
    if (!record.tail) {
        return {};
    }
    if (patch.part >= record.tail->bounds.size() || !encloses(record.tail->bounds[patch.part], point)) {
        return "The point is outside the patch's stored sphere or box";
    }
    const std::optional<Grid>& grid = record.tail->grid;
    if (grid && !(isSoundGrid(*grid, record.patches.size()) &&
                  GridLookup(*grid, record.patches.size()).finds(patch.part, point.front()))) {
        return "The cell of the collision grid at that point does not list the patch";
    }
    return {};
}

} // namespace

Trace traceRay(const LevelState& state, const Ray& ray) {
    Trace trace;
    for (const FileIndex node : state.catalog().nodes) {
        for (const FileIndex surface : state.catalog().drawnBy(node).surfaces) {
            tracePlacement(state, node, surface, ray, trace);
        }
        for (const FileIndex mesh : state.catalog().drawnBy(node).meshes) {
            traceMesh(state, node, mesh, ray, trace);
        }
    }
    if (trace.hit) {
        trace.hole = whyGameMisses(state, *trace.hit);
        trace.overlay = overlayOf(state, trace.hit->face ? trace.hit->face : trace.hit->object, {});
        trace.note =
            trace.hit->face
                ? ""
                : "This is a mesh as it is drawn. The game collides with its shapes, which are not read";
        addProbeRay(trace.overlay, ray.origin, trace.hit->point);
        if (!trace.hole.empty()) {
            trace.overlay.dots.push_back({trace.hit->point, faultColor});
            trace.overlay.explain({faultColor, "A hole: the game misses this point"});
        }
    }
    return trace;
}

} // namespace trestle::totem
