#include "core/document/object_id.h"
#include "core/editing/object_names.h"
#include "ui/actions/menus.h"
#include "ui/actions/selection_commands.h"
#include "ui/panels/class_view.h"
#include "ui/session.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"

#include <QLineEdit>

namespace trestle::ui {
namespace {

/// A part stands for its owner.
std::vector<Handle> selectionToName(const Session& session) {
    std::vector<Handle> objects = session.editor().selectedOwners();
    std::erase_if(objects, [&](Handle object) { return !canBeNamed(kindOf(session.document(), object)); });
    return objects;
}

void askForObjectName(QWidget* parent, Session& session, const std::vector<Handle>& objects) {
    const QString first = session.nameOf(objects.front());
    const bool alike =
        std::ranges::all_of(objects, [&](Handle object) { return session.nameOf(object) == first; });
    FormDialog dialog(parent,
                      Menus::tr("Rename %1").arg(qtText(describeObjects(session.document(), objects))));
    auto* field = described(new QLineEdit(alike ? first : QString()), Menus::tr("Name"),
                            Menus::tr("Leave it empty to remove the name"));
    field->setMaxLength(longestName);
    field->setPlaceholderText(alike ? Menus::tr("No name") : Menus::tr("mixed"));
    field->selectAll();
    dialog.form->addRow(Menus::tr("&Name"), field);
    dialog.form->addRow(
        hintLabel(Menus::tr("Names are kept in a file beside the level. The game does not see them.")));
    if (kindOf(session.document(), objects.front()).nests) {
        dialog.form->addRow(
            hintLabel(Menus::tr("To rename a node in the game's files, change Name in Properties.")));
    }
    dialog.setMinimumWidth(460);
    field->setFocus();
    // Names that differ are not all removed by an Enter on the untouched field.
    if (dialog.exec() == QDialog::Accepted && (alike || field->isModified())) {
        session.rename(objects, field->text());
    }
}

} // namespace

void Menus::addNamingActions() {
    actions_.addSeparator();
    actions_.add(
        {"edit.rename", tr("Rena&me…"), tr("Give the selection a name that you can search for"), "F2",
         "rename", [this] { askForObjectName(&parts_.window, session_, selectionToName(session_)); },
         [this] {
             return session_.hasSelected([this](const Kind& kind) {
                 return canBeNamed(kind.ownerKind ? session_.document().kinds()[*kind.ownerKind] : kind);
             });
         }});
    actions_.addWhere(whereClasses(session_),
                      {"edit.renameClass",
                       tr("Rename Cla&ss…"),
                       tr("Give the selection's class a name that you can search for"),
                       "Shift+F2",
                       {},
                       [this] { askForObjectName(&parts_.window, session_, {selectedClass(session_)}); },
                       [this] { return bool(selectedClass(session_)); }});
}

} // namespace trestle::ui
