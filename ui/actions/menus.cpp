#include "ui/actions/menus.h"

#include "ui/actions/command_search.h"
#include "ui/actions/shortcut_editor.h"
#include "ui/files/game_check.h"
#include "ui/manual_window.h"
#include "ui/panels/panel_docks.h"
#include "ui/play/player.h"
#include "ui/session.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"

namespace trestle::ui {
namespace {

void showControls(QWidget* parent) {
    FormDialog dialog(parent, Menus::tr("Mouse and Keys"), QDialogButtonBox::Close);
    const std::vector<std::pair<QString, QString>> rows{
        {Menus::tr("Right-drag"),
         Menus::tr("Look around. While held, W A S D Q E fly and the wheel sets the speed")},
        {Menus::tr("Middle-drag, Alt-drag"), Menus::tr("Orbit the point under the cursor; with Shift, pan")},
        {Menus::tr("Right-click"), Menus::tr("The commands for what is under the cursor")},
        {Menus::tr("Wheel"), Menus::tr("Zoom to the cursor")},
        {Menus::tr("Click"),
         Menus::tr(
             "Select. Shift or Ctrl adds or removes; Alt, or Shift with Ctrl, selects the object behind")},
        {Menus::tr("Drag"),
         Menus::tr("On a handle or a selected object, transform; elsewhere, select a box")},
        {Menus::tr("G, R, S"),
         Menus::tr("Move, rotate, scale; then X, Y or Z (Shift: the plane), a number, Enter")},
        {Menus::tr("Ctrl, Esc"), Menus::tr("During a transform, toggle snapping; cancel")},
    };
    for (const auto& [input, effect] : rows) {
        dialog.form->addRow(plainLabel(input), hintLabel(effect));
    }
    dialog.setMinimumWidth(640);
    dialog.exec();
}

} // namespace

Menus::Menus(const Parts& parts)
    : parts_(parts), actions_(parts.actions), session_(parts.session),
      whenOpen_([this] { return session_.isOpen(); }),
      whenSelected_([this] { return session_.hasSelection(); }),
      whenMovable_([this] { return session_.hasSelected(&Kind::transformable); }) {
    addFileMenu();
    addEditMenu();
    addNamingActions();
    addSelectMenu();
    addTransformMenu();
    addBuildMenu();
    addViewMenu();
    addInspectMenu();
    addPanelsMenu();
    addPlayMenu();
    addHelpMenu();
    connectContextMenu();
    for (const auto signal : {&Session::opened, &Session::edited, &Session::selected, &Session::restaged,
                              &Session::toolsChanged, &Session::checked, &Session::probed, &Session::saved}) {
        QObject::connect(&session_, signal, &actions_, &ActionTable::refresh);
    }
    actions_.refresh();
}

void Menus::addPanelsMenu() {
    actions_.beginMenu(tr("Pa&nels"));
    for (int number = 1; const PanelDocks::Panel& panel : parts_.panels.panels()) {
        actions_.addWhere([&panel] { return panel.applies; },
                          {"panel." + panel.dock->objectName(),
                           panel.title,
                           panel.help,
                           number <= 10 ? QString("Alt+%1").arg(number++ % 10) : "",
                           {},
                           [this, &panel] { parts_.panels.bringUp(panel.dock->objectName()); }});
    }
    actions_.addSeparator();
    actions_.add({"panel.reset",
                  tr("&Reset Layout"),
                  tr("Restore the default panel layout"),
                  {},
                  {},
                  [this] { parts_.panels.resetLayout(); },
                  whenOpen_});
}

void Menus::addPlayMenu() {
    actions_.beginMenu(tr("&Play"));
    actions_.add({"play.start", tr("&Play"), tr("Save, then start the chosen profile's program"), "F5",
                  "play", [this] { parts_.player.play(); }, whenOpen_});
    actions_.add({"play.stop", tr("&Stop"), tr("Stop the program that Play started"), "Shift+F5", {}, [this] {
                      parts_.player.stop();
                  }});
    actions_.add({"play.profiles",
                  tr("P&rofiles…"),
                  tr("Choose and edit the programs that Play starts"),
                  {},
                  {},
                  [this] { parts_.player.editProfiles(); }});
}

void Menus::addHelpMenu() {
    actions_.beginMenu(tr("&Help"));
    actions_.add({"help.manual", tr("M&anual"), tr("Open the manual"), "F1", {}, [this] {
                      showManual(&parts_.window);
                  }});
    actions_.add({"help.search", tr("&Find a Command…"), tr("Search all commands by name"), "Ctrl+Shift+P",
                  "search", [this] { searchCommands(&parts_.window, actions_); }});
    actions_.add(
        {"help.controls", tr("&Mouse and Keys"), tr("How to navigate the viewport"), "Shift+F1", {}, [this] {
             showControls(&parts_.window);
         }});
    actions_.add(
        {"help.shortcuts", tr("&Shortcuts…"), tr("Change the shortcut of any command"), {}, {}, [this] {
             editShortcuts(&parts_.window, actions_);
         }});
    actions_.add({"help.check",
                  tr("&Check My Game…"),
                  tr("Verify a disc image or a game's folder, and copy the report"),
                  {},
                  {},
                  [this] { checkMyGame(&parts_.window, parts_.services); }});
    actions_.add({"help.about", tr("&About Trestle"), tr("Version and licence"), {}, {}, [this] {
                      showMessage(&parts_.window, QMessageBox::NoIcon,
                                  "Trestle " + QCoreApplication::applicationVersion(),
                                  tr("A level viewer and editor, under the MIT licence. It uses Qt %1 (LGPL "
                                     "3), Assimp and Eigen.\n\n"
                                     "It has been tested on few retail files, and never in a running game.")
                                      .arg(qVersion()));
                  }});
}

} // namespace trestle::ui
