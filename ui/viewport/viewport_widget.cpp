#include "ui/viewport/viewport_widget.h"

#include "core/document/object_id.h"
#include "ui/look/theme.h"
#include "ui/viewport/level_overlays.h"
#include "ui/widgets/labels.h"

#include <QApplication>
#include <QMenu>
#include <QMimeData>
#include <QMouseEvent>
#include <QVBoxLayout>

namespace trestle::ui {
namespace {

Pointer pointerOf(const QPointF& place, Qt::KeyboardModifiers keys) {
    return {Vector2(place.x(), place.y()), keys.testFlag(Qt::ShiftModifier),
            keys.testFlag(Qt::ControlModifier), keys.testFlag(Qt::AltModifier)};
}

Pointer pointerOf(const QSinglePointEvent& event) {
    return pointerOf(event.position(), event.modifiers());
}

Button buttonOf(const QMouseEvent& event) {
    return event.button() == Qt::LeftButton    ? Button::Left
           : event.button() == Qt::RightButton ? Button::Right
                                               : Button::Middle;
}

} // namespace

ViewportWidget::ViewportWidget(Session& session) : session_(session), readout_(plainLabel({}, this)) {
    setAccessibleName(tr("Viewport"));
    setAccessibleDescription(tr("The level in 3D. Help, Mouse and Keys lists its controls."));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(240, 160);
    // No widget can lie over the viewport, but a window of its own can.
    readout_->setWindowFlags(Qt::ToolTip | Qt::WindowTransparentForInput);
    readout_->setMargin(5);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    if (const QString problem = render::graphicsProblem(); !problem.isEmpty()) {
        QLabel* label = hintLabel(problem);
        label->setAlignment(Qt::AlignCenter);
        layout->addWidget(label);
    } else {
        viewport_ = new render::Viewport;
        // Input falls through to this widget, so that focus, shortcuts and drops work as anywhere else.
        viewport_->setFlag(Qt::WindowTransparentForInput);
        QWidget* container = createWindowContainer(viewport_, this);
        container->setAttribute(Qt::WA_TransparentForMouseEvents);
        container->setFocusPolicy(Qt::NoFocus);
        layout->addWidget(container);
        viewport_->setBackground(viewportBackground());
        connect(viewport_, &render::Viewport::aboutToDraw, this, &ViewportWidget::prepareFrame);
        connect(viewport_, &render::Viewport::drawn, this, [this] {
            LatestJob::releaseAll();
            emit drawn(viewport_->stats());
        });
    }
    connect(&session, &Session::opened, this, &ViewportWidget::adoptLevel);
    for (const auto signal : {&Session::edited, &Session::previewed, &Session::selected, &Session::restaged,
                              &Session::checked, &Session::probed}) {
        connect(&session, signal, this, [this] {
            overlaysStale_ = true;
            redraw();
        });
    }
    connect(&session, &Session::focusReleased, this, qOverload<>(&QWidget::setFocus));
    connect(&session, &Session::cameraMoved, this, &ViewportWidget::redraw);
    connect(&session, &Session::toolsChanged, this, &ViewportWidget::followToolSettings);
    connect(&flightTimer_, &QTimer::timeout, this, &ViewportWidget::fly);
}

ViewportWidget::~ViewportWidget() {
    // Qt3D must let go while its window still has a surface.
    delete viewport_;
}

void ViewportWidget::beginTransform(TransformMode mode) {
    setFocus();
    const QPoint cursor = mapFromGlobal(QCursor::pos());
    useTools([&](ViewportTools& tools) {
        if (!underMouse()) {
            tools.move(pointerOf(cursor, {}));
        }
        tools.beginTransform(mode);
    });
}

void ViewportWidget::cancelGesture() {
    if (isBusy()) {
        useTools(&ViewportTools::cancel);
    }
}

void ViewportWidget::placeClass(Handle placedClass, const Vector2& pixel) {
    useTools([&](ViewportTools& tools) { tools.clickTools().place(placedClass, pixel); });
    setFocus();
}

void ViewportWidget::startPlacing(Handle placedClass) {
    startClickTool(&ClickTools::end, placedClass);
}

void ViewportWidget::startRuler() {
    startClickTool(&ClickTools::startRuler);
}

void ViewportWidget::askForPoint(const QString& prompt, const ClickTools::TakePoint& take) {
    if (menuPoint_) {
        take(*menuPoint_);
    } else {
        startClickTool([&](ClickTools& tools) { tools.askForPoint(prompt.toStdString(), take); });
    }
}

bool ViewportWidget::endClickTool() {
    if (!tools_ || !tools_->clickTools().isActive()) {
        return false;
    }
    tools_->clickTools().end();
    session_.changeTools([](ToolSettings& settings) { settings.placedClass = {}; });
    emit session_.announced({}, false);
    return true;
}

std::optional<Vector3> ViewportWidget::pointedAt() const {
    if (menuPoint_ || !tools_ || !hasPointer_) {
        return menuPoint_;
    }
    return tools_->clickTools().pointAt(tools_->pointer().pixel).position;
}

void ViewportWidget::showOtherPivot(const std::optional<Vector3>& pivot) {
    otherPivot_ = pivot;
    redraw();
}

bool ViewportWidget::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto& key = static_cast<const QKeyEvent&>(*event);
        gestureKeys_.press(key);
        if (isBusy() || gestureKeys_.isClaimed(key)) {
            event->accept();
            return true;
        }
    }
    if (event->type() == QEvent::Leave || event->type() == QEvent::WindowDeactivate) {
        losePointer();
    }
    if (event->type() == QEvent::PaletteChange && viewport_ != nullptr) {
        viewport_->setBackground(viewportBackground());
    }
    return QWidget::event(event);
}

