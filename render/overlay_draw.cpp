#include "render/overlay_draw.h"

namespace trestle::render {

OverlayDraw::OverlayDraw(Qt3DCore::QNode* parent, const Pipeline& pipeline, Qt3DRender::QLayer* layer)
    : faces_(parent, Primitive::Triangles, {pipeline.overlayMaterial(), layer}),
      lines_(parent, Primitive::Lines, {pipeline.overlayMaterial(), layer}),
      dots_(parent, Primitive::Points, {pipeline.dotMaterial(), layer}) {}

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
    bounds_ = overlay.bounds();
}

} // namespace trestle::render
