#pragma once

#include "core/tools/click_tools.h"
#include "core/tools/transform_drag.h"

namespace trestle {

/// Turns the mouse and keys of a viewport into camera moves, selections and edits.
class ViewportTools {
public:
    ViewportTools(Editor& editor, const ToolSettings& settings)
        : editor_(editor), settings_(settings), clickTools_(editor, settings) {}

    /// press(), release() and confirm() throw an Error if they end a transform that the level refuses.
    void press(Button button, const Pointer& pointer);
    void move(const Pointer& pointer);
    void release(Button button, const Pointer& pointer);
    void wheel(float notches, const Pointer& pointer);

    /// A transform that follows the mouse with no button held, as after G, R or S.
    void beginTransform(TransformMode mode);
    void type(char key);
    void confirm();
    /// Ends whatever is under way and leaves no edit.
    void cancel();

    /// While the right button is held.
    bool isFlying() const { return gesture_ == Gesture::Look; }
    void fly(const Vector3& rightAheadUp, float seconds);
    /// Whether a button is held or a transform is under way.
    bool isBusy() const { return gesture_ != Gesture::None; }

    const Pointer& pointer() const { return pointer_; }
    std::optional<Constraint> hoveredHandle() const;
    std::string readout() const;
    /// The selected points, and the gizmo or the selection box, to be drawn over everything.
    Overlay overlay() const;

    /// Gets the ray of a click while the settings say to probe.
    std::function<void(const Ray&)> onProbe;
    /// Told of a right click without a drag, after what is under it has been selected.
    std::function<void()> onMenu = {};
    /// Gets a line about selected objects that a transform has left out.
    std::function<void(const std::string&)> onSkipped = {};

    ClickTools& clickTools() { return clickTools_; }
    const ClickTools& clickTools() const { return clickTools_; }

private:
    enum class Gesture { None, Click, Marquee, Look, Orbit, Pan, HeldTransform, FreeTransform, Pointing };

    bool editsPoints() const;
    std::optional<Gizmo> gizmo() const;
    void beginNavigation(const Pointer& pointer);
    void beginLeftDrag();
    void beginDrag(Gesture gesture, TransformMode mode, Constraint constraint,
                   const std::optional<Vector3>& grabbed);

    Editor& editor_;
    const ToolSettings& settings_;
    Gesture gesture_ = Gesture::None;
    Button button_ = Button::None;
    Pointer pressed_;
    Pointer pointer_;
    /// The point that an orbit or a pan holds on to.
    Vector3 anchor_ = Vector3::Zero();
    /// In grid steps a second.
    float flySpeed_ = 24;
    std::optional<TransformDrag> drag_;
    ClickTools clickTools_;
    /// The right button has been used to look or fly since it went down.
    bool hasLooked_ = false;
};

} // namespace trestle
