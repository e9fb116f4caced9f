#include "ui/panels/panel_docks.h"

#include "ui/look/icons.h"
#include "ui/panels/panels.h"
#include "ui/play/player.h"
#include "ui/widgets/labels.h"

#include <QHBoxLayout>
#include <QSettings>
#include <QToolButton>

namespace trestle::ui {
namespace {

constexpr int layoutVersion = 1;

/// They start closed, and leave the height to the viewport.
QStringList lowerPanels() {
    return {"problems", "history", "compare", "probe", "records", "output"};
}

} // namespace

PanelDocks::PanelDocks(QMainWindow& window, Session& session, ViewportWidget& viewport, Player& player,
                       const Services& services)
    : window_(window), session_(session) {
    const auto anyKind = [&session](auto has) {
        return [&session, has] { return std::ranges::any_of(session.document().kinds(), has); };
    };
    add("outliner", tr("Outliner"), tr("Every object, with a search"), makeOutliner(session));
    add("classes", tr("Classes"), tr("The classes, to place and to inspect"),
        makeClassBrowser(session, viewport),
        anyKind([](const Kind& kind) { return kind.classKind.has_value(); }));
    add("nodes", tr("Nodes"), tr("The tree of boxes in the selected collision"), makeNodeTree(session),
        [&session] {
            const Document& document = session.document();
            return std::ranges::any_of(document.kinds(), [&](const Kind& kind) {
                return kind.hasInnerTree && !document.objects(&kind - document.kinds().data()).empty();
            });
        });
    add("properties", tr("Properties"), tr("The selection's values"), makePropertiesPanel(session));
    add("display", tr("Display"),
        tr("Layers, the section plane, colouring, and filters such as invisible walls"),
        makeDisplayPanel(session));
    add("problems", tr("Problems"), tr("Problems that would affect the game, and their fixes"),
        makeProblemList(session));
    add("history", tr("History"), tr("The undo steps, and what differs from the file on disk"),
        makeHistoryPanel(session));
    add("probe", tr("Probe"), tr("The path of the last ray"), makeProbePanel(session),
        [&session] { return session.document().canTrace(); });
    add("records", tr("Contents"), tr("The lumps of a map, or the files of an archive"),
        makeRecordTable(session, services),
        anyKind([](const Kind& kind) { return kind.tabular && !kind.isTexture; }));
    add("output", tr("Output"), tr("The output of the program that Play started"), makeOutputPanel(player));
    add("compare", tr("Compare"), tr("What differs from another file"), makeComparePanel(session));
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.setTabPosition(Qt::LeftDockWidgetArea | Qt::RightDockWidgetArea, QTabWidget::North);
    window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::AllowNestedDocks);
    resetLayout();
    connect(&player, &Player::started, this, [this] { raise("output"); });
    connect(&session, &Session::opened, this, [this] {
        for (Panel& panel : panels_) {
            panel.applies = session_.isOpen() && panel.suits();
        }
        wasChecked_ = revealedProblems_ = false;
        retitle();
    });
    connect(&session, &Session::edited, this, &PanelDocks::showNewPanels);
    connect(&session, &Session::checked, this, &PanelDocks::retitle);
    connect(&session, &Session::checked, this, &PanelDocks::revealProblems);
}

void PanelDocks::showNewPanels() {
    for (Panel& panel : panels_) {
        if (!panel.applies && panel.suits()) {
            panel.applies = true;
            panel.dock->show();
        }
    }
}

void PanelDocks::revealProblems() {
    // Not after an edit, when the viewport must not change its size under the pointer.
    if (!std::exchange(wasChecked_, true) && !session_.problems().empty() && dock("problems")->isHidden()) {
        raise("problems");
        revealedProblems_ = true;
    }
}

QWidget* PanelDocks::makeSwitches() {
    auto* holder = new QWidget;
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins({});
    row->setSpacing(0);
    for (const QString& name : lowerPanels()) {
        const Panel& panel = *std::ranges::find(panels_, dock(name), &Panel::dock);
        auto* button = described(new QToolButton, tr("Show %1").arg(panel.title), panel.help);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setAutoRaise(true);
        button->setCheckable(true);
        button->setFocusPolicy(Qt::NoFocus);
        row->addWidget(button);
        connect(button, &QToolButton::clicked, this, [this, name](bool shown) {
            revealedProblems_ = false;
            if (shown) {
                raise(name);
            }
            for (QDockWidget* other : window_.tabifiedDockWidgets(dock(name)) + QList{dock(name)}) {
                if (lowerPanels().contains(other->objectName()) && (!shown || other != dock(name))) {
                    other->hide();
                }
            }
        });
        connect(panel.dock, &QDockWidget::visibilityChanged, button, &QToolButton::setChecked);
        const auto follow = [button, &panel] {
            button->setVisible(panel.applies);
            button->setText(withoutMnemonics(panel.dock->windowTitle()));
            button->setIcon(panel.dock->property("symbol").value<QIcon>());
        };
        connect(&session_, &Session::opened, button, follow);
        connect(&session_, &Session::checked, button, follow);
    }
    return holder;
}

