#include "core/document/object_id.h"
#include "core/editing/edit_json.h"
#include "core/tools/recoloring.h"
#include "ui/actions/menus.h"
#include "ui/panels/class_view.h"
#include "ui/session.h"
#include "ui/widgets/labels.h"

#include <QClipboard>
#include <QColorDialog>
#include <QGuiApplication>
#include <QMimeData>

namespace trestle::ui {
namespace {

/// The data is a file of edits, so that any Trestle can paste it.
constexpr const char* objectsMimeType = "application/x-trestle-edits";

void copySelection(Session& session) {
    session.attempt([&] {
        std::vector<Edit> inserts;
        QStringList ids;
        for (const Handle object : session.editor().selected(&Kind::copyable)) {
            inserts.emplace_back(Insert{object.kind, session.document().pack(object)});
            ids << qtText(idOf(session.document(), object));
        }
        auto data = std::make_unique<QMimeData>();
        data->setData(objectsMimeType, QByteArray::fromStdString(editsToJson(session.document(), inserts)));
        data->setText(ids.join(' '));
        QGuiApplication::clipboard()->setMimeData(data.release());
        emit session.announced(
            Menus::tr("Copied %1")
                .arg(qtText(describeObjects(session.document(), session.editor().selected(&Kind::copyable)))),
            false);
    });
}

void paste(Session& session) {
    session.attempt([&] {
        const QMimeData* data = QGuiApplication::clipboard()->mimeData();
        if (data == nullptr || !data->hasFormat(objectsMimeType)) {
            fail("{}", Menus::tr("The clipboard contains no objects").toStdString());
        }
        session.editor().perform(
            {Menus::tr("Paste").toStdString(),
             editsFromJson(session.document(), data->data(objectsMimeType).toStdString())});
    });
}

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
    const auto whenCopyable = [this] { return session_.hasSelected(&Kind::copyable); };
    const auto copyable = [this] { return session_.editor().selected(&Kind::copyable); };
    actions_.beginMenu(tr("&Edit"));
    addUndoActions();
    actions_.addSeparator();
    actions_.add({"edit.cut",
                  tr("Cu&t"),
                  tr("Copy the selection and delete it"),
                  "Ctrl+X",
                  {},
                  [this, copyable] {
                      copySelection(session_);
                      session_.perform(onSelection(tr("Cut")), {Delete{copyable()}});
                  },
                  whenCopyable});
    actions_.add({"edit.copy",
                  tr("&Copy"),
                  tr("Copy the selection, for this window or another"),
                  "Ctrl+C",
                  {},
                  [this] { copySelection(session_); },
                  whenCopyable});
    actions_.add({"edit.paste",
                  tr("&Paste"),
                  tr("Paste the copied objects at their original positions"),
                  "Ctrl+V",
                  {},
                  [this] { paste(session_); },
                  whenOpen_});
    actions_.add({"edit.duplicate", tr("&Duplicate"),
                  tr("Copy the selection one grid step along X, and select the copies"), "Ctrl+D",
                  "duplicate",
                  [this, copyable] {
                      session_.perform(onSelection(tr("Duplicate")),
                                       {Duplicate{copyable(), {session_.tools().gridStep, 0, 0}}});
                  },
                  whenCopyable});
    actions_.add({"edit.delete", tr("De&lete"), tr("Remove the selection from the level"), "Del", "delete",
                  [this] {
                      session_.perform(onSelection(tr("Delete")),
                                       {Delete{session_.editor().selected(&Kind::canBeDeleted)}});
                  },
                  [this] { return session_.hasSelected(&Kind::canBeDeleted); }});
    actions_.addSeparator();
    addCollisionActions();
    addColorMenu();
    actions_.add({"edit.class",
                  tr("Class &View…"),
                  tr("The selected class's LODs, morph gap, textures and packets"),
                  "Ctrl+I",
                  {},
                  [this] { showClassView(&parts_.window, session_); },
                  [this] { return bool(selectedClass(session_)); }});
}

void Menus::addUndoActions() {
    const auto step = [this](int by) {
        session_.editor().goToStep(session_.editor().history().position() + by);
    };
    actions_.add({"edit.undo", tr("&Undo"), tr("Undo the last edit"), "Ctrl+Z", "undo", [step] { step(-1); },
                  [this] { return session_.isOpen() && session_.editor().history().canUndo(); }});
    actions_.add({"edit.redo", tr("&Redo"), tr("Redo the last undone edit"), "Ctrl+Shift+Z", "redo",
                  [step] { step(1); },
                  [this] { return session_.isOpen() && session_.editor().history().canRedo(); }});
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
    actions_.add({"edit.collisionFollows",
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
    QMenu* offered = actions_.beginSubmenu(tr("Collisio&n Faces"));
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
    QObject::connect(&session_, &Session::opened, offered, [=] { offered->setEnabled(whenBaked()); });
}

void Menus::addColorMenu() {
    // Colours of five bits a channel show no smaller step.
    constexpr int brightnessStep = 8;
    const auto whenColored = [this] { return !leadingColors(session_).empty(); };
    const auto recolor = [this](const QString& verb, const std::function<Color(Color, std::size_t)>& change) {
        session_.perform(onSelection(verb), recolorSelection(session_.editor(), change));
    };
    actions_.beginSubmenu(tr("&Ambient Colours"));
    actions_.add({"colors.tint",
                  tr("&Tint…"),
                  tr("Tint the selection's colours, keeping their brightness"),
                  {},
                  {},
                  [this, recolor] {
                      const QColor tint = QColorDialog::getColor(Qt::white, &parts_.window, tr("Tint"));
                      if (tint.isValid()) {
                          recolor(tr("Tint"),
                                  [&](Color color, std::size_t) { return tinted(color, colorOf(tint)); });
                      }
                  },
                  whenColored});
    actions_.add({"colors.brighten",
                  tr("&Brighten"),
                  tr("Brighten every ambient colour of the selection"),
                  "Ctrl+=",
                  {},
                  [recolor] {
                      recolor(tr("Brighten"),
                              [](Color color, std::size_t) { return brightened(color, brightnessStep); });
                  },
                  whenColored});
    actions_.add({"colors.darken",
                  tr("&Darken"),
                  tr("Darken every ambient colour of the selection"),
                  "Ctrl+-",
                  {},
                  [recolor] {
                      recolor(tr("Darken"),
                              [](Color color, std::size_t) { return brightened(color, -brightnessStep); });
                  },
                  whenColored});
    actions_.add({"colors.copy",
                  tr("&Copy from Last Selected"),
                  tr("Copy the colours of the last selected object to the whole selection"),
                  {},
                  {},
                  [this, recolor] {
                      const Colors source = leadingColors(session_);
                      recolor(tr("Copy colours to"),
                              [&](Color, std::size_t slot) { return source[slot % source.size()]; });
                  },
                  whenColored});
    actions_.endSubmenu();
}

} // namespace trestle::ui
