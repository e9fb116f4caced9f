#include "formats/totem/view/overlays.h"

#include "core/base/color_set.h"
#include "formats/totem/shape/enclosing.h"
#include "formats/totem/shape/grid.h"
#include "formats/totem/shape/tessellator.h"

namespace trestle::totem {
namespace {

using Swatch = LegendEntry::Swatch;

constexpr Color curveColor = hue::white;
constexpr Color cornerColor = hue::white;
constexpr Color handleColor = hue::blue;
constexpr Color wallColor = hue::purple;
constexpr Color ledgeColor = hue::green;
constexpr Color boundsColor = hue::lilac;
constexpr Color gridColor = hue::indigo;
constexpr Color litColor = hue::yellow;

/// Draws one placement of a surface.
class SurfacePainter {
public:
    SurfacePainter(Overlay& overlay, const SurfaceState& surface, const Affine& world, std::endian order)
        : overlay_(overlay), surface_(surface), world_(world), order_(order) {}

    void whole(const OverlayOptions& options) {
        const auto shows = [&](std::string_view name) {
            return std::ranges::count(options.switchedOff, name) == 0;
        };
        const Surface& record = surface_.base().record;
        for (std::size_t index = 0; index < record.curves.size(); ++index) {
            if (isSoundCurve(record, index) && shows("curves")) {
                directedCurve(placedCurve(index), record.curves.size() > 4000 ? 4 : 12);
            }
            if (isSoundCurve(record, index) && shows("control-points")) {
                handleLines(placedCurve(index));
            }
        }
        for (std::uint32_t point = 0; shows("control-points") && point < record.vertices.size(); ++point) {
            overlay_.dots.push_back(
                {placed(point), surface_.topology().isHandle[point] ? handleColor : cornerColor});
        }
        if (shows("curves") && !record.curves.empty()) {
            overlay_.explain({curveColor, "Curve, with its direction", Swatch::Line});
        }
        if (shows("control-points") && !record.vertices.empty()) {
            overlay_.explain({cornerColor, "Corner"});
            overlay_.explain({handleColor, "Handle"});
        }
        if (shows("walls")) {
            barriers(record.walls, {wallColor, "Wall"}, 1);
        }
        if (shows("ledges")) {
            barriers(record.ledges, {ledgeColor, "Ledge"}, -0.5F);
        }
        for (std::uint32_t index = 0; shows("patch-bounds") && index < record.patches.size(); ++index) {
            bounds(index);
        }
        if (shows("grid")) {
            grid();
        }
    }

    void patch(std::uint32_t index) {
        if (!surface_.topology().rims[index]) {
            return;
        }
        Net net = surface_.net(index);
        for (Vector3& point : net) {
            point = world_ * point;
        }
        static const Tessellator tessellator(checkSteps);
        std::vector<Vector3> points;
        tessellator.sample(net, points);
        const std::vector<std::uint32_t>& indices = tessellator.indices();
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            overlay_.faces.push_back({{points[indices[i]], points[indices[i + 1]], points[indices[i + 2]]},
                                      withAlpha(litColor, 110)});
        }
        overlay_.explain({litColor, "This patch"});
        for (const std::uint16_t side : surface_.base().record.patches[index].curves) {
            curve(placedCurve(side), checkSteps, litColor);
        }
    }

    void point(std::uint32_t index) {
        overlay_.dots.push_back({placed(index), litColor});
        overlay_.explain({litColor, "This point, and its curves", Swatch::Line});
        overlay_.explain({handleColor, "Handle"});
        for (const std::uint32_t through : surface_.topology().curvesOfPoint[index]) {
            curve(placedCurve(through), 12, litColor);
            handleLines(placedCurve(through));
        }
    }

private:
    Vector3 placed(std::uint32_t index) const { return world_ * surface_.tables().points[index]; }

    Cubic placedCurve(std::size_t index) const {
        const Curve& stored = surface_.base().record.curves[index];
        return {placed(stored.start), placed(stored.startHandle), placed(stored.endHandle),
                placed(stored.end)};
    }

    static Vector3 along(const Cubic& cubic, int step, int steps) {
        return pointOn(cubic, static_cast<float>(step) / static_cast<float>(steps));
    }

    void curve(const Cubic& cubic, int steps, Color color) {
        for (int step = 0; step < steps; ++step) {
            overlay_.lines.push_back({along(cubic, step, steps), along(cubic, step + 1, steps), color});
        }
    }

    void directedCurve(const Cubic& cubic, int steps) {
        curve(cubic, steps, curveColor);
        const Vector3 tip = pointOn(cubic, 0.5F);
        const Vector3 back = pointOn(cubic, 0.44F) - tip;
        const Vector3 level = back.cross(Vector3::UnitY());
        const Vector3 aside = (level.norm() > 0.3F * back.norm() ? level : back.cross(Vector3::UnitX())) / 2;
        overlay_.lines.push_back({tip, tip + back + aside, curveColor});
        overlay_.lines.push_back({tip, tip + back - aside, curveColor});
    }

