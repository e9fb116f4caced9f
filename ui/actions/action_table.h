#pragma once

#include <QAction>
#include <QMenuBar>

#include <deque>
#include <functional>
#include <vector>

namespace trestle::ui {

struct ActionSpec {
    /// Stable, because changed shortcuts are stored under it.
    QString id;
    /// Empty if the open level gives the action its name.
    QString text;
    QString help;
    /// The default, in portable form: "Ctrl+S".
    QString shortcut;
    QString icon;
    std::function<void()> run;
    /// Empty: always.
    std::function<bool()> enabled;
    /// Set for a switch.
    std::function<bool()> checked;
    /// Its key does other things in lists, so it counts only while the viewport has the focus.
    bool viewportOnly = false;
    /// False for a level of a game that has no use for it, and it is then hidden. Empty: for every game.
    std::function<bool()> applies = {};
};

/// Every command of the window. The menus, tool bars, command search and the manual's table all come from it.
class ActionTable : public QObject {
    Q_OBJECT

public:
    struct Entry {
        ActionSpec spec;
        QAction* action;
        /// "Edit" or "Edit › Align".
        QString menu;
        /// "there is nothing to undo".
        QString unavailable = {};
    };

    ActionTable(QMenuBar* menuBar, QWidget* viewport);

    /// Later additions go into this menu, or into a submenu of it.
    void beginMenu(const QString& title);
    /// A menu is hidden when all its commands are, or else where `applies` is false.
    QMenu* beginSubmenu(const QString& title, std::function<bool()> applies = {});
    void endSubmenu();
    void addSeparator();
    void add(ActionSpec spec);
    /// The same, with ActionSpec::applies.
    void addWhere(std::function<bool()> applies, ActionSpec spec);

    /// Says why the last one added can be disabled, where that is not for the selection.
    void unavailableWhen(const QString& reason) { entries_.back().unavailable = reason; }

    QAction* action(const QString& id) const;
    const std::vector<Entry>& entries() const { return entries_; }
    /// The disabled command that has these keys, or null.
    const Entry* disabledEntryFor(const QKeySequence& keys) const;
    /// Brings each action's state up to date.
    void refresh();

    /// Stores it. Returns the name of the action that had those keys and has now lost them, if any.
    QString setShortcut(const QString& id, const QKeySequence& keys);
    void resetShortcuts();
    /// The default shortcuts as a Markdown table.
    QString shortcutTable() const;

signals:
    void aboutToRun();

private:
    static void applyShortcut(const Entry& entry);

    QMenuBar* menuBar_;
    QWidget* viewport_;
    std::vector<QMenu*> openMenus_;
    /// Each before the menu that holds it.
    std::deque<std::pair<QMenu*, std::function<bool()>>> menus_;
    std::vector<Entry> entries_;
};

/// Without its mnemonic and its ellipsis.
QString plainActionText(const QString& text);

} // namespace trestle::ui
