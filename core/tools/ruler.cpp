#include "core/tools/ruler.h"

#include "core/tools/gizmo.h"

namespace trestle {
namespace {

std::string rulerNumber(double length) {
    return fmt::format("{:.7g}", std::round(length * 100) / 100 + 0.0);
}

} // namespace

void Ruler::addPoint(const Vector3& point) {
    if (isOpen()) {
        to_ = point;
    } else {
        from_ = point;
        to_.reset();
    }
}

std::string Ruler::readout(const std::optional<Vector3>& pointed, int upAxis) const {
    const std::optional<Vector3> end = to_ ? to_ : pointed;
    if (!from_ || !end) {
        return "Click two points to measure between them. Esc ends";
    }
    const Vector3 offset = *end - *from_;
    const float level = (offset - Vector3::Unit(upAxis) * offset[upAxis]).norm();
    return fmt::format("Distance {}  X {}  Y {}  Z {}  Slope {}°", rulerNumber(offset.norm()),
                       rulerNumber(offset.x()), rulerNumber(offset.y()), rulerNumber(offset.z()),
                       rulerNumber(std::atan2(offset[upAxis], level) / radiansPerDegree));
}

Overlay Ruler::overlay(const std::optional<Vector3>& pointed, int upAxis) const {
    Overlay drawn;
    if (!from_) {
        return drawn;
    }
    const Vector3 end = to_.value_or(pointed.value_or(*from_));
    drawn.dots = {{*from_, toolColor}, {end, toolColor}};
    drawn.strokes.push_back({*from_, end, toolColor});
    drawn.labels.push_back({(*from_ + end) / 2, rulerNumber((end - *from_).norm()), toolColor});
    drawn.explain({toolColor, "Distance", LegendEntry::Swatch::Line});
    Vector3 below = end;
    below[upAxis] = (*from_)[upAxis];
    // Where it is nearly level or upright, the legs would only cover it.
    if (std::min((end - below).norm(), (below - *from_).norm()) > (end - *from_).norm() / 10) {
        drawn.lines = {{*from_, below, toolColor}, {below, end, axisColors[upAxis]}};
        drawn.labels.push_back({(below + end) / 2, rulerNumber((end - below).norm()), axisColors[upAxis]});
        drawn.explain({axisColors[upAxis], "Height", LegendEntry::Swatch::Line});
    }
    return drawn;
}

} // namespace trestle
