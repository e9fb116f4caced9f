#include "core/tools/viewport_tools.h"

#include "core/document/object_id.h"
#include "core/tools/arranging.h"
#include "core/tools/face_selecting.h"
#include "core/tools/grips.h"
#include "core/tools/selecting.h"
#include "core/tools/skipping.h"
#include "core/view/guides.h"

namespace trestle {
namespace {

constexpr float radiansPerPixel = 0.005F;
/// A hand that moves less than this has clicked.
constexpr float dragThreshold = 4;

} // namespace

void ViewportTools::press(Button button, const Pointer& pointer) {
    if (drag_) {
        button == Button::Left ? confirm() : cancel();
        return;
    }
    if (isBusy()) {
        return;
    }
    button_ = button;
    hasLooked_ = false;
    pressed_ = pointer_ = pointer;
    if (button == Button::Middle) {
        beginNavigation(pointer);
    } else {
        gesture_ = button == Button::Right ? Gesture::Look : Gesture::Click;
    }
}

void ViewportTools::move(const Pointer& pointer) {
    const bool isDragged = (pointer.pixel - pressed_.pixel).norm() > dragThreshold;
    if (gesture_ == Gesture::Click && isDragged) {
        beginLeftDrag();
    }
    const Vector2 moved = pointer.pixel - pointer_.pixel;
    pointer_ = pointer;
    Camera& camera = editor_.camera;
    if (drag_) {
        drag_->moveTo(pointer);
    } else if (gesture_ == Gesture::Look && (hasLooked_ || isDragged)) {
        hasLooked_ = true;
        camera.look(moved * radiansPerPixel * 0.7F);
    } else if (gesture_ == Gesture::Orbit) {
        camera.orbit(anchor_, moved * radiansPerPixel);
    } else if (gesture_ == Gesture::Pan) {
        camera.pan(moved, camera.depthOf(anchor_));
    }
    const bool points =
        gesture_ == Gesture::None || gesture_ == Gesture::Click || gesture_ == Gesture::Pointing;
    clickTools_.hover(points ? std::optional(pointer.pixel) : std::nullopt);
}

void ViewportTools::release(Button button, const Pointer& pointer) {
    if (button != button_ || gesture_ == Gesture::FreeTransform) {
        return;
    }
    if (gesture_ == Gesture::HeldTransform) {
        confirm();
        return;
    }
    const Gesture ended = gesture_;
    cancel();
    if (ended == Gesture::Marquee) {
        (settings_.selectingFaces ? selectFacesByBox
         : editsPoints()          ? selectPointsByBox
                                  : selectByBox)(editor_, pressed_.pixel, pointer);
    } else if (ended == Gesture::Look && !hasLooked_) {
        if (!settings_.selectingFaces) {
            selectForMenu(editor_, pointer.pixel);
        } else if (editor_.selection().empty()) {
            selectFaceByClick(editor_, {pointer.pixel});
        }
        if (onMenu) {
            onMenu();
        }
    } else if (ended == Gesture::Pointing || (ended == Gesture::Click && clickTools_.isActive())) {
        clickTools_.click(pointer.pixel);
    } else if (ended == Gesture::Click && settings_.probing && onProbe) {
        onProbe(editor_.camera.rayThrough(pointer.pixel, editor_.stage().extent()));
    } else if (ended == Gesture::Click) {
        (settings_.selectingFaces ? selectFaceByClick
         : editsPoints()          ? selectPointByClick
                                  : selectByClick)(editor_, pointer);
    }
}

void ViewportTools::wheel(float notches, const Pointer& pointer) {
    if (isFlying()) {
        hasLooked_ = true;
        flySpeed_ = std::clamp(flySpeed_ * std::pow(1.25F, notches), 0.25F, 4000.0F);
    } else if (!isBusy()) {
        editor_.camera.zoom(surfaceUnder(editor_, pointer.pixel), std::pow(0.85F, notches));
    }
}

void ViewportTools::beginTransform(TransformMode mode) {
    if (!isBusy()) {
        pressed_ = pointer_;
        beginDrag(Gesture::FreeTransform, mode, {}, std::nullopt);
    }
}

void ViewportTools::type(char key) {
    if (drag_) {
        drag_->type(key);
    }
}

void ViewportTools::confirm() {
    try {
        if (drag_) {
            const std::size_t before = editor_.history().position();
            drag_->finish();
            const std::string skipped = skippedNote(editor_, beingMoved);
            if (onSkipped && !skipped.empty() && editor_.history().position() != before) {
                onSkipped(editor_.history().steps().back().command->name + skipped);
            }
        }
    } catch (const Error&) {
        cancel();
        throw;
    }
    cancel();
}

void ViewportTools::cancel() {
    gesture_ = Gesture::None;
    button_ = Button::None;
    drag_.reset();
}

void ViewportTools::fly(const Vector3& rightAheadUp, float seconds) {
    hasLooked_ = true;
    Camera& camera = editor_.camera;
    const Vector3 heading = rightAheadUp.x() * camera.right() + rightAheadUp.y() * camera.forward() +
                            rightAheadUp.z() * Vector3::Unit(camera.upAxis);
    camera.position += heading.normalized() * flySpeed_ * editor_.stage().scene().gridStep * seconds;
}

std::optional<Constraint> ViewportTools::hoveredHandle() const {
    const auto handles = isBusy() ? std::nullopt : gizmo();
    return handles ? handles->handleAt(pointer_.pixel) : std::nullopt;
}

std::string ViewportTools::readout() const {
    if (isFlying()) {
        return fmt::format("W A S D Q E fly at {:.3g} units a second; the wheel sets the speed",
                           flySpeed_ * editor_.stage().scene().gridStep);
    }
    return drag_ ? drag_->readout() : clickTools_.readout();
}

Overlay ViewportTools::overlay() const {
    Overlay drawn = drag_ ? drag_->guides() : Overlay();
    drawn.add(clickTools_.overlay());
    for (const Handle object : editor_.selection()) {
        const Kind& kind = kindOf(editor_.document(), object);
        if (const auto frame =
                kind.ownerKind && kind.transformable ? editor_.document().frame(object) : std::nullopt) {
            drawn.dots.push_back({frame->translation(), selectionColor});
        }
    }
    if (gesture_ == Gesture::Marquee) {
        const Vector2 from = pressed_.pixel;
        const Vector2 to = pointer_.pixel;
        const std::array<Vector2, 4> corners{{from, {to.x(), from.y()}, to, {from.x(), to.y()}}};
        addScreenFace(drawn, editor_.camera, corners,
                      {selectionColor.r, selectionColor.g, selectionColor.b, 40});
        for (std::size_t i = 0; i < corners.size(); ++i) {
            addScreenLine(drawn, editor_.camera, corners[i], corners[(i + 1) % 4], 1.2F, selectionColor);
        }
    } else if (const auto handles = gesture_ == Gesture::FreeTransform ? std::nullopt : gizmo()) {
        drawn.add(handles->overlay(drag_ ? drag_->constraint() : hoveredHandle()));
    }
    return drawn;
}

bool ViewportTools::editsPoints() const {
    return settings_.editingPoints && !editor_.selection().empty();
}

std::optional<Gizmo> ViewportTools::gizmo() const {
    // While points are being chosen, the whole object must not be dragged by mistake.
    const bool choosingPoints =
        editsPoints() && !kindOf(editor_.document(), editor_.selection().back()).ownerKind;
    const auto pivot = settings_.probing || choosingPoints || clickTools_.isActive()
                           ? std::nullopt
                           : pivotOf(editor_, settings_, settings_.gizmo);
    return pivot ? std::optional(Gizmo(*pivot, settings_.gizmo, editor_.camera)) : std::nullopt;
}

void ViewportTools::beginNavigation(const Pointer& pointer) {
    anchor_ = surfaceUnder(editor_, pointer.pixel);
    gesture_ = pointer.shift ? Gesture::Pan : Gesture::Orbit;
}

void ViewportTools::beginLeftDrag() {
    if (pressed_.alt) {
        beginNavigation(pressed_);
        return;
    }
    if (clickTools_.isActive()) {
        gesture_ = Gesture::Pointing;
        clickTools_.dragFrom(pressed_.pixel);
        return;
    }
    gesture_ = Gesture::Marquee;
    const auto handles = gizmo();
    if (const auto handle = handles ? handles->handleAt(pressed_.pixel) : std::nullopt) {
        beginDrag(Gesture::HeldTransform, settings_.gizmo, *handle, std::nullopt);
    } else if (const Handle point =
                   editsPoints() && !pressed_.shift ? gripAt(editor_, pressed_.pixel) : Handle()) {
        if (std::ranges::count(editor_.selection(), point) == 0) {
            editor_.select({point});
        }
        beginDrag(Gesture::HeldTransform, TransformMode::Move, {},
                  Vector3(editor_.document().frame(point).value().translation()));
    } else if (const auto hit =
                   handles && !pressed_.shift ? pickUnlockedAt(editor_, pressed_.pixel) : std::nullopt;
               hit && std::ranges::count(editor_.selection(), hit->object) > 0) {
        beginDrag(Gesture::HeldTransform, TransformMode::Move, {}, hit->point);
    }
}

void ViewportTools::beginDrag(Gesture gesture, TransformMode mode, Constraint constraint,
                              const std::optional<Vector3>& grabbed) {
    if (const auto pivot = pivotOf(editor_, settings_, mode)) {
        gesture_ = gesture;
        drag_.emplace(editor_, settings_, mode, constraint, *pivot, pressed_,
                      grabbed.value_or(pivot->origin));
    }
}

} // namespace trestle
