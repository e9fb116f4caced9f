#include "ui/files/opening_progress.h"

#include "ui/files/file_commands.h"
#include "ui/viewport/viewport_widget.h"
#include "ui/widgets/labels.h"

#include <QDeadlineTimer>
#include <QProgressBar>
#include <QThread>
#include <QVBoxLayout>
#include <QWindow>

namespace trestle::ui {
namespace {

/// A smaller one is drawn before a message could be read.
bool isLargeLevel(const Document& level) {
    constexpr std::size_t largeCount = 1000;
    std::size_t count = 0;
    for (std::uint32_t kind = 0; kind < level.kinds().size() && count < largeCount; ++kind) {
        const Kind& description = level.kinds()[kind];
        count += description.ownerKind || description.slowToList ? 0 : level.objects(kind).size();
    }
    return count >= largeCount;
}

} // namespace

OpeningProgress::OpeningProgress(QWidget& window, FileCommands& files, ViewportWidget& viewport)
    : QFrame(&window, Qt::ToolTip | Qt::WindowTransparentForInput), text_(plainLabel()),
      bar_(new QProgressBar) {
    setAccessibleName(tr("Opening progress"));
    setFrameShape(StyledPanel);
    setFixedWidth(380);
    // Reading, preparing and drawing.
    bar_->setRange(0, 3);
    bar_->setTextVisible(false);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 14, 16, 16);
    column->addWidget(text_);
    column->addWidget(bar_);
    if (viewport.viewport() == nullptr) {
        return;
    }
    window.installEventFilter(this);
    connect(&files, &FileCommands::presenting, this, &OpeningProgress::begin);
    connect(viewport.viewport(), &render::Viewport::aboutToDraw, this, [this] {
        if (awaitsFrame_) {
            showStep(2, tr("Drawing %1…"));
        }
    });
    connect(&viewport, &ViewportWidget::drawn, this, [this] {
        if (std::exchange(awaitsFrame_, false)) {
            hide();
        }
    });
}

bool OpeningProgress::eventFilter(QObject* /*watched*/, QEvent* event) {
    // A window that is minimised draws no frame.
    if (event->type() == QEvent::Hide) {
        hide();
    }
    return false;
}

void OpeningProgress::begin(const Document& level, const QString& title) {
    awaitsFrame_ = false;
    const QWidget& window = *parentWidget();
    if (!window.isVisible() || window.isMinimized() || !isLargeLevel(level)) {
        hide();
        return;
    }
    title_ = fontMetrics().elidedText(title, Qt::ElideMiddle, 260);
    showStep(1, tr("Preparing %1…"));
    adjustSize();
    const auto centre = [&] { move(window.mapToGlobal(window.rect().center()) - rect().center()); };
    centre();
    show();
    // No events are handled during the steps that follow, so it must be on the screen first.
    for (const QDeadlineTimer limit(200); !windowHandle()->isExposed() && !limit.hasExpired();) {
        QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
        QThread::msleep(1);
    }
    // At startup, the window may only now have its place.
    centre();
    awaitsFrame_ = true;
}

void OpeningProgress::showStep(int step, const QString& text) {
    text_->setText(text.arg(title_));
    bar_->setValue(step);
    repaint();
}

} // namespace trestle::ui
