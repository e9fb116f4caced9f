#pragma once

#include "core/scene/overlay.h"
#include "core/view/silhouettes.h"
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
    StrokeDraw strokes_;
    ColoredDraw dots_;
    Box bounds_;
};

/// Draws a silhouette's faces into the stencil buffer, and its edges where that is clear.
class OutlineDraw {
public:
    OutlineDraw(Qt3DCore::QNode* parent, const Pipeline& pipeline);

    void set(const Silhouette& silhouette);

private:
    ColoredDraw faces_;
    StrokeDraw edges_;
};

} // namespace trestle::render