void ViewportWidget::resizeEvent(QResizeEvent* /*event*/) {
    matchCameraToSize();
}

void ViewportWidget::mousePressEvent(QMouseEvent* event) {
    hasPointer_ = true;
    useTools([&](ViewportTools& tools) { tools.press(buttonOf(*event), pointerOf(*event)); });
}

void ViewportWidget::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
}

void ViewportWidget::mouseMoveEvent(QMouseEvent* event) {
    hasPointer_ = rect().contains(event->position().toPoint());
    if (isBusy() || (tools_ && tools_->clickTools().isActive())) {
        useTools([&](ViewportTools& tools) { tools.move(pointerOf(*event)); });
    } else if (tools_) {
        const auto before = tools_->hoveredHandle();
        tools_->move(pointerOf(*event));
        if (tools_->hoveredHandle() != before) {
            redraw();
        }
    }
}

void ViewportWidget::mouseReleaseEvent(QMouseEvent* event) {
    useTools([&](ViewportTools& tools) { tools.release(buttonOf(*event), pointerOf(*event)); });
    if (std::exchange(wantsMenu_, false)) {
        requestMenu(*event);
    }
}

void ViewportWidget::wheelEvent(QWheelEvent* event) {
    useTools([&](ViewportTools& tools) {
        tools.wheel(static_cast<float>(event->angleDelta().y()) / 120, pointerOf(*event));
    });
}

void ViewportWidget::keyPressEvent(QKeyEvent* event) {
    gestureKeys_.press(*event);
    if (!isBusy()) {
        if (!gestureKeys_.isClaimed(*event) && !(event->key() == Qt::Key_Escape && endClickTool())) {
            QWidget::keyPressEvent(event);
        }
        return;
    }
    const int key = event->key();
    useTools([&](ViewportTools& tools) {
        if (key == Qt::Key_Escape) {
            tools.cancel();
        } else if (tools.isFlying()) {
            heldKeys_.insert(key);
        } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
            tools.confirm();
        } else if (key >= Qt::Key_X && key <= Qt::Key_Z) {
            tools.type((event->modifiers().testFlag(Qt::ShiftModifier) ? "XYZ" : "xyz")[key - Qt::Key_X]);
        } else if (key == Qt::Key_Control) {
            tools.move({tools.pointer().pixel, false, true});
        } else if (key == Qt::Key_Backspace || key < 0x80) {
            tools.type(key == Qt::Key_Backspace ? '\b' : static_cast<char>(key));
        }
    });
}

void ViewportWidget::keyReleaseEvent(QKeyEvent* event) {
    gestureKeys_.release(*event);
    if (!event->isAutoRepeat()) {
        heldKeys_.remove(event->key());
    }
    if (event->key() == Qt::Key_Control && isBusy()) {
        useTools([](ViewportTools& tools) { tools.move({tools.pointer().pixel}); });
    }
}

void ViewportWidget::focusOutEvent(QFocusEvent* /*event*/) {
    cancelGesture();
    // Their releases now go elsewhere.
    gestureKeys_ = {};
}

void ViewportWidget::dragEnterEvent(QDragEnterEvent* event) {
    // A class from another window's level would mean something else here.
    event->setAccepted(event->mimeData()->hasFormat(classMimeType) && event->source() != nullptr);
}

void ViewportWidget::dropEvent(QDropEvent* event) {
    session_.attempt([&] {
        placeClass(findObject(session_.document(), event->mimeData()->data(classMimeType).toStdString()),
                   pointerOf(event->position(), {}).pixel);
    });
    event->accept();
}

