#include "core/base/orientation.h"
#include "core/tools/arranging.h"
#include "core/tools/grips.h"
#include "ui/actions/menus.h"
#include "ui/panels/panel_docks.h"
#include "ui/viewport/view_bar.h"
#include "ui/viewport/viewport_widget.h"

namespace trestle::ui {
namespace {

bool hasPoints(const Session& session) {
    return session.isOpen() && std::ranges::any_of(session.document().kinds(), [](const Kind& kind) {
               return kind.ownerKind && kind.transformable;
           });
}

} // namespace

void Menus::addTransformMenu() {
    const auto addGizmo = [this](const QString& name, const QString& text, const QString& key,
                                 TransformMode mode) {
        actions_.add({"tool." + name, text, tr("Show these handles on the selection"), key, name,
                      [this, mode] {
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
    actions_.add({"tool.probe", tr("Ray &Probe"),
                  tr("Click to cast a ray through the collision, the way the game does"), "P", "probe",
                  [this] {
                      session_.changeTools([](ToolSettings& tools) { tools.probing = !tools.probing; });
                      if (session_.tools().probing) {
                          parts_.panels.raise("probe");
                      }
                  },
                  [this] { return session_.isOpen() && session_.document().canTrace(); },
                  [this] { return session_.tools().probing; }});
    actions_.addSeparator();
    addToolSwitches();
    actions_.addSeparator();
    addArrangeMenus();
    addNudgeMenu();
}

void Menus::addToolSwitches() {
    const auto addSwitch = [this](const QString& name, const QString& text, const QString& help,
                                  const QString& key, bool ToolSettings::*flag,
                                  const std::function<bool()>& enabled = {}) {
        actions_.add({"tool." + name, text, help, key, name,
                      [this, flag] {
                          session_.changeTools([&](ToolSettings& tools) { tools.*flag = !(tools.*flag); });
                      },
                      enabled ? enabled : whenOpen_, [this, flag] { return session_.tools().*flag; }});
    };
    addSwitch(
        "points", tr("&Edit Points"),
        tr("Show the vertices or control points of the selection, so that they can be selected and dragged"),
        "4", &ToolSettings::editingPoints, [this] { return hasPoints(session_); });
    addSwitch("inline", tr("&Keep Handles in Line"),
              tr("Dragging a handle also rotates the opposite one, so that the surface stays smooth"), "K",
              &ToolSettings::handlesInLine, [this] { return hasPatches(session_); });
    addSwitch("snap", tr("S&nap"),
              tr("Move by grid steps and rotate by angle steps; Ctrl toggles this during a drag"), "Shift+S",
              &ToolSettings::snapping);
    addSwitch("local", tr("&Local Axes"), tr("Use the last selected object's axes instead of the world axes"),
              "L", &ToolSettings::localAxes);
    addSwitch("pivot", tr("&Own Pivots"), tr("Rotate and scale each object around its own origin"), "O",
              &ToolSettings::ownPivots);
}

void Menus::addArrangeMenus() {
    actions_.add({"transform.drop",
                  tr("&Drop to Ground"),
                  tr("Place the selection on the surface below it, or else on the floor grid"),
                  "End",
                  "drop",
                  [this] {
                      std::vector<Edit> edits = dropToGround(session_.editor());
                      if (edits.empty()) {
                          emit session_.announced(tr("There is nothing below the selection"), true);
                      }
                      session_.perform(onSelection(tr("Drop")), std::move(edits));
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
                      session_.perform(onSelection(tr("Snap")),
                                       snapOrigins(session_.editor(), session_.tools().gridStep));
                  },
                  whenMovable_});
    const auto addForAxes = [this](const QString& name, const QString& title, const QString& help,
                                   std::vector<Edit> (*arrange)(const Editor&, int)) {
        actions_.beginSubmenu(title);
        for (int axis = 0; axis < 3; ++axis) {
            const QChar letter("XYZ"[axis]);
            actions_.add({"transform." + name + letter,
                          tr("Along &%1").arg(letter),
                          help,
                          {},
                          {},
                          [=, this] {
                              session_.perform(onSelection(plainActionText(title)),
                                               arrange(session_.editor(), axis));
                          },
                          whenMovable_});
        }
        actions_.endSubmenu();
    };
    addForAxes("align", tr("&Align"), tr("Align each origin with the last selected object on this axis"),
               alignOrigins);
    addForAxes("distribute", tr("D&istribute"), tr("Space the origins evenly between the outermost two"),
               distributeOrigins);
}

void Menus::addNudgeMenu() {
    const auto addNudge = [this](const QString& key, const QString& text, const Vector3& heading) {
        actions_.add({"nudge." + key,
                      text,
                      tr("Move the selection one grid step"),
                      key,
                      {},
                      [this, heading] {
                          const Eigen::Vector3d offset =
                              nudgeOffset(session_.editor().camera, heading) * session_.tools().gridStep;
                          session_.perform(
                              onSelection(tr("Nudge")),
                              withSmoothing(session_.editor(),
                                            {Transform{session_.editor().selected(&Kind::transformable),
                                                       translationBy(offset)}},
                                            session_.tools().handlesInLine));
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