    void handleLines(const Cubic& cubic) {
        overlay_.lines.push_back({cubic[0], cubic[1], handleColor});
        overlay_.lines.push_back({cubic[3], cubic[2], handleColor});
    }

    /// A ribbon that stands on each curve, or hangs from it. Its height means nothing.
    void barriers(const std::vector<Barrier>& list, const LegendEntry& meaning, float height) {
        const Color translucent = withAlpha(meaning.color, 90);
        const Vector3 up = height * Vector3::UnitY();
        for (const Barrier& barrier : list) {
            if (!isSoundCurve(surface_.base().record, barrier.curve)) {
                continue;
            }
            const Cubic cubic = placedCurve(barrier.curve);
            curve(cubic, checkSteps, meaning.color);
            overlay_.explain(meaning);
            for (int step = 0; step < checkSteps; ++step) {
                const Vector3 from = along(cubic, step, checkSteps);
                const Vector3 to = along(cubic, step + 1, checkSteps);
                overlay_.faces.push_back({{from, to, to + up}, translucent});
                overlay_.faces.push_back({{from, to + up, from + up}, translucent});
            }
        }
    }

    void bounds(std::uint32_t index) {
        const std::optional<SurfaceTail>& tail = surface_.record(order_).tail;
        if (!tail || index >= tail->bounds.size()) {
            return;
        }
        if (const auto placement = placementOf(tail->bounds[index].box)) {
            overlay_.addBox({-Vector3::Ones(), Vector3::Ones()}, world_ * *placement, boundsColor);
            overlay_.explain({boundsColor, "Patch bounds", Swatch::Line});
        }
    }

    void grid() {
        const Surface& record = surface_.record(order_);
        if (!record.tail || !record.tail->grid || !isSoundGrid(*record.tail->grid, record.patches.size())) {
            return;
        }
        const Grid& cells = *record.tail->grid;
        overlay_.explain({gridColor, "Collision grid", Swatch::Line});
        // A box for each slice along each axis draws the lattice on the grid's outside.
        Affine frame = Affine::Identity();
        frame.linear() = cells.axes;
        frame.translation() = cells.centre;
        for (int axis = 0; axis < 3; ++axis) {
            const float thickness = cells.size[axis] / static_cast<float>(cells.counts[axis]);
            for (int slice = 0; slice < cells.counts[axis]; ++slice) {
                Box box(-cells.size / 2, cells.size / 2);
                box.min()[axis] += static_cast<float>(slice) * thickness;
                box.max()[axis] = box.min()[axis] + thickness;
                overlay_.addBox(box, world_ * frame, gridColor);
            }
        }
    }

    Overlay& overlay_;
    const SurfaceState& surface_;
    const Affine& world_;
    std::endian order_;
};

void paintPlacement(Overlay& overlay, const LevelState& state, Handle object, const Affine& world,
                    const OverlayOptions& options) {
    SurfacePainter painter(overlay, state.surface(object.key), world, state.order());
    if (object.kind == pointKind) {
        painter.point(object.part);
    } else if (object.kind == patchKind) {
        painter.patch(object.part);
    } else {
        painter.whole(options);
    }
}

} // namespace

std::vector<OverlayChoice> surfaceOverlayChoices() {
    return {{"curves", "Curves, with their direction"},
            {"control-points", "Control points", false},
            {"walls", "Walls"},
            {"ledges", "Ledges"},
            {"patch-bounds", "Patch bounds", false},
            {"grid", "Collision grid", false}};
}

Overlay overlayOf(const LevelState& state, Handle object, const OverlayOptions& options) {
    constexpr std::size_t lineLimit = 2'000'000;
    Overlay overlay;
    if (object.kind == nodeKind) {
        const Drawn& drawn = state.catalog().drawnBy(object.key);
        for (const FileIndex surface : drawn.surfaces) {
            paintPlacement(overlay, state, {surfaceKind, surface}, state.world(object.key), options);
        }
        if (drawn.surfaces.empty() && drawn.meshes.empty()) {
            overlay.addCross(state.world(object.key).translation(), 1, litColor);
            overlay.explain({litColor, "The node's origin", Swatch::Line});
        }
    } else if (object.kind == gripKind || object.kind == faceKind) {
        paintPlacement(overlay, state, surfacePartOf(state, object), state.world(object.key), options);
    } else if (object.kind != fileKind) {
        for (const FileIndex node : state.catalog().links[object.key].placements) {
            if (overlay.lines.size() + overlay.dots.size() < lineLimit) {
                paintPlacement(overlay, state, object, state.world(node), options);
            }
        }
    }
    return overlay;
}

std::vector<Grip> gripsOf(const LevelState& state, FileIndex node) {
    const Affine world = state.world(node);
    std::vector<Grip> grips;
    for (const FileIndex file : state.catalog().drawnBy(node).surfaces) {
        const SurfaceState& surface = state.surface(file);
        for (std::size_t point = 0; point < surface.tables().points.size(); ++point) {
            grips.push_back({{gripKind, node, static_cast<std::uint32_t>(grips.size())},
                             world * surface.tables().points[point],
                             surface.topology().isHandle[point]});
        }
    }
    return grips;
}

} // namespace trestle::totem
