#include "core/view/view_probe.h"

namespace trestle {

ViewProbe::ViewProbe(const Stage& stage)
    : hidden_(stage.hidden()), section_(stage.settings.section), gridStep_(stage.scene().gridStep) {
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
    float start = 0;
    Trace found = document.traceAllShapes(ray);
    while (found.hit && passesThrough(*found.hit) && passed.size() < passLimit) {
        passed.push_back({found.hit->object, "hidden, so the ray passes through"});
        start += found.hit->distance + std::max(gridStep_ / 512, 1e-6F * (start + found.hit->distance));
        found = document.traceAllShapes({ray.at(start), ray.direction});
    }
    if (found.hit) {
        found.hit->distance += start;
    }
    found.steps.insert(found.steps.begin(), passed.begin(), passed.end());
    return found;
}

bool ViewProbe::passesThrough(const Trace::Hit& hit) const {
    return std::ranges::binary_search(hidden_, hit.object) || (section_ && !section_->keeps(hit.point));
}

} // namespace trestle
