#include "core/tools/grips.h"
#include "core/tools/repeating.h"
#include "ui/actions/add_actions.h"
#include "ui/actions/array_dialog.h"
#include "ui/actions/menus.h"
#include "ui/actions/selection_commands.h"
#include "ui/actions/tool_switch.h"
#include "ui/panels/class_view.h"
#include "ui/viewport/viewport_widget.h"
#include "ui/widgets/labels.h"

namespace trestle::ui {
namespace {

void repeatLastCommand(Session& session) {
    session.attempt([&] {
        const Editor& editor = session.editor();
        const Repeat repeat = lastRepeat(editor.history());
        const Ability& ability = repeat.effect == Repeat::Effect::Transform ? beingMoved : beingCopied;
        const bool takesAll = skippedNote(editor, ability).empty();
        const auto make = [&](const std::vector<Handle>& objects) {
            Command command = repeat.make(editor.document(), objects);
            command.edits = withSmoothing(editor, command.edits, session.tools().handlesInLine);
            return command;
        };
        if (performOnSelection(session, ability, make) && takesAll) {
            emit session.announced(
                Menus::tr("Repeated: %1").arg(qtText(editor.history().steps().back().command->name)), false);
        }
    });
}

void togglePlacing(const Menus::Parts& parts) {
    if (parts.session.tools().placedClass) {
        parts.viewport.endClickTool();
    } else if (const Handle chosen = selectedClass(parts.session)) {
        parts.viewport.startPlacing(chosen);
    } else {
        emit parts.session.announced(Menus::tr("There is nothing to place. First click an object to place "
                                               "more of, or choose a class in the Classes panel"),
                                     true);
    }
}

/// The selected patches, or else the one that was clicked.
std::vector<Handle> patchesToExtrude(const Session& session) {
    if (!session.isOpen()) {
        return {};
    }
    const Handle clicked = session.editor().inspected();
    const bool isClicked =
        clicked && kindOf(session.document(), clicked).isPatch && !session.hasSelected(&Kind::isPatch);
    return isClicked ? std::vector{clicked} : session.editor().selected(&Kind::isPatch);
}

void addExtrudeAction(const Menus::Parts& parts) {
    Session& session = parts.session;
    const auto extrude = [&session] {
        const std::vector<Handle> patches = patchesToExtrude(session);
        const QString named = qtText(describeObjects(session.document(), patches));
        if (const std::vector<Edit> edits = session.document().extrusionEdits(patches); !edits.empty()) {
            session.perform(Menus::tr("Extrude %1").arg(named), edits);
        } else {
            emit session.announced(
                Menus::tr("No side of %1 is on the border: choose a patch at the surface's edge").arg(named),
                true);
        }
    };
    parts.actions.addWhere(
        whereAnyKind(session, &Kind::isPatch),
        {"build.extrude",
         Menus::tr("&Extrude Border"),
         Menus::tr("Add a patch beyond each border edge of the clicked or selected patches"),
         "Shift+E",
         {},
         extrude,
         [&session] { return !patchesToExtrude(session).empty(); }});
    parts.actions.unavailableWhen(Menus::tr("no patch has been clicked"));
}

void addPlacingActions(const Menus::Parts& parts) {
    Session& session = parts.session;
    const auto where = whereClasses(session);
    parts.actions.addWhere(
        where, {"build.place",
                Menus::tr("&Place by Clicking"),
                Menus::tr("Each click places the selected class, or the selected object's class; Esc ends"),
                "C",
                "place",
                [parts] { togglePlacing(parts); },
                {},
                [&session] { return bool(session.tools().placedClass); }});
    parts.actions.addWhere(where, toolSwitch(session, "randomTurn", Menus::tr("Random &Turn"),
                                             Menus::tr("Turn each placed object by a random angle"), {},
                                             &ToolSettings::randomTurn));
    parts.actions.addWhere(where, toolSwitch(session, "randomScale", Menus::tr("Random &Scale"),
                                             Menus::tr("Give each placed object a random scale from %1 to %2")
                                                 .arg(1 / Placer::largestScale)
                                                 .arg(Placer::largestScale),
                                             {}, &ToolSettings::randomScale));
    parts.actions.addWhere(where,
                           toolSwitch(session, "alignToSurface", Menus::tr("A&lign to Surface"),
                                      Menus::tr("Tilt each placed object to stand square on the surface"), {},
                                      &ToolSettings::alignsToSurface));
}

void addPivotActions(const Menus::Parts& parts) {
    Session& session = parts.session;
    const auto setPivot = [&session](const Vector3& pivot) {
        session.editor().pivot = pivot;
        session.changeTools([](ToolSettings& tools) { tools.ownPivots = false; });
        emit session.announced(Menus::tr("Rotate, Scale and Array use this pivot, until Build › Clear Pivot"),
                               false);
    };
    const auto clearPivot = [&session] {
        session.editor().pivot.reset();
        emit session.toolsChanged();
        emit session.announced({}, false);
    };
    parts.actions.add(
        {"build.pivot", Menus::tr("Place Pi&vot"),
         Menus::tr("Click the point that Rotate, Scale and Array turn about"), "Shift+P", "target",
         [parts, setPivot] { parts.viewport.askForPoint(Menus::tr("Click where the pivot goes"), setPivot); },
         [&session] { return session.isOpen(); }});
    parts.actions.add({"build.clearPivot",
                       Menus::tr("&Clear Pivot"),
                       Menus::tr("Turn about the middle of the selection again"),
                       "Shift+O",
                       {},
                       clearPivot,
                       [&session] { return session.isOpen() && session.editor().pivot; }});
    parts.actions.unavailableWhen(Menus::tr("no pivot has been placed"));
}

} // namespace

void Menus::addBuildMenu() {
    actions_.beginMenu(tr("&Build"));
    actions_.addWhere(whereAble(session_, beingCopied),
                      {"build.array", tr("&Array…"),
                       tr("Copy the selection along a line, an arc or a spiral"), "Ctrl+Shift+D", "array",
                       [this] { showArrayDialog(parts_); },
                       [this] { return session_.hasSelected(beingCopied.has); }});
    actions_.add({"build.repeat", tr("&Repeat Last"),
                  tr("Do the last move, rotation, scale, duplicate or array again, to the selection"),
                  "Shift+R", "repeat", [this] { repeatLastCommand(session_); }, whenSelected_});
    actions_.addSeparator();
    addAddActions(parts_);
    addExtrudeAction(parts_);
    addPlacingActions(parts_);
    actions_.addSeparator();
    addPivotActions(parts_);
    actions_.addSeparator();
    actions_.add({"build.ruler", tr("R&uler"), tr("Click two points to measure between them; Esc ends"), "M",
                  "ruler",
                  [this] {
                      if (parts_.viewport.isMeasuring()) {
                          parts_.viewport.endClickTool();
                      } else {
                          parts_.viewport.startRuler();
                      }
                  },
                  whenOpen_, [this] { return parts_.viewport.isMeasuring(); }});
}

} // namespace trestle::ui
