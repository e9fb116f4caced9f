#pragma once

#include "ui/actions/action_table.h"

#include <QCoreApplication>

namespace trestle::ui {

class FileCommands;
class PanelDocks;
class Player;
class Session;
class ViewportWidget;
struct Services;

/// Fills the action table, a menu at a time. It must outlive the actions' use.
class Menus {
    Q_DECLARE_TR_FUNCTIONS(Menus)

public:
    struct Parts {
        QWidget& window;
        ActionTable& actions;
        Session& session;
        const Services& services;
        FileCommands& files;
        ViewportWidget& viewport;
        PanelDocks& panels;
        Player& player;
    };

    explicit Menus(const Parts& parts);

private:
    // The larger menus have files of their own.
    void addFileMenu();
    void addSaveActions();
    void addExchangeActions();
    void addSharingActions();
    void addConversions();
    void addEditMenu();
    void addUndoActions();
    void addColorMenu();
    void addResourceActions();
    void addCollisionActions();
    void addSelectMenu();
    void addTransformMenu();
    void addToolSwitches();
    void addArrangeMenus();
    void addNudgeMenu();
    void addBuildMenu();
    void addInspectMenu();
    void addNamingActions();
    void addViewMenu();
    void addCameraActions();
    void addThemeSwitch();
    void addPanelsMenu();
    void addPlayMenu();
    void addHelpMenu();
    void connectContextMenu();

    Parts parts_;
    ActionTable& actions_;
    Session& session_;
    std::function<bool()> whenOpen_;
    std::function<bool()> whenSelected_;
    std::function<bool()> whenMovable_;
};

} // namespace trestle::ui
