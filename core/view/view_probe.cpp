#include "core/view/view_probe.h"

#include "core/base/color_set.h"
#include "core/base/text.h"
#include "core/document/trace_marks.h"

namespace trestle {
namespace {

/// A ring in the plane of each, and a line towards its front.
void markBackFaces(Trace& trace, float radius) {
    for (const Trace::Hit& face : trace.backFaces) {
        const Vector3 normal = face.normal.isZero() ? Vector3::UnitZ() : face.normal;
        const Vector3 across = radius * normal.unitOrthogonal();
        Overlay ring;
        ring.addCircle(face.point, across, normal.cross(across), hue::indigo);
        ring.lines.push_back({face.point, face.point + radius * normal, hue::indigo});
        trace.overlay.strokes.insert(trace.overlay.strokes.end(), ring.lines.begin(), ring.lines.end());
    }
    if (!trace.backFaces.empty()) {
        // From where the ray was cast they all lie behind each other, so one label serves.
        trace.overlay.labels.push_back({trace.backFaces.front().point,
                                        "through " + counted(trace.backFaces.size(), "back face"),
                                        hue::indigo});
        trace.overlay.explain({hue::indigo, "Passed through from behind", LegendEntry::Swatch::Line});
    }
}

} // namespace

ViewProbe::ViewProbe(const Stage& stage)
    : hidden_(stage.hidden()), section_(stage.settings.section), gridStep_(stage.scene().gridStep),
      passesBacks_(std::ranges::any_of(stage.scene().layers, &Layer::marksBacks)) {
    for (std::size_t node = 0; node < stage.scene().nodes.size(); ++node) {
        if (stage.isHiddenShell(node)) {
            hidden_.push_back(stage.scene().nodes[node].object);
        }
    }
    std::ranges::sort(hidden_);
}

Trace ViewProbe::trace(const Document& document, const Ray& ray) const {
    constexpr std::size_t passLimit = 256;
    std::vector<Trace::Step> passed;
    std::vector<Trace::Hit> backFaces;
    float start = 0;
    Trace found;
    for (std::size_t passes = 0;; ++passes) {
        found = document.traceAllShapes({ray.at(start), ray.direction});
        const bool hidden = found.hit && passesThrough(*found.hit);
        const bool fromBehind = found.hit && passesBacks_ && found.hit->normal.dot(ray.direction) > 0;
        const bool goesOn = (hidden || fromBehind) && passes < passLimit;
        for (Trace::Hit face : found.backFaces) {
            if (!passesThrough(face)) {
                face.distance += start;
                backFaces.push_back(face);
            }
        }
        if (!found.hit) {
            break;
        }
        found.hit->distance += start;
        if (!goesOn) {
            break;
        }
        if (hidden) {
            passed.push_back({found.hit->object, "hidden, so the ray passes through"});
        } else {
            backFaces.push_back(*found.hit);
        }
        start = found.hit->distance + std::max(gridStep_ / 512, 1e-6F * found.hit->distance);
    }
    setBackFaces(found, document, std::move(backFaces));
    markBackFaces(found, gridStep_ / 2);
    found.steps.insert(found.steps.begin(), passed.begin(), passed.end());
    return found;
}

bool ViewProbe::passesThrough(const Trace::Hit& hit) const {
    return std::ranges::binary_search(hidden_, hit.object) || (section_ && !section_->keeps(hit.point));
}

} // namespace trestle