void ViewportWidget::adoptLevel() {
    tools_.reset();
    overlaysStale_ = true;
    if (session_.isOpen()) {
        tools_.emplace(session_.editor(), session_.tools());
        tools_->onProbe = [this](const Ray& ray) { session_.setProbeRay(ray); };
        tools_->onMenu = [this] { wantsMenu_ = true; };
        tools_->onSkipped = [this](const std::string& line) { emit session_.announced(qtText(line), true); };
    }
    matchCameraToSize();
    if (viewport_ != nullptr) {
        viewport_->setStage(tools_ ? &session_.editor().stage() : nullptr,
                            tools_ ? &session_.editor().camera : nullptr);
    }
}

void ViewportWidget::matchCameraToSize() {
    if (session_.isOpen()) {
        session_.editor().camera.viewSize = Vector2(width(), height());
    }
}

void ViewportWidget::useTools(const std::function<void(ViewportTools&)>& step) {
    if (!tools_) {
        return;
    }
    const bool wasBusy = isBusy();
    session_.attempt([&] { step(*tools_); });
    if (wasBusy || isBusy()) {
        gestureKeys_.claim();
    }
    if (!tools_->isFlying()) {
        heldKeys_.clear();
        flightTimer_.stop();
    } else if (!flightTimer_.isActive()) {
        flightClock_.start();
        flightTimer_.start(10);
    }
    showReadout();
    redraw();
}

void ViewportWidget::startClickTool(const std::function<void(ClickTools&)>& start, Handle placedClass) {
    if (!tools_) {
        return;
    }
    start(tools_->clickTools());
    session_.changeTools([&](ToolSettings& settings) {
        settings.probing = false;
        settings.placedClass = placedClass;
    });
    setFocus();
    emit session_.announced(qtText(tools_->readout()), false);
}

void ViewportWidget::followToolSettings() {
    if (tools_ && (session_.tools().probing || session_.tools().placedClass)) {
        tools_->clickTools().end();
    }
    if (tools_ && hasPointer_) {
        tools_->clickTools().hover(tools_->pointer().pixel);
    }
    overlaysStale_ = true;
    showReadout();
    redraw();
}

void ViewportWidget::requestMenu(const QMouseEvent& event) {
    menuPoint_ = tools_->clickTools().pointAt(pointerOf(event).pixel).position;
    emit session_.contextMenuRequested(event.globalPosition().toPoint());
    // A menu hides before it runs the chosen command, so the point is kept for one more turn of the event
    // loop.
    QTimer::singleShot(0, this, [this] {
        const auto forget = [this] { menuPoint_.reset(); };
        if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
            connect(
                menu, &QMenu::aboutToHide, this, [this, forget] { QTimer::singleShot(0, this, forget); },
                Qt::SingleShotConnection);
        } else {
            forget();
        }
    });
}

void ViewportWidget::losePointer() {
    hasPointer_ = false;
    if (tools_ && tools_->clickTools().isActive()) {
        tools_->clickTools().hover(std::nullopt);
        showReadout();
        redraw();
    }
}

void ViewportWidget::showReadout() {
    const bool pointing = session_.tools().probing || (tools_ && tools_->clickTools().isActive());
    setCursor(pointing ? Qt::CrossCursor : Qt::ArrowCursor);
    // It is a window of its own, and must not stay above those of other programs.
    const QString text = tools_ && (isBusy() || hasPointer_) ? qtText(tools_->readout()) : QString();
    if (!text.isEmpty()) {
        readout_->setText(text);
        readout_->adjustSize();
        readout_->move(mapToGlobal(QPoint(10, height() - readout_->height() - 10)));
    }
    readout_->setVisible(!text.isEmpty());
}

void ViewportWidget::redraw() {
    if (viewport_ != nullptr) {
        viewport_->redraw();
    }
}

void ViewportWidget::prepareFrame() {
    session_.editor().fitSteps();
    Overlay ofTools = tools_->overlay();
    if (const auto pivot = otherPivot_ ? otherPivot_ : session_.editor().pivot) {
        ofTools.add(pivotMark(*pivot, session_.editor().camera));
    }
    showOverlays(*viewport_, session_, ofTools, std::exchange(overlaysStale_, false));
}

void ViewportWidget::fly() {
    const auto along = [&](Qt::Key positive, Qt::Key negative) {
        return static_cast<float>(heldKeys_.contains(positive)) -
               static_cast<float>(heldKeys_.contains(negative));
    };
    const Vector3 heading(along(Qt::Key_D, Qt::Key_A), along(Qt::Key_W, Qt::Key_S),
                          along(Qt::Key_E, Qt::Key_Q));
    const float seconds = std::min(static_cast<float>(flightClock_.restart()) / 1000, 0.25F);
    if (!heading.isZero()) {
        tools_->fly(heading, seconds);
        redraw();
    }
}

} // namespace trestle::ui
