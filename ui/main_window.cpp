#include "ui/main_window.h"

#include "core/document/object_id.h"
#include "ui/actions/menus.h"
#include "ui/actions/navigation_keys.h"
#include "ui/files/import_commands.h"
#include "ui/files/opening_progress.h"
#include "ui/files/recovery_keeper.h"
#include "ui/look/icons.h"
#include "ui/look/theme.h"
#include "ui/panels/panel_docks.h"
#include "ui/play/player.h"
#include "ui/settings.h"
#include "ui/start_page.h"
#include "ui/status_bar.h"
#include "ui/tool_bar.h"
#include "ui/viewport/view_bar.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/notice_bar.h"

#include <QCloseEvent>
#include <QDeadlineTimer>
#include <QGuiApplication>
#include <QMimeData>
#include <QPainter>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>
#include <QThread>

namespace trestle::ui {
namespace {

QString prepareApplication() {
    QString notice = prepareSettings();
    applyTheme(QSettings().value("dark", true).toBool());
    QGuiApplication::setWindowIcon(icon("trestle"));
    return notice;
}

QString droppedFile(const QDropEvent& event) {
    return event.mimeData()->urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow(const Services& services, Memory memory)
    : services_(services), memory_(memory), settingsNotice_(prepareApplication()), notices_(new NoticeBar),
      viewport_(new ViewportWidget(session_)), files_(*this, session_, services, *notices_),
      actions_(menuBar(), viewport_), player_(std::make_unique<Player>(*this, session_, files_, services)),
      panels_(std::make_unique<PanelDocks>(*this, session_, *viewport_, *player_, services)),
      menus_(std::make_unique<Menus>(
          Menus::Parts{*this, actions_, session_, services, files_, *viewport_, *panels_, *player_})) {
    buildCentre(services);
    addToolBar(toolBar_ = makeToolBar(session_, actions_));
    setStatusBar(makeStatusBar(session_, *viewport_));
    new OpeningProgress(*this, files_, *viewport_);
    keepNavigationKeysInControls(this);
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    // restoreGeometry() would let a window that fills the screen grow by its title bar.
    const QSize remembered = memory == Memory::User ? QSettings().value("window/size").toSize() : QSize();
    resize((remembered.isEmpty() ? QSize(1600, 900) : remembered)
               .boundedTo(screen()->availableSize() - QSize(0, 24)));
    connect(&actions_, &ActionTable::aboutToRun, viewport_, &ViewportWidget::cancelGesture);
    connect(&actions_, &ActionTable::aboutToRun, statusBar(), &QStatusBar::clearMessage);
    connect(&session_, &Session::opened, this, &MainWindow::presentLevel);
    connect(&session_, &Session::edited, this, &MainWindow::showTitle);
    connect(&session_, &Session::saved, this, &MainWindow::showTitle);
    if (memory == Memory::User) {
        for (const QString& former : services.renamedGames.keys()) {
            renameGameInSettings(former, services.renamedGames[former]);
        }
        setWindowState(QSettings().value("window/maximised").toBool() ? Qt::WindowMaximized
                                                                      : Qt::WindowNoState);
        recovery_ = std::make_unique<RecoveryKeeper>(*this, session_, files_, *notices_);
        connect(&files_, &FileCommands::leaving, this, &MainWindow::rememberLevel);
        connect(&session_, &Session::saved, this, [this] { noteRecentFile(session_.file()); });
    }
    presentLevel();
    if (!settingsNotice_.isEmpty()) {
        notices_->showNotice(settingsNotice_);
    }
}

MainWindow::~MainWindow() {
    // The widgets refer to the members, and would otherwise outlive them.
    session_.disconnect();
    for (const PanelDocks::Panel& panel : panels_->panels()) {
        delete panel.dock;
    }
    delete toolBar_;
    delete centralWidget();
}

bool MainWindow::offerRecovery() {
    return recovery_ && recovery_->offerLeftovers();
}

QImage MainWindow::screenshot(bool viewportOnly) {
    render::Viewport* view = viewport_->viewport();
    if (view == nullptr) {
        return {};
    }
    for (const QDeadlineTimer limit(60000);
         !limit.hasExpired() && !(view->isExposed() && session_.isChecked() && LatestJob::allIdle());) {
        QCoreApplication::processEvents();
        QThread::msleep(2);
    }
    QCoreApplication::processEvents();
    session_.hasSelection() ? session_.frameSelection() : session_.showFirstView();
    QImage scene = view->capture();
    if (viewportOnly || scene.isNull()) {
        return scene;
    }
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    // A widget's own picture leaves the embedded window out.
    QImage whole = grab().toImage();
    QPainter(&whole).drawImage(QRect(viewport_->mapTo(this, QPoint()), viewport_->size()), scene);
    return whole;
}

void MainWindow::closeEvent(QCloseEvent* event) {
    viewport_->cancelGesture();
    event->setAccepted(files_.mayLeave());
    if (event->isAccepted() && memory_ == Memory::User) {
        rememberLevel();
        QSettings().setValue("window/size", normalGeometry().size());
        QSettings().setValue("window/maximised", isMaximized());
    }
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    const ActionTable::Entry* entry = actions_.disabledEntryFor(event->keyCombination());
    if (entry == nullptr || !session_.isOpen()) {
        QMainWindow::keyPressEvent(event);
        return;
    }
    const QString reason =
        !entry->action->isVisible()     ? tr("it does not apply to this kind of level")
        : !entry->unavailable.isEmpty() ? entry->unavailable
        : !session_.hasSelection()
            ? tr("nothing is selected")
            : tr("it does not apply to %1")
                  .arg(qtText(describeObjects(session_.document(), session_.editor().selection())));
    emit session_.announced(tr("%1 is not available: %2").arg(plainActionText(entry->action->text()), reason),
                            true);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!droppedFile(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // Later, so that the program that the file came from is not kept waiting on our dialogs.
    QTimer::singleShot(
        0, this,
        [this, path = pathOf(droppedFile(*event)), point = viewport_->mapFrom(this, event->position())] {
            if (isImportable(services_, path)) {
                const bool inView = viewport_->rect().contains(point.toPoint());
                importFile(this, session_, services_, path,
                           inView ? std::optional<Vector2>({point.x(), point.y()}) : std::nullopt);
            } else {
                files_.open(path, {});
            }
        });
}

void MainWindow::buildCentre(const Services& services) {
    auto* levelPage = new QWidget;
    auto* levelColumn = new QVBoxLayout(levelPage);
    levelColumn->addWidget(viewport_, 1);
    auto* bars = new QHBoxLayout;
    bars->addWidget(new ViewBar(session_, actions_), 1);
    bars->addWidget(panels_->makeSwitches());
    levelColumn->addLayout(bars);
    pages_ = new QStackedWidget;
    pages_->addWidget(new StartPage(files_, services));
    pages_->addWidget(levelPage);
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->addWidget(notices_);
    column->addWidget(pages_, 1);
    for (QVBoxLayout* stack : {levelColumn, column}) {
        stack->setContentsMargins({});
        stack->setSpacing(0);
    }
}

void MainWindow::presentLevel() {
    const bool remembers = memory_ == Memory::User;
    pages_->setCurrentIndex(session_.isOpen() ? 1 : 0);
    // The hidden page must not set the window's least size.
    pages_->widget(0)->setSizePolicy(
        session_.isOpen() ? QSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored) : QSizePolicy());
    if (!remembers || !panels_->recallLayout()) {
        panels_->resetLayout();
    }
    toolBar_->setVisible(session_.isOpen());
    showTitle();
    if (!session_.isOpen()) {
        return;
    }
    if (!session_.caution().isEmpty()) {
        notices_->showNotice(session_.caution());
    }
    // Framing needs the viewport's final size.
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    viewport_->setFocus();
    if (!remembers || !recallCamera(session_.file(), session_.editor().camera)) {
        session_.showFirstView();
    }
    if (remembers) {
        noteRecentFile(session_.file());
    }
}

void MainWindow::rememberLevel() {
    if (session_.isOpen()) {
        panels_->storeLayout();
        rememberCamera(session_.file(), session_.editor().camera);
    }
}

void MainWindow::showTitle() {
    // Qt takes "[*]" for the place of the mark, unless it is doubled.
    setWindowTitle(session_.isOpen()
                       ? describeFile(session_.file()).replace("[*]", "[*][*]") + "[*] - Trestle"
                       : "Trestle[*]");
    setWindowModified(session_.isOpen() && session_.editor().history().isModified());
}

} // namespace trestle::ui
