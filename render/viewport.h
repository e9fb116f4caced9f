#pragma once

#include "core/view/stage.h"
#include "render/frame_stats.h"

#include <QColor>
#include <QImage>
#include <QTimer>
#include <QWindow>

namespace trestle::render {

/// Call before the application object is made.
void prepareGraphics();
/// Why there can be no viewport; empty if there can.
QString graphicsProblem();

/// A window that draws a stage, and only when asked to. No Qt3D type shows through it.
class Viewport : public QWindow {
    Q_OBJECT

public:
    /// How an overlay meets the scene.
    enum class Depth { Hidden, ShowsThrough, OnTop };
    /// What of the layers in flat colours is drawn in grey.
    enum class Greying { None, AllButSelection, All };

    Viewport();
    ~Viewport() override;

    /// Both must outlive the viewport or the next call. Null empties it.
    void setStage(const Stage* stage, const Camera* camera);
    void setOverlay(Depth depth, const Overlay& overlay);
    void setGreying(Greying greying) { greying_ = greying; }
    /// The labels and the legend of all the overlays.
    Overlay annotations() const;
    void setBackground(const QColor& color);

    /// Draws once when the event loop next runs, however often it is called.
    void redraw();
    /// Draws now, and returns when the picture is complete.
    void drawNow();
    /// The current picture; null if the window is not on screen.
    QImage capture();
    const FrameStats& stats() const { return stats_; }

signals:
    /// The last moment to move the camera or to set overlays for this frame.
    void aboutToDraw();
    void drawn();

protected:
    void exposeEvent(QExposeEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Engine;

    /// As ScreenPainter::end().
    bool annotate();

    std::unique_ptr<Engine> engine_;
    const Stage* stage_ = nullptr;
    const Camera* camera_ = nullptr;
    /// By Depth.
    std::array<Overlay, 3> annotations_;
    Greying greying_ = Greying::None;
    QColor background_;
    FrameStats stats_;
    QTimer redrawTimer_;
};

} // namespace trestle::render
