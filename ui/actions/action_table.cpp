#include "ui/actions/action_table.h"

#include "ui/application.h"
#include "ui/look/icons.h"
#include "ui/widgets/labels.h"

#include <QSettings>

namespace trestle::ui {

ActionTable::ActionTable(QMenuBar* menuBar, QWidget* viewport) : menuBar_(menuBar), viewport_(viewport) {}

void ActionTable::beginMenu(const QString& title) {
    openMenus_ = {menuBar_->addMenu(title)};
    menus_.emplace_front(openMenus_.back(), nullptr);
}

QMenu* ActionTable::beginSubmenu(const QString& title, std::function<bool()> applies) {
    openMenus_.push_back(openMenus_.back()->addMenu(title));
    return menus_.emplace_front(openMenus_.back(), std::move(applies)).first;
}

void ActionTable::endSubmenu() {
    openMenus_.pop_back();
}

void ActionTable::addSeparator() {
    openMenus_.back()->addSeparator();
}

void ActionTable::add(ActionSpec spec) {
    auto* added = new QAction(spec.icon.isEmpty() ? QIcon() : icon(spec.icon), spec.text, this);
    added->setObjectName(spec.id);
    added->setCheckable(bool(spec.checked));
    added->setIconVisibleInMenu(!spec.checked);
    added->setStatusTip(spec.help);
    connect(added, &QAction::triggered, this, [this, run = spec.run] {
        guardAgainstFailure([&] {
            emit aboutToRun();
            run();
        });
        refresh();
    });
    openMenus_.back()->addAction(added);
    if (spec.viewportOnly) {
        added->setShortcutContext(Qt::WidgetShortcut);
        viewport_->addAction(added);
    }
    QStringList titles;
    for (const QMenu* menu : openMenus_) {
        titles << plainActionText(menu->title());
    }
    applyShortcut(entries_.emplace_back(Entry{std::move(spec), added, titles.join(" › ")}));
}

void ActionTable::addWhere(std::function<bool()> applies, ActionSpec spec) {
    spec.applies = std::move(applies);
    add(std::move(spec));
}

QAction* ActionTable::action(const QString& id) const {
    auto* found = findChild<QAction*>(id);
    expect(found != nullptr, "the action is in the table");
    return found;
}

const ActionTable::Entry* ActionTable::disabledEntryFor(const QKeySequence& keys) const {
    const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
        return entry.action->shortcut() == keys && !entry.action->isEnabled() &&
               (!entry.spec.viewportOnly || viewport_->hasFocus());
    });
    return found == entries_.end() ? nullptr : &*found;
}

void ActionTable::refresh() {
    for (const Entry& entry : entries_) {
        const bool applies = !entry.spec.applies || entry.spec.applies();
        entry.action->setVisible(applies);
        entry.action->setEnabled(applies && (!entry.spec.enabled || entry.spec.enabled()));
        if (entry.spec.checked) {
            entry.action->setChecked(entry.action->isEnabled() && entry.spec.checked());
        }
    }
    const auto isCommand = [](const QAction* item) { return item->isVisible() && !item->isSeparator(); };
    for (const auto& [menu, applies] : menus_) {
        const QList<QAction*> items = menu->actions();
        // A menu that fills itself when it opens has no items yet.
        menu->menuAction()->setVisible(applies ? applies()
                                               : items.isEmpty() || std::ranges::any_of(items, isCommand));
    }
}

QString ActionTable::setShortcut(const QString& id, const QKeySequence& keys) {
    QString loser;
    for (const Entry& entry : entries_) {
        if (entry.spec.id == id || (!keys.isEmpty() && entry.action->shortcut() == keys)) {
            QSettings().setValue("shortcuts/" + entry.spec.id, entry.spec.id == id ? keys.toString() : "");
            applyShortcut(entry);
            loser = entry.spec.id == id ? loser : entry.menu + " › " + plainActionText(entry.spec.text);
        }
    }
    return loser;
}

void ActionTable::resetShortcuts() {
    QSettings().remove("shortcuts");
    std::ranges::for_each(entries_, applyShortcut);
}

QString ActionTable::shortcutTable() const {
    QString table = "| Menu | Command | Keys | Does |\n| --- | --- | --- | --- |\n";
    for (const Entry& entry : entries_) {
        if (entry.spec.text.isEmpty()) {
            continue;
        }
        const QString keys = entry.spec.shortcut.isEmpty() ? "" : "`" + entry.spec.shortcut + "`";
        table +=
            "| " +
            QStringList{entry.menu, plainActionText(entry.spec.text), keys, entry.spec.help}.join(" | ") +
            " |\n";
    }
    return table;
}

void ActionTable::applyShortcut(const Entry& entry) {
    QSettings stored;
    stored.beginGroup("shortcuts");
    QKeySequence keys(stored.value(entry.spec.id, entry.spec.shortcut).toString());
    // Keys that the user chose in an earlier release win over a default that is new.
    if (!stored.contains(entry.spec.id) && std::ranges::any_of(stored.childKeys(), [&](const QString& other) {
            return QKeySequence(stored.value(other).toString()) == keys;
        })) {
        keys = {};
    }
    entry.action->setShortcut(keys);
    const QString suffix = keys.isEmpty() ? "" : " (" + keys.toString(QKeySequence::NativeText) + ")";
    entry.action->setToolTip(
        plainToolTip(plainActionText(entry.spec.text) + suffix + ": " + entry.spec.help));
}

QString plainActionText(const QString& text) {
    return QString(text).remove('&').remove(u'…');
}

} // namespace trestle::ui
