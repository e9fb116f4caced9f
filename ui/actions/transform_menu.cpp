#include "core/tools/arranging.h"
#include "core/tools/grips.h"
#include "core/tools/repeating.h"
#include "ui/actions/collision_actions.h"
#include "ui/actions/menus.h"
#include "ui/actions/selection_commands.h"
#include "ui/actions/tool_switch.h"
#include "ui/panels/panel_docks.h"
#include "ui/viewport/view_bar.h"
#include "ui/viewport/viewport_widget.h"

namespace trestle::ui {

void Menus::addTransformMenu() {
    const auto addGizmo = [this](const QString& name, const QString& text, const QString& key,
                                 TransformMode mode) {
        actions_.add({"tool." + name, text, tr("Show these handles on the selection"), key, name,
                      [this, mode] {
                          parts_.viewport.endClickTool();
                          session_.changeTools([&](ToolSettings& tools) {
                              tools.gizmo = mode;
                              tools.probing = false;
                          });
                      },
                      whenOpen_,
                      [this, mode] { return !session_.tools().probing && session_.tools().gizmo == mode; }});
    };
    const auto addModal = [this](const QString& name, const QString& text, const QString& key,
                                 TransformMode mode) {
        actions_.add({"transform." + name,
                      text,
                      tr("Follow the mouse; then X, Y or Z, a number, and Enter"),
                      key,
                      {},
                      [this, mode] { parts_.viewport.beginTransform(mode); },
                      whenMovable_});
    };
    actions_.beginMenu(tr("&Transform"));
    addModal("move", tr("&Move"), "G", TransformMode::Move);
    addModal("rotate", tr("&Rotate"), "R", TransformMode::Rotate);
    addModal("scale", tr("&Scale"), "S", TransformMode::Scale);
    actions_.addSeparator();
    addGizmo("move", tr("Move Gizmo"), "1", TransformMode::Move);
    addGizmo("rotate", tr("Rotate Gizmo"), "2", TransformMode::Rotate);
    addGizmo("scale", tr("Scale Gizmo"), "3", TransformMode::Scale);
    actions_.addWhere([this] { return session_.isOpen() && session_.document().canTrace(); },
                      {"tool.probe", tr("Ray &Probe"),
                       tr("Click to cast a ray through the collision, the way the game does"), "P", "probe",
                       [this] {
                           parts_.viewport.endClickTool();
                           session_.changeTools([](ToolSettings& tools) { tools.probing = !tools.probing; });
                           if (session_.tools().probing) {
                               parts_.panels.raise("probe");
                           }
                       },
                       whenOpen_, [this] { return session_.tools().probing; }});
    actions_.addSeparator();
    addToolSwitches();
    actions_.addSeparator();
    addArrangeMenus();
    addNudgeMenu();
}

void Menus::addToolSwitches() {
    ActionSpec points = toolSwitch(
        session_, "points", tr("&Edit Points"),
        tr("Show the vertices or control points of the selection, so that they can be selected and dragged"),
        "4", &ToolSettings::editingPoints);
    points.run = [this, toggle = points.run] {
        toggle();
        session_.changeTools([](ToolSettings& tools) { tools.selectingFaces = false; });
        if (session_.tools().editingPoints && gripsOfSelection(session_.editor()).empty()) {
            emit session_.announced(tr("Nothing with points is selected. Click an object to show its points"),
                                    false);
        }
    };
    actions_.addWhere(
        whereAnyKind(session_, [](const Kind& kind) { return kind.ownerKind && kind.transformable; }),
        points);
    addFaceAndSeamSwitches(parts_);
    actions_.addWhere(
        [this] { return hasPatches(session_); },
        toolSwitch(session_, "inline", tr("&Keep Handles in Line"),
                   tr("Dragging a handle also rotates the opposite one, so that the surface stays smooth"),
                   "K", &ToolSettings::handlesInLine));
    actions_.add(
        toolSwitch(session_, "snap", tr("S&nap"),
                   tr("Move by grid steps and rotate by angle steps; Ctrl toggles this during a drag"),
                   "Shift+S", &ToolSettings::snapping));
    actions_.add(toolSwitch(session_, "vertex", tr("Snap to &Vertices"),
                            tr("Moving, placing, the pivot and the ruler go to a vertex near the pointer"),
                            "N", &ToolSettings::snapsToVertices));
    actions_.add(toolSwitch(session_, "local", tr("&Local Axes"),
                            tr("Use the last selected object's axes instead of the world axes"), "L",
                            &ToolSettings::localAxes));
    actions_.add(toolSwitch(session_, "pivot", tr("&Own Pivots"),
                            tr("Rotate and scale each object around its own origin"), "O",
                            &ToolSettings::ownPivots));
}

void Menus::addArrangeMenus() {
    actions_.add({"transform.drop",
                  tr("&Drop to Ground"),
                  tr("Place the selection on the surface below it, or else on the floor grid"),
                  "End",
                  "drop",
                  [this] {
                      const std::vector<Edit> edits = dropToGround(session_.editor());
                      performOnSelection(session_, beingMoved, tr("Drop"), edits,
                                         {edits.empty() ? tr("there is nothing below the selection")
                                                        : tr("the selection is on the ground already"),
                                          tr("with nothing below")});
                  },
                  whenMovable_,
                  {},
                  true});
    actions_.add({"transform.grid",
                  tr("Snap to &Grid"),
                  tr("Move each origin to the nearest grid point"),
                  {},
                  {},
                  [this] {
                      performOnSelection(session_, beingMoved, tr("Snap"),
                                         snapOrigins(session_.editor(), session_.tools().gridStep),
                                         {tr("the selection is on the grid already")});
                  },
                  whenMovable_});
    const auto addForAxes = [this](const QString& name, const QString& title, const QString& help,
                                   std::vector<Edit> (*arrange)(const Editor&, int), std::size_t least) {
        actions_.beginSubmenu(title);
        for (int axis = 0; axis < 3; ++axis) {
            const QChar letter("XYZ"[axis]);
            actions_.add({"transform." + name + letter,
                          tr("Along &%1").arg(letter),
                          help,
                          {},
                          {},
                          [=, this] {
                              const bool tooFew = session_.editor().selected(beingMoved.has).size() < least;
                              performOnSelection(
                                  session_, beingMoved, plainActionText(title),
                                  arrange(session_.editor(), axis),
                                  {tooFew ? tr("select at least %1 objects that can be moved").arg(least)
                                          : tr("the origins are there already")});
                          },
                          whenMovable_});
        }
        actions_.endSubmenu();
    };
    addForAxes("align", tr("&Align"), tr("Align each origin with the last selected object on this axis"),
               alignOrigins, 2);
    addForAxes("distribute", tr("D&istribute"),
               tr("Space the origins evenly, in the order in which they were selected"), distributeOrigins,
               3);
}

void Menus::addNudgeMenu() {
    const auto addNudge = [this](const QString& key, const QString& text, const Vector3& heading) {
        actions_.add({"nudge." + key,
                      text,
                      tr("Move the selection one grid step"),
                      key,
                      {},
                      [this, heading] {
                          performOnSelection(
                              session_, beingMoved,
                              [&](const std::vector<Handle>& objects) {
                                  const Editor& editor = session_.editor();
                                  Command command = transformCommand(
                                      editor.document(), objects,
                                      {tr("Nudge").toStdString(), TransformMode::Move,
                                       nudgeOffset(editor.camera, heading) * session_.tools().gridStep});
                                  command.edits =
                                      withSmoothing(editor, command.edits, session_.tools().handlesInLine);
                                  return command;
                              },
                              {tr("the grid step is too small")});
                      },
                      whenMovable_,
                      {},
                      true});
    };
    actions_.beginSubmenu(tr("N&udge"));
    addNudge("Left", tr("&Left"), {-1, 0, 0});
    addNudge("Right", tr("&Right"), {1, 0, 0});
    addNudge("Up", tr("&Away"), {0, 1, 0});
    addNudge("Down", tr("&Nearer"), {0, -1, 0});
    addNudge("PgUp", tr("&Up"), {0, 0, 1});
    addNudge("PgDown", tr("&Down"), {0, 0, -1});
    actions_.endSubmenu();
}

} // namespace trestle::ui
