#pragma once

#include "core/tools/placing.h"
#include "core/tools/ruler.h"

namespace trestle {

/// What a click does in place of selecting: it gives a point that was asked for, measures, or places a class.
class ClickTools {
public:
    using TakePoint = std::function<void(const Vector3&)>;

    ClickTools(Editor& editor, const ToolSettings& settings)
        : editor_(editor), settings_(settings), placer_(editor, settings) {}

    /// For one click.
    void askForPoint(std::string prompt, TakePoint take);
    void startRuler();
    /// Ends those two. Placing lasts as long as the settings name a class.
    void end();

    bool isActive() const { return take_ || ruler_ || placedClass(); }
    bool isMeasuring() const { return ruler_.has_value(); }

    /// No pixel: the pointer has left the view.
    void hover(const std::optional<Vector2>& pixel);
    /// The button is down there and the pointer has moved on, so click() follows elsewhere.
    void dragFrom(const Vector2& pixel);
    /// click() and place() throw an Error if the level refuses the result.
    void click(const Vector2& pixel);
    void place(Handle placed, const Vector2& pixel);

    SurfacePoint pointAt(const Vector2& pixel) const;
    /// Empty unless it is active.
    std::string readout() const;
    Overlay overlay() const;

private:
    /// Null unless the level has it.
    Handle placedClass() const;
    std::optional<Vector3> hoveredPosition() const;

    Editor& editor_;
    const ToolSettings& settings_;
    Placer placer_;
    std::optional<Ruler> ruler_;
    std::string prompt_;
    TakePoint take_;
    std::optional<SurfacePoint> hovered_;
};

/// A labelled point with an upright line through it.
Overlay pivotMark(const Vector3& pivot, const Camera& camera);

} // namespace trestle
