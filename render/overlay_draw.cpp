#include "render/overlay_draw.h"

namespace trestle::render {

OverlayDraw::OverlayDraw(Qt3DCore::QNode* parent, const Pipeline& pipeline, Qt3DRender::QLayer* layer)
    : faces_(parent, Primitive::Triangles, {pipeline.overlayMaterial(), layer}),
      lines_(parent, Primitive::Lines, {pipeline.overlayMaterial(), layer}),
      strokes_(parent, pipeline.strokeMaterial(), layer),
      dots_(parent, Primitive::Points, {pipeline.dotMaterial(), layer}) {
    faces_.setTurn(0);
    lines_.setTurn(lineTurn);
    dots_.setTurn(dotTurn);
}

void OverlayDraw::set(const Overlay& overlay) {
    std::vector<ColoredVertex> corners;
    for (const Overlay::Face& face : overlay.faces) {
        for (const Vector3& corner : face.corners) {
            corners.emplace_back(corner, face.color);
        }
    }
    faces_.set(corners);
    corners.clear();
    for (const Line& line : overlay.lines) {
        corners.emplace_back(line.from, line.color);
        corners.emplace_back(line.to, line.color);
    }
    lines_.set(corners);
    corners.clear();
    for (const Overlay::Dot& dot : overlay.dots) {
        corners.emplace_back(dot.position, dot.color);
    }
    dots_.set(corners);
    strokes_.set(overlay.strokes);
    bounds_ = overlay.bounds();
}

OutlineDraw::OutlineDraw(Qt3DCore::QNode* parent, const Pipeline& pipeline)
    : faces_(parent, Primitive::Triangles, {pipeline.maskMaterial(), pipeline.solids}),
      edges_(parent, pipeline.outlineMaterial(), pipeline.overlays) {
    faces_.setTurn(translucentTurn);
}

void OutlineDraw::set(const Silhouette& silhouette) {
    std::vector<ColoredVertex> corners;
    corners.reserve(3 * silhouette.faces.size());
    for (const Triangle& face : silhouette.faces) {
        for (const Vector3& corner : face) {
            corners.emplace_back(corner, Color());
        }
    }
    faces_.set(corners);
    edges_.set(silhouette.edges);
}

} // namespace trestle::render
