#include "core/document/object_id.h"
#include "core/tools/recoloring.h"
#include "core/tools/repeating.h"
#include "ui/actions/clipboard_actions.h"
#include "ui/actions/collision_actions.h"
#include "ui/actions/menus.h"
#include "ui/actions/selection_commands.h"
#include "ui/panels/class_view.h"
#include "ui/session.h"
#include "ui/widgets/labels.h"

#include <QColorDialog>

namespace trestle::ui {
namespace {

constexpr Ability beingRecolored{[](const Kind& kind) { return editableColors(kind) != nullptr; },
                                 "cannot be recoloured"};

/// The colours of the last selected object; empty if it has none.
Colors leadingColors(const Session& session) {
    if (!session.hasSelection()) {
        return {};
    }
    const Handle object = session.editor().selection().back();
    const Property* property = editableColors(kindOf(session.document(), object));
    const Value value = property != nullptr ? property->get(session.document(), object) : Value();
    return value.getIf<Colors>() != nullptr ? value.as<Colors>() : Colors();
}

} // namespace

void Menus::addEditMenu() {
    const auto duplicate = [this](const std::vector<Handle>& objects) {
        return duplicateCommand(session_.document(), objects, {session_.tools().gridStep, 0, 0});
    };
    actions_.beginMenu(tr("&Edit"));
    addUndoActions();
    actions_.addSeparator();
    addClipboardActions(parts_);
    actions_.addWhere(whereAble(session_, beingCopied),
                      {"edit.duplicate", tr("&Duplicate"),
                       tr("Copy the selection one grid step along X, and select the copies"), "Ctrl+D",
                       "duplicate",
                       [this, duplicate] { performOnSelection(session_, beingCopied, duplicate); },
                       [this] { return session_.hasSelected(beingCopied.has); }});
    addDeleteActions(parts_);
    addFlipAction(parts_);
    actions_.addSeparator();
    addCollisionActions();
    addColorMenu();
    actions_.addWhere(whereClasses(session_),
                      {"edit.class",
                       tr("Class &View…"),
                       tr("The selected class's LODs, morph gap, textures and packets"),
                       "Ctrl+I",
                       {},
                       [this] { showClassView(&parts_.window, session_); },
                       [this] { return bool(selectedClass(session_)); }});
    addResourceActions();
}

void Menus::addUndoActions() {
    const auto step = [this](int by) {
        session_.editor().goToStep(session_.editor().history().position() + by);
    };
    actions_.add({"edit.undo", tr("&Undo"), tr("Undo the last edit"), "Ctrl+Z", "undo", [step] { step(-1); },
                  [this] { return session_.isOpen() && session_.editor().history().canUndo(); }});
    actions_.unavailableWhen(tr("there is nothing to undo"));
    actions_.add({"edit.redo", tr("&Redo"), tr("Redo the last undone edit"), "Ctrl+Shift+Z", "redo",
                  [step] { step(1); },
                  [this] { return session_.isOpen() && session_.editor().history().canRedo(); }});
    actions_.unavailableWhen(tr("there is nothing to redo"));
    const auto nameSteps = [this] {
        const auto nameOf = [this](std::size_t after) {
            const History* history = session_.isOpen() ? &session_.editor().history() : nullptr;
            const std::size_t index = history != nullptr ? history->position() + after : 0;
            return index > 0 && index < history->steps().size()
                       ? withoutMnemonics(qtText(history->steps()[index].command->name))
                       : "";
        };
        actions_.action("edit.undo")->setText(tr("&Undo %1").arg(nameOf(0)).trimmed());
        actions_.action("edit.redo")->setText(tr("&Redo %1").arg(nameOf(1)).trimmed());
    };
    QObject::connect(&session_, &Session::edited, &actions_, nameSteps);
    QObject::connect(&session_, &Session::opened, &actions_, nameSteps);
}

void Menus::addCollisionActions() {
    const auto whenBaked = [this] { return session_.isOpen() && session_.document().hasBakedCollision(); };
    const auto follows = [this] {
        return !session_.isOpen() || session_.editor().collision == BakedCollision::Follows;
    };
    actions_.addWhere(whenBaked,
                      {"edit.collisionFollows",
                       tr("Collision &Follows"),
                       tr("Update an object's collision faces when it is moved, copied or deleted"),
                       {},
                       {},
                       [this, follows] {
                           session_.editor().collision =
                               follows() ? BakedCollision::Stays : BakedCollision::Follows;
                           actions_.refresh();
                       },
                       whenBaked,
                       follows});
    QMenu* offered = actions_.beginSubmenu(tr("Collisio&n Faces"), whenBaked);
    QObject::connect(offered, &QMenu::aboutToShow, offered, [this, offered] {
        offered->clear();
        for (const EditOffer& offer : session_.isOpen()
                                          ? session_.document().offers(session_.editor().selection())
                                          : std::vector<EditOffer>()) {
            offered->addAction(withoutMnemonics(qtText(offer.title)), offered,
                               [this, offer] { session_.perform(qtText(offer.title), offer.edits); });
        }
        if (offered->isEmpty()) {
            offered->addAction(tr("Show the collision layer, and select faces and an object"))
                ->setEnabled(false);
        }
    });
    actions_.endSubmenu();
}

void Menus::addColorMenu() {
    // Colours of five bits a channel show no smaller step.
    constexpr int brightnessStep = 8;
    const auto whenColored = [this] { return !leadingColors(session_).empty(); };
    const auto recolor = [this](const QString& verb, const std::function<Color(Color, std::size_t)>& change) {
        performOnSelection(session_, beingRecolored, verb, recolorSelection(session_.editor(), change),
                           {tr("the colours are like that already, or at their limit")});
    };
    const auto brighten = [recolor](const QString& verb, int by) {
        return [=] { recolor(verb, [by](Color color, std::size_t) { return brightened(color, by); }); };
    };
    const auto where = whereAnyKind(session_, beingRecolored.has);
    actions_.beginSubmenu(tr("&Ambient Colours"));
    actions_.addWhere(where, {"colors.tint",
                              tr("&Tint…"),
                              tr("Tint the selection's colours, keeping their brightness"),
                              {},
                              {},
                              [this, recolor] {
                                  const QColor tint =
                                      QColorDialog::getColor(Qt::white, &parts_.window, tr("Tint"));
                                  if (tint.isValid()) {
                                      recolor(tr("Tint"), [&](Color color, std::size_t) {
                                          return tinted(color, colorOf(tint));
                                      });
                                  }
                              },
                              whenColored});
    actions_.addWhere(where, {"colors.brighten",
                              tr("&Brighten"),
                              tr("Brighten every ambient colour of the selection"),
                              "Ctrl+=",
                              {},
                              brighten(tr("Brighten"), brightnessStep),
                              whenColored});
    actions_.addWhere(where, {"colors.darken",
                              tr("&Darken"),
                              tr("Darken every ambient colour of the selection"),
                              "Ctrl+-",
                              {},
                              brighten(tr("Darken"), -brightnessStep),
                              whenColored});
    actions_.addWhere(where, {"colors.copy",
                              tr("&Copy from Last Selected"),
                              tr("Copy the colours of the last selected object to the whole selection"),
                              {},
                              {},
                              [this, recolor] {
                                  const Colors source = leadingColors(session_);
                                  recolor(tr("Copy colours to"), [&](Color, std::size_t slot) {
                                      return source[slot % source.size()];
                                  });
                              },
                              whenColored});
    actions_.endSubmenu();
}

} // namespace trestle::ui
