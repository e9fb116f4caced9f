#include "core/tools/selecting.h"
#include "ui/actions/menus.h"
#include "ui/panels/class_view.h"
#include "ui/panels/panel_docks.h"
#include "ui/session.h"

namespace trestle::ui {

void Menus::addSelectMenu() {
    const auto selectFrom = [this](std::vector<Handle> (*choose)(const Editor&)) {
        return [this, choose] { session_.editor().select(choose(session_.editor())); };
    };
    actions_.beginMenu(tr("&Select"));
    actions_.add({"select.all",
                  tr("&All"),
                  tr("Select all visible objects"),
                  "Ctrl+A",
                  {},
                  selectFrom([](const Editor& editor) { return editor.stage().shownObjects(); }),
                  whenOpen_});
    actions_.add({"select.none",
                  tr("&None"),
                  tr("Clear the selection and the probe"),
                  "Esc",
                  {},
                  [this] {
                      session_.editor().select({});
                      session_.setProbeRay({});
                  },
                  whenOpen_});
    actions_.add({"select.invert",
                  tr("&Invert"),
                  tr("Select the visible objects that are not selected"),
                  "Ctrl+Shift+I",
                  {},
                  selectFrom(unselectedObjects),
                  whenOpen_});
    actions_.add({"select.class",
                  tr("All of This &Class"),
                  tr("Select every placement of the selected classes"),
                  "Ctrl+Shift+A",
                  {},
                  selectFrom(allOfSelectedClasses),
                  [this] { return bool(selectedClass(session_)); }});
    actions_.add({"select.search",
                  tr("&Search…"),
                  tr("Find objects by their properties in the outliner"),
                  "Ctrl+F",
                  {},
                  [this] { parts_.panels.bringUp("outliner"); },
                  whenOpen_});
    actions_.addSeparator();
    actions_.add({"select.hide",
                  tr("&Hide"),
                  tr("Hide the selection in the viewport; the level does not change"),
                  "H",
                  {},
                  [this] { hideSelection(session_.editor()); },
                  whenSelected_});
    actions_.add({"select.isolate",
                  tr("Is&olate"),
                  tr("Hide everything except the selection"),
                  "Shift+H",
                  {},
                  [this] { isolateSelection(session_.editor()); },
                  whenSelected_});
    actions_.add({"select.unhide",
                  tr("Sho&w All"),
                  tr("Show all hidden objects"),
                  "Ctrl+H",
                  {},
                  [this] { session_.editor().restage([](Stage& stage) { stage.setHidden({}); }); },
                  [this] { return session_.isOpen() && !session_.editor().stage().hidden().empty(); }});
}

} // namespace trestle::ui
