#pragma once

#include "core/scene/overlay.h"
#include "render/geometry.h"
#include "render/pipeline.h"

namespace trestle::render {

/// Draws an overlay in one of the pipeline's layers.
class OverlayDraw {
public:
    OverlayDraw(Qt3DCore::QNode* parent, const Pipeline& pipeline, Qt3DRender::QLayer* layer);

    void set(const Overlay& overlay);
    const Box& bounds() const { return bounds_; }

private:
    ColoredDraw faces_;
    ColoredDraw lines_;
    ColoredDraw dots_;
    Box bounds_;
};

} // namespace trestle::render