void PanelDocks::raise(const QString& name) {
    const bool opensLowerArea =
        lowerPanels().contains(name) &&
        std::ranges::all_of(lowerPanels(), [this](const QString& other) { return dock(other)->isHidden(); });
    dock(name)->show();
    dock(name)->raise();
    if (opensLowerArea && window_.dockWidgetArea(dock(name)) == Qt::BottomDockWidgetArea) {
        window_.resizeDocks({dock(name)}, {window_.height() / 5}, Qt::Vertical);
    }
}

void PanelDocks::bringUp(const QString& name) {
    raise(name);
    QWidget* content = dock(name)->widget();
    QWidget* target =
        content->focusProxy() != nullptr || content->focusPolicy() != Qt::NoFocus ? content : nullptr;
    for (QWidget* child : content->findChildren<QWidget*>()) {
        if (target == nullptr && child->isVisible() && (child->focusPolicy() & Qt::TabFocus) != 0) {
            target = child;
        }
    }
    if (target != nullptr) {
        target->setFocus(Qt::ShortcutFocusReason);
    }
}

void PanelDocks::resetLayout() {
    const auto stack = [this](Qt::DockWidgetArea area, const QStringList& names) {
        for (const QString& name : names) {
            dock(name)->setFloating(false);
            window_.addDockWidget(area, dock(name));
            if (name != names.front()) {
                window_.tabifyDockWidget(dock(names.front()), dock(name));
            }
        }
    };
    stack(Qt::RightDockWidgetArea, {"outliner", "classes", "nodes"});
    stack(Qt::RightDockWidgetArea, {"properties", "display"});
    stack(Qt::BottomDockWidgetArea, lowerPanels());
    for (const Panel& panel : panels_) {
        panel.dock->setVisible(panel.applies && !lowerPanels().contains(panel.dock->objectName()));
    }
    dock("outliner")->raise();
    dock("properties")->raise();
    window_.resizeDocks({dock("properties")}, {390}, Qt::Horizontal);
    window_.resizeDocks({dock("outliner"), dock("properties")},
                        {2 * window_.height() / 5, 3 * window_.height() / 5}, Qt::Vertical);
}

void PanelDocks::storeLayout() {
    // The next level may have no problems.
    if (std::exchange(revealedProblems_, false)) {
        dock("problems")->hide();
    }
    QSettings().setValue(layoutKey(), window_.saveState(layoutVersion));
}

bool PanelDocks::recallLayout() {
    return session_.isOpen() &&
           window_.restoreState(QSettings().value(layoutKey()).toByteArray(), layoutVersion);
}

void PanelDocks::add(const QString& name, const QString& title, const QString& help, QWidget* content,
                     std::function<bool()> suits) {
    auto* added = new QDockWidget(title, &window_);
    added->setObjectName(name);
    added->setWidget(content);
    panels_.push_back({added, title, help, suits ? std::move(suits) : [] { return true; }});
}

QDockWidget* PanelDocks::dock(const QString& name) const {
    const auto found =
        std::ranges::find(panels_, name, [](const Panel& panel) { return panel.dock->objectName(); });
    expect(found != panels_.end(), "the panel exists");
    return found->dock;
}

QString PanelDocks::layoutKey() const {
    // Levels that have the same panels share a layout.
    QString key = "layouts/" + session_.game() + "-";
    for (const Panel& panel : panels_) {
        key += panel.applies ? '1' : '0';
    }
    return key;
}

void PanelDocks::retitle() {
    for (const Kind& kind : session_.isOpen() ? session_.document().kinds() : std::vector<Kind>()) {
        if (kind.tabular && !kind.isTexture) {
            dock("records")->setWindowTitle(qtText(kind.title));
        }
    }
    const std::size_t count = session_.problems().size();
    const bool hasErrors =
        std::ranges::count(session_.problems(), Problem::Severity::Error, &Problem::severity) > 0;
    const QString symbol = hasErrors ? "error" : count > 0 ? "warning" : "success";
    dock("problems")->setProperty("symbol", session_.isChecked() ? icon(symbol) : QIcon());
    dock("problems")->setWindowTitle(count == 0 ? tr("Problems") : tr("Problems (%L1)").arg(count));
}

} // namespace trestle::ui
