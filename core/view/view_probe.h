#pragma once

#include "core/view/stage.h"

namespace trestle {

/// Traces rays that are cast from the viewport. They pass through collision that is hidden or cut away, or a
/// click from outside a level would only ever meet its sky. It holds copies, and so suits any thread.
class ViewProbe {
public:
    explicit ViewProbe(const Stage& stage);

    Trace trace(const Document& document, const Ray& ray) const;

private:
    bool passesThrough(const Trace::Hit& hit) const;

    /// Sorted.
    std::vector<Handle> hidden_;
    std::optional<SectionPlane> section_;
    float gridStep_;
    /// The collision is one-sided, so a hit from behind stops nothing.
    bool passesBacks_ = false;
};

} // namespace trestle
