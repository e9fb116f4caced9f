#include "ui/actions/clipboard_actions.h"

#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/document/short_id.h"
#include "core/editing/edit_json.h"
#include "core/tools/face_selecting.h"
#include "core/tools/placing.h"
#include "ui/actions/collision_actions.h"
#include "ui/actions/selection_commands.h"
#include "ui/viewport/viewport_widget.h"
#include "ui/widgets/labels.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace trestle::ui {
namespace {

/// The data is a file of edits, so that any Trestle can paste it.
constexpr const char* objectsMimeType = "application/x-trestle-edits";

/// False if it was refused.
bool copySelection(Session& session, const Ability& ability) {
    const auto copy = [&] {
        const std::vector<Handle> objects = session.editor().selected(ability.has);
        const std::vector<Edit> inserts = session.document().copyEdits(objects);
        QStringList ids;
        for (const Handle object : objects) {
            ids << qtText(idOf(session.document(), object));
        }
        auto data = std::make_unique<QMimeData>();
        data->setData(objectsMimeType, QByteArray::fromStdString(editsToJson(session.document(), inserts)));
        data->setText(ids.join(' '));
        QGuiApplication::clipboard()->setMimeData(data.release());
        const std::string skipped = skippedNote(session.editor(), ability);
        emit session.announced(
            Menus::tr("Copied %1").arg(qtText(describeObjects(session.document(), objects) + skipped)),
            !skipped.empty());
    };
    return session.attempt(copy).isEmpty();
}

/// Throws an Error if there are none for this level.
std::vector<Edit> editsOnClipboard(const Session& session) {
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    if (data == nullptr || !data->hasFormat(objectsMimeType)) {
        fail("{}", Menus::tr("The clipboard contains no objects").toStdString());
    }
    return editsFromJson(session.document(), data->data(objectsMimeType).toStdString());
}

/// Not the classes that came with them, so that they can be moved at once.
void selectOnlyPlacements(Session& session) {
    if (session.hasSelected(beingMoved.has)) {
        session.editor().select(session.editor().selected(beingCopied.has));
    }
}

void pasteAtPointer(Session& session, ViewportWidget& viewport) {
    session.attempt([&] {
        const auto paste = [&session, edits = editsOnClipboard(session)](const Vector3& point) {
            pasteAt(session.editor(), Menus::tr("Paste").toStdString(), edits, point);
            selectOnlyPlacements(session);
        };
        if (const std::optional<Vector3> point = viewport.pointedAt()) {
            paste(*point);
        } else {
            viewport.askForPoint(Menus::tr("Click where to paste"), paste);
        }
    });
}

/// A click on a face selects its owner, but the user may mean only the face. Null if there is no such part.
Handle inspectedPartOfSelection(const Editor& editor) {
    const Handle part = editor.inspected();
    const Handle owner = part ? ownerOf(editor.document(), part) : Handle();
    return owner != part && std::ranges::count(editor.selected(beingDeleted.has), owner) > 0 ? part
                                                                                             : Handle();
}

/// True if the user has been told that the part cannot be taken by itself.
bool refusesForInspectedPart(const Menus::Parts& parts, const QString& participle) {
    const Editor& editor = parts.session.editor();
    const Handle part = inspectedPartOfSelection(editor);
    if (!part) {
        return false;
    }
    const QString keys =
        parts.actions.action("edit.deleteWhole")->shortcut().toString(QKeySequence::NativeText);
    emit parts.session.announced(
        Menus::tr("Single %1 cannot be %2. To delete all of %3, use Edit › Delete Whole Object%4")
            .arg(qtText(inflected(2, kindOf(editor.document(), part).name)), participle,
                 qtText(shortIdOf(editor.document(), ownerOf(editor.document(), part))),
                 keys.isEmpty() ? "" : " (" + keys + ")"),
        true);
    return true;
}

void deleteSelection(Session& session, const Ability& ability, const QString& verb) {
    performOnSelection(session, ability, verb, {Delete{session.editor().selected(ability.has)}}, {});
}

void deleteWhatWasClicked(const Menus::Parts& parts) {
    Session& session = parts.session;
    Editor& editor = session.editor();
    const Handle part = inspectedPartOfSelection(editor);
    const bool isFace = part && isFaceKind(kindOf(editor.document(), part));
    const bool takesFaces = isFace || session.hasSelected(isFaceKind);
    const std::size_t before = editor.history().position();
    if (isFace) {
        session.perform(Menus::tr("Delete %1").arg(qtText(shortIdOf(editor.document(), part))),
                        {Delete{{part}}});
        if (editor.history().position() != before && kindOf(editor.document(), part).isPatch) {
            emit session.announced(
                Menus::tr("Deleted one patch, wherever its surface is placed. To delete the "
                          "node instead, undo and press Shift+Del"),
                true);
        }
    } else if (!session.hasSelected(beingDeleted.has)) {
        offerCollisionInstead(session);
    } else if (!refusesForInspectedPart(parts, Menus::tr("deleted"))) {
        deleteSelection(session, beingDeleted, Menus::tr("Delete"));
    }
    // Other faces now have those numbers, and a second Delete must take neither them nor their owner.
    if (takesFaces && editor.history().position() != before) {
        editor.select({});
    }
}

} // namespace

