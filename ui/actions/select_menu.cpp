#include "core/tools/selecting.h"
#include "ui/actions/menus.h"
#include "ui/actions/selection_commands.h"
#include "ui/panels/class_view.h"
#include "ui/panels/panel_docks.h"
#include "ui/session.h"
#include "ui/viewport/viewport_widget.h"
#include "ui/widgets/labels.h"

namespace trestle::ui {

namespace {

/// Locked objects are left out. `none` says why there may be no objects.
void selectUnlocked(Session& session, const std::vector<Handle>& objects, const QString& none) {
    const std::vector<Handle> unlocked = objectsExcept(objects, session.editor().stage().locked());
    session.editor().select(unlocked);
    if (objects.empty()) {
        emit session.announced(none, true);
    } else if (unlocked.size() < objects.size()) {
        emit session.announced(
            Menus::tr("Selected %1")
                .arg(qtText(describeObjects(session.document(), unlocked) +
                            skippedNote(session.document(), objectsExcept(objects, unlocked),
                                        "locked against picking"))),
            false);
    }
}

/// Runs a command that applies to what the viewport shows of the selection. `done` has a place for that.
void runOnShown(Session& session, void (*command)(Editor&), const QString& done) {
    const std::vector<Handle> shown = shownSelection(session.editor());
    if (shown.empty()) {
        emit session.announced(Menus::tr("Nothing changed: the selection is not shown in the viewport"),
                               true);
        return;
    }
    const std::string skipped =
        skippedNote(session.document(), objectsExcept(session.editor().selectedOwners(), shown),
                    "not shown in the viewport");
    command(session.editor());
    emit session.announced(done.arg(qtText(describeObjects(session.document(), shown))) + qtText(skipped),
                           !skipped.empty());
}

void addHidingAndLocking(ActionTable& actions, Session& session) {
    const auto whenSelected = [&session] { return session.hasSelection(); };
    const auto onShown = [&session](void (*command)(Editor&), const QString& done) {
        return [&session, command, done] { runOnShown(session, command, done); };
    };
    actions.add({"select.hide",
                 Menus::tr("&Hide"),
                 Menus::tr("Hide the selection in the viewport; the level does not change"),
                 "H",
                 {},
                 onShown(hideSelection, Menus::tr("Hid %1")),
                 whenSelected});
    actions.add({"select.isolate",
                 Menus::tr("Is&olate"),
                 Menus::tr("Hide everything except the selection"),
                 "Shift+H",
                 {},
                 onShown(isolateSelection, Menus::tr("Showing only %1")),
                 whenSelected});
    actions.add({"select.unhide",
                 Menus::tr("Sho&w All"),
                 Menus::tr("Show all hidden objects"),
                 "Ctrl+H",
                 {},
                 [&session] { session.editor().restage([](Stage& stage) { stage.setHidden({}); }); },
                 [&session] { return session.isOpen() && !session.editor().stage().hidden().empty(); }});
    actions.unavailableWhen(Menus::tr("nothing is hidden"));
    actions.addSeparator();
    actions.add({"select.lock", Menus::tr("&Lock"),
                 Menus::tr("Keep clicks and boxes from selecting these objects; the level does not change"),
                 "Ctrl+K", "lock",
                 onShown(lockSelection, Menus::tr("Locked %1 against picking, until Select › Unlock All")),
                 whenSelected});
    actions.add({"select.unlock",
                 Menus::tr("Unloc&k"),
                 Menus::tr("Unlock the objects that are selected in the outliner"),
                 {},
                 {},
                 [&session] {
                     session.editor().restage([&](Stage& stage) {
                         stage.setLocked(objectsExcept(stage.locked(), session.editor().selection()));
                     });
                 },
                 [&session] {
                     return session.hasSelection() &&
                            std::ranges::any_of(session.editor().selection(), [&](Handle object) {
                                return session.editor().stage().isLocked(object);
                            });
                 }});
    actions.add({"select.unlockAll",
                 Menus::tr("&Unlock All"),
                 Menus::tr("Let clicks and boxes select every object again"),
                 "Ctrl+Shift+K",
                 {},
                 [&session] {
                     session.editor().restage([](Stage& stage) { stage.setLocked({}); });
                     emit session.announced(Menus::tr("Unlocked all objects"), false);
                 },
                 [&session] { return session.isOpen() && !session.editor().stage().locked().empty(); }});
    actions.unavailableWhen(Menus::tr("nothing is locked"));
}

} // namespace

void Menus::addSelectMenu() {
    const auto selectFrom = [this](std::vector<Handle> (*choose)(const Editor&), const QString& none) {
        return [this, choose, none] { selectUnlocked(session_, choose(session_.editor()), none); };
    };
    actions_.beginMenu(tr("&Select"));
    actions_.add({"select.all",
                  tr("&All"),
                  tr("Select all visible objects"),
                  "Ctrl+A",
                  {},
                  selectFrom([](const Editor& editor) { return editor.stage().shownObjects(); },
                             tr("No object is visible")),
                  whenOpen_});
    actions_.add({"select.none",
                  tr("&None"),
                  tr("End placing or measuring, or else clear the selection and the probe"),
                  "Esc",
                  {},
                  [this] {
                      if (!parts_.viewport.endClickTool()) {
                          session_.editor().select({});
                          session_.setProbeRay({});
                      }
                  },
                  whenOpen_});
    actions_.add({"select.invert",
                  tr("&Invert"),
                  tr("Select the visible objects that are not selected"),
                  "Ctrl+Shift+I",
                  {},
                  selectFrom(unselectedObjects, tr("Every visible object was selected")),
                  whenOpen_});
    actions_.addWhere(whereClasses(session_),
                      {"select.class",
                       tr("All of This &Class"),
                       tr("Select every placement of the selected classes"),
                       "Ctrl+Shift+A",
                       {},
                       selectFrom(allOfSelectedClasses, tr("The class is not placed anywhere")),
                       [this] { return bool(selectedClass(session_)); }});
    actions_.add({"select.search",
                  tr("&Search…"),
                  tr("Find objects by their properties in the outliner"),
                  "Ctrl+F",
                  {},
                  [this] { parts_.panels.bringUp("outliner"); },
                  whenOpen_});
    actions_.addSeparator();
    addHidingAndLocking(actions_, session_);
}

} // namespace trestle::ui
