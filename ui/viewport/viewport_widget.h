#pragma once

#include "core/tools/viewport_tools.h"
#include "render/viewport.h"
#include "ui/session.h"
#include "ui/viewport/gesture_keys.h"

#include <QElapsedTimer>
#include <QLabel>
#include <QSet>

namespace trestle::ui {

/// The mime type of a class that is dragged into the level; the data is its ID.
inline constexpr const char* classMimeType = "application/x-trestle-class";

/// Shows the session's level and hands mouse and keys to the viewport tools.
class ViewportWidget : public QWidget {
    Q_OBJECT

public:
    explicit ViewportWidget(Session& session);
    ~ViewportWidget() override;

    /// Null where there is no usable OpenGL.
    render::Viewport* viewport() const { return viewport_; }
    bool isBusy() const { return tools_ && tools_->isBusy(); }
    void beginTransform(TransformMode mode);
    /// Ends a drag or a transform that is under way, with no edit.
    void cancelGesture();
    void placeClass(Handle placedClass, const Vector2& pixel);

    // Each of these ends the tool that had the clicks before.

    void startPlacing(Handle placedClass);
    void startRuler();
    /// Gives `take` the point that the open context menu is for, or else that of the next click.
    void askForPoint(const QString& prompt, const ClickTools::TakePoint& take);
    /// Makes clicks select again. False if they did already, or probed.
    bool endClickTool();
    bool isMeasuring() const { return tools_ && tools_->clickTools().isMeasuring(); }

    /// The point that the open context menu is for, or else the one under the pointer, if that is in the
    /// view.
    std::optional<Vector3> pointedAt() const;
    /// Marks this in place of the editor's pivot.
    void showOtherPivot(const std::optional<Vector3>& pivot);

signals:
    void drawn(const render::FrameStats& stats);

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void adoptLevel();
    void matchCameraToSize();
    /// Runs a step of the tools, announces a refusal and shows the result.
    void useTools(const std::function<void(ViewportTools&)>& step);
    /// Ends the probe and placing, runs `start` and tells the user what a click now does.
    void startClickTool(const std::function<void(ClickTools&)>& start, Handle placedClass = {});
    void followToolSettings();
    void requestMenu(const QMouseEvent& event);
    void losePointer();
    void showReadout();
    void redraw();
    void prepareFrame();
    void fly();

    Session& session_;
    render::Viewport* viewport_ = nullptr;
    std::optional<ViewportTools> tools_;
    QLabel* readout_;
    QSet<int> heldKeys_;
    QTimer flightTimer_;
    QElapsedTimer flightClock_;
    bool overlaysStale_ = true;
    GestureKeys gestureKeys_;
    bool hasPointer_ = false;
    bool wantsMenu_ = false;
    std::optional<Vector3> menuPoint_;
    std::optional<Vector3> otherPivot_;
};

} // namespace trestle::ui
