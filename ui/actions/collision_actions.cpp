#include "ui/actions/collision_actions.h"

#include "core/document/object_id.h"
#include "core/tools/face_selecting.h"
#include "ui/actions/selection_commands.h"
#include "ui/actions/tool_switch.h"
#include "ui/panels/panel_docks.h"
#include "ui/widgets/labels.h"

namespace trestle::ui {
namespace {

/// Collision that can be deleted, and that a level does not show at first.
bool isUnshownCollision(const Session& session, const Node& node) {
    return node.solid && node.object && !session.editor().stage().scene().layers[node.layer].shownAtFirst &&
           kindOf(session.document(), node.object).canBeDeleted();
}

std::optional<std::size_t> unshownCollisionLayer(const Session& session) {
    if (!session.isOpen()) {
        return std::nullopt;
    }
    const std::vector<Node>& nodes = session.editor().stage().scene().nodes;
    const auto found =
        std::ranges::find_if(nodes, [&](const Node& node) { return isUnshownCollision(session, node); });
    return found != nodes.end() ? std::optional(found->layer) : std::nullopt;
}

bool showsAllCollision(const Session& session) {
    const std::optional<std::size_t> layer = unshownCollisionLayer(session);
    return layer && session.editor().stage().settings.layerShown[*layer] &&
           session.editor().stage().settings.showsTools;
}

void showAllCollision(Session& session, bool shown) {
    if (const std::optional<std::size_t> layer = unshownCollisionLayer(session)) {
        session.changeView([shown, index = *layer](ViewSettings& view) {
            view.layerShown[index] = shown;
            view.showsTools = shown;
        });
    }
}

/// What has just been added or pasted must not be invisible.
void showEditedCollision(Session& session) {
    const Stage& stage = session.editor().stage();
    for (std::size_t index = 0; index < stage.scene().nodes.size(); ++index) {
        const Node& node = stage.scene().nodes[index];
        if (stage.state(index).selected && !stage.settings.layerShown[node.layer] &&
            isUnshownCollision(session, node)) {
            session.changeView([layer = node.layer](ViewSettings& view) { view.layerShown[layer] = true; });
            return;
        }
    }
}

void flipSelection(Session& session) {
    const Editor& editor = session.editor();
    const Handle part = editor.inspected();
    const bool isFace = part && isFaceKind(kindOf(editor.document(), part));
    performOnSelection(session, beingFlipped, [&](const std::vector<Handle>& selected) {
        const std::vector<Handle> objects = isFace ? std::vector{part} : selected;
        return Command{
            Menus::tr("Flip %1").arg(qtText(describeObjects(editor.document(), objects))).toStdString(),
            editor.document().flipEdits(objects)};
    });
}

} // namespace

void addFlipAction(const Menus::Parts& parts) {
    Session& session = parts.session;
    parts.actions.addWhere(
        whereAnyKind(session, beingFlipped.has),
        {"edit.flip",
         Menus::tr("Fl&ip"),
         Menus::tr("Make the clicked triangle, or else the selection, solid from the other side"),
         "Shift+N",
         {},
         [&session] { flipSelection(session); },
         [&session] { return session.hasSelected(beingFlipped.has); }});
}

void addFaceAndSeamSwitches(const Menus::Parts& parts) {
    Session& session = parts.session;
    ActionSpec faces = toolSwitch(session, "faces", Menus::tr("Selec&t Faces"),
                                  Menus::tr("Clicks and boxes select single collision triangles or patches"),
                                  "5", &ToolSettings::selectingFaces);
    faces.icon = {};
    faces.run = [&session] {
        session.changeTools([](ToolSettings& tools) {
            tools.selectingFaces = !tools.selectingFaces;
            tools.editingPoints = tools.probing = false;
        });
        emit session.announced(session.tools().selectingFaces
                                   ? Menus::tr("Clicks and boxes now select single faces; Shift adds")
                                   : QString(),
                               false);
    };
    parts.actions.addWhere(whereAnyKind(session, isFaceKind), faces);
    parts.actions.addWhere(
        whereAnyKind(session, &Kind::meetsOtherParts),
        {"tool.seams",
         Menus::tr("Keep S&eams Closed"),
         Menus::tr("A vertex takes those at the same place with it, so that the surface does not tear"),
         "Shift+K",
         {},
         [parts] {
             parts.session.editor().keepsSeams = !parts.session.editor().keepsSeams;
             parts.actions.refresh();
         },
         [&session] { return session.isOpen(); },
         [&session] { return session.isOpen() && session.editor().keepsSeams; }});
}

void addShowCollisionSwitch(const Menus::Parts& parts) {
    Session& session = parts.session;
    const auto whenThere = [&session] { return unshownCollisionLayer(session).has_value(); };
    parts.actions.addWhere(
        whenThere, {"view.collision",
                    Menus::tr("Show All Collisio&n"),
                    Menus::tr("Show the hidden collision and invisible walls, so that they can be clicked"),
                    "Shift+C",
                    {},
                    [&session] { showAllCollision(session, !showsAllCollision(session)); },
                    whenThere,
                    [&session] { return showsAllCollision(session); }});
    QObject::connect(&session, &Session::edited, &parts.actions,
                     [&session] { showEditedCollision(session); });
}

void addFindHolesSwitch(const Menus::Parts& parts) {
    Session& session = parts.session;
    const auto whenAble = [&session] { return session.isOpen() && session.document().canFindHoles(); };
    const auto toggle = [parts] {
        parts.session.setFindsHoles(!parts.session.findsHoles());
        if (parts.session.findsHoles()) {
            parts.panels.raise("problems");
        }
    };
    parts.actions.addWhere(whenAble,
                           {"inspect.holes",
                            Menus::tr("Find &Holes"),
                            Menus::tr("List open edges and floors that face down among the problems"),
                            "Ctrl+Shift+H",
                            {},
                            toggle,
                            whenAble,
                            [&session] { return session.findsHoles(); }});
}

bool hidesCollisionOfSelection(const Session& session) {
    if (!session.hasSelection() || !unshownCollisionLayer(session) || showsAllCollision(session)) {
        return false;
    }
    const Stage& stage = session.editor().stage();
    for (std::size_t index = 0; index < stage.scene().nodes.size(); ++index) {
        if (stage.state(index).selected && !stage.scene().layers[stage.scene().nodes[index].layer].aid) {
            return true;
        }
    }
    return false;
}

void offerCollisionInstead(Session& session) {
    const QString selected = qtText(describeObjects(session.document(), session.editor().selection()));
    session.editor().select({});
    showAllCollision(session, true);
    emit session.announced(
        Menus::tr("%1 cannot be deleted, but collision can, and is now shown: click it and press Delete")
            .arg(selected),
        true);
}

} // namespace trestle::ui
