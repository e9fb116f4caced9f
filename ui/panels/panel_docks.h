#pragma once

#include "ui/services.h"
#include "ui/session.h"

#include <QDockWidget>
#include <QMainWindow>

#include <deque>

namespace trestle::ui {

class Player;
class ViewportWidget;

/// Docks the panels, shows those that suit the open level, and remembers their layout for each game.
class PanelDocks : public QObject {
    Q_OBJECT

public:
    struct Panel {
        QDockWidget* dock;
        QString title;
        QString help;
        /// Whether the open level has anything for it.
        std::function<bool()> suits;
        /// Its answer when the level was opened, or true since an edit.
        bool applies = false;
    };

    PanelDocks(QMainWindow& window, Session& session, ViewportWidget& viewport, Player& player,
               const Services& services);

    const std::deque<Panel>& panels() const { return panels_; }
    void raise(const QString& name);
    /// raise(), with the keyboard.
    void bringUp(const QString& name);
    /// A button for each panel below the viewport, which opens and closes it.
    QWidget* makeSwitches();
    void resetLayout();
    void storeLayout();
    /// False if none is stored for this game.
    bool recallLayout();

private:
    void add(const QString& name, const QString& title, const QString& help, QWidget* content,
             std::function<bool()> suits = {});
    QDockWidget* dock(const QString& name) const;
    QString layoutKey() const;
    void retitle();
    void showNewPanels();
    void revealProblems();

    QMainWindow& window_;
    Session& session_;
    std::deque<Panel> panels_;
    /// Whether the open level has been checked, and whether that, and not the user, opened Problems.
    bool wasChecked_ = false;
    bool revealedProblems_ = false;
};

} // namespace trestle::ui
