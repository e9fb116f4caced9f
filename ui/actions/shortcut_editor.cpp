#include "ui/actions/shortcut_editor.h"

#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text_table.h"

#include <QKeySequenceEdit>

namespace trestle::ui {

void editShortcuts(QWidget* parent, ActionTable& actions) {
    std::vector<ActionTable::Entry> entries = actions.entries();
    std::erase_if(entries, [](const ActionTable::Entry& entry) { return entry.spec.text.isEmpty(); });

    FormDialog dialog(parent, ActionTable::tr("Shortcuts"), QDialogButtonBox::Close);
    auto* list = new TextTable(ActionTable::tr("Commands"),
                               ActionTable::tr("Choose a command, then press its new shortcut below"));
    auto* keys =
        described(new QKeySequenceEdit, ActionTable::tr("New keys"),
                  ActionTable::tr("If another command uses this shortcut, it is removed from that command"));
    list->setContent({{ActionTable::tr("Command"), ActionTable::tr("Keys")},
                      entries.size(),
                      [entries](std::size_t row, int column) {
                          return column == 0
                                     ? entries[row].menu + " › " + plainActionText(entries[row].spec.text)
                                     : entries[row].action->shortcut().toString(QKeySequence::NativeText);
                      }});
    list->showCurrentRow(0);
    QLabel* notice = plainLabel();
    const auto assign = [&](const QKeySequence& sequence) {
        const QString loser = actions.setShortcut(entries[list->currentIndex().row()].spec.id, sequence);
        notice->setText(
            loser.isEmpty() ? "" : ActionTable::tr("%1 used this shortcut and now has none.").arg(loser));
        keys->clear();
        list->viewport()->update();
    };
    QObject::connect(list, &TextTable::rowChosen, keys, qOverload<>(&QWidget::setFocus));
    QObject::connect(keys, &QKeySequenceEdit::editingFinished, list, [&] {
        if (!keys->keySequence().isEmpty()) {
            assign(keys->keySequence()[0]);
        }
    });
    auto* row = new QHBoxLayout;
    row->addWidget(keys, 1);
    row->addWidget(makeButton(ActionTable::tr("None"), ActionTable::tr("Remove this command's shortcut"),
                              list, [&] { assign({}); }));
    row->addWidget(
        makeButton(ActionTable::tr("Reset All"), ActionTable::tr("Restore the default shortcuts"), list, [&] {
            actions.resetShortcuts();
            list->viewport()->update();
        }));
    dialog.form->addRow(list);
    dialog.form->addRow(ActionTable::tr("New keys"), row);
    dialog.form->addRow(notice);
    dialog.resize(600, 520);
    dialog.exec();
    keys->disconnect();
}

} // namespace trestle::ui