void addClipboardActions(const Menus::Parts& parts) {
    Session& session = parts.session;
    const auto where = whereAble(session, beingCopied);
    const auto whenOpen = [&session] { return session.isOpen(); };
    const auto whenCopyable = [&session] { return session.hasSelected(beingCopied.has); };
    const auto cut = [parts] {
        const Handle part = inspectedPartOfSelection(parts.session.editor());
        const bool isPatch = part && kindOf(parts.session.document(), part).isPatch;
        if ((isPatch || !refusesForInspectedPart(parts, Menus::tr("cut"))) &&
            copySelection(parts.session, beingCopied)) {
            deleteSelection(parts.session, beingCopied, Menus::tr("Cut"));
        }
    };
    const auto paste = [&session] {
        session.attempt([&] {
            if (!session.editor().perform({Menus::tr("Paste").toStdString(), editsOnClipboard(session)})) {
                emit session.announced(Menus::tr("The level has that class already"), false);
            }
            selectOnlyPlacements(session);
        });
    };
    parts.actions.addWhere(where, {"edit.cut",
                                   Menus::tr("Cu&t"),
                                   Menus::tr("Copy the selection and delete it"),
                                   "Ctrl+X",
                                   {},
                                   cut,
                                   whenCopyable});
    parts.actions.addWhere(where, {"edit.copy",
                                   Menus::tr("&Copy"),
                                   Menus::tr("Copy the selection, for this window or another"),
                                   "Ctrl+C",
                                   {},
                                   [&session] { copySelection(session, beingCarried); },
                                   [&session] { return session.hasSelected(beingCarried.has); }});
    parts.actions.addWhere(where, {"edit.paste",
                                   Menus::tr("&Paste"),
                                   Menus::tr("Paste the copied objects at their original positions"),
                                   "Ctrl+V",
                                   {},
                                   paste,
                                   whenOpen});
    parts.actions.addWhere(where, {"edit.pasteHere",
                                   Menus::tr("Paste &Here"),
                                   Menus::tr("Paste the copied objects on the surface under the pointer"),
                                   "Ctrl+Shift+V",
                                   {},
                                   [parts] { pasteAtPointer(parts.session, parts.viewport); },
                                   whenOpen});
}

void addDeleteActions(const Menus::Parts& parts) {
    Session& session = parts.session;
    const auto whenDeletable = [&session] { return session.hasSelected(beingDeleted.has); };
    const auto deleteOwners = [&session] {
        if (session.hasSelected(isFaceKind)) {
            session.editor().select(session.editor().selectedOwners());
        }
        deleteSelection(session, beingDeleted, Menus::tr("Delete"));
    };
    const auto isPartOfDeletable = [&session](const Kind& kind) {
        return kind.ownerKind && session.document().kinds()[*kind.ownerKind].canBeDeleted();
    };
    parts.actions.addWhere(
        whereAble(session, beingDeleted),
        {"edit.delete", Menus::tr("De&lete"), Menus::tr("Remove the selection from the level"), "Del",
         "delete", [parts] { deleteWhatWasClicked(parts); },
         [&session, whenDeletable] { return whenDeletable() || hidesCollisionOfSelection(session); }});
    parts.actions.addWhere(whereAnyKind(session, isPartOfDeletable),
                           {"edit.deleteWhole",
                            Menus::tr("Delete &Whole Object"),
                            Menus::tr("Remove the selection, even where only one of its faces was clicked"),
                            "Shift+Del",
                            {},
                            deleteOwners,
                            whenDeletable});
}

} // namespace trestle::ui
