#include "core/tools/click_tools.h"

#include "core/document/object_id.h"
#include "core/tools/gizmo.h"

#include <utility>

namespace trestle {

void ClickTools::askForPoint(std::string prompt, TakePoint take) {
    end();
    prompt_ = std::move(prompt);
    take_ = std::move(take);
}

void ClickTools::startRuler() {
    end();
    ruler_.emplace();
}

void ClickTools::end() {
    ruler_.reset();
    take_ = nullptr;
}

void ClickTools::hover(const std::optional<Vector2>& pixel) {
    hovered_ = pixel && isActive() ? std::optional(pointAt(*pixel)) : std::nullopt;
}

void ClickTools::dragFrom(const Vector2& pixel) {
    if (ruler_ && !ruler_->isOpen()) {
        click(pixel);
    }
}

void ClickTools::click(const Vector2& pixel) {
    if (take_) {
        std::exchange(take_, nullptr)(pointAt(pixel).position);
    } else if (ruler_) {
        ruler_->addPoint(pointAt(pixel).position);
    } else if (placedClass()) {
        place(placedClass(), pixel);
    }
    hovered_.reset();
}

void ClickTools::place(Handle placed, const Vector2& pixel) {
    placer_.place(placed, pointAt(pixel));
}

SurfacePoint ClickTools::pointAt(const Vector2& pixel) const {
    return surfacePointAt(editor_, pixel, settings_.snapsToVertices);
}

std::string ClickTools::readout() const {
    if (take_) {
        return prompt_ + ". Esc cancels";
    }
    if (ruler_) {
        return ruler_->readout(hoveredPosition(), editor_.camera.upAxis);
    }
    return placedClass()
               ? fmt::format("Each click places {}. Esc ends", idOf(editor_.document(), placedClass()))
               : "";
}

Overlay ClickTools::overlay() const {
    Overlay drawn;
    if (ruler_) {
        drawn.add(ruler_->overlay(hoveredPosition(), editor_.camera.upAxis));
    } else if (!take_ && placedClass() && hovered_) {
        drawn.add(placer_.preview(placedClass(), *hovered_));
        drawn.explain({toolColor, "What a click places"});
    }
    if (isActive() && hovered_) {
        drawn.dots.push_back({hovered_->position, toolColor});
        if (hovered_->isVertex) {
            drawn.labels.push_back({hovered_->position, "Vertex", toolColor});
        }
    }
    return drawn;
}

Handle ClickTools::placedClass() const {
    const Handle named = settings_.placedClass;
    return editor_.document().contains(named) && isClassKind(editor_.document(), named.kind) ? named
                                                                                             : Handle();
}

std::optional<Vector3> ClickTools::hoveredPosition() const {
    return hovered_ ? std::optional(hovered_->position) : std::nullopt;
}

Overlay pivotMark(const Vector3& pivot, const Camera& camera) {
    Overlay mark;
    const float reach = 14 * camera.unitsPerPixel(camera.depthOf(pivot));
    if (reach > 0) {
        const Vector3 up = Vector3::Unit(camera.upAxis) * reach;
        mark.addCircle(pivot, reach * camera.right(), reach * camera.up(), toolColor);
        mark.strokes.push_back({pivot - up, pivot + 3 * up, toolColor});
        mark.dots.push_back({pivot, toolColor});
        mark.labels.push_back({pivot + 3 * up, "Pivot", toolColor});
    }
    return mark;
}

} // namespace trestle
