#include "ui/widgets/dialogs.h"

#include "ui/widgets/labels.h"

#include <QPlainTextEdit>

namespace trestle::ui {

FormDialog::FormDialog(QWidget* parent, const QString& title, QDialogButtonBox::StandardButtons buttons)
    : QDialog(parent), form(new QFormLayout) {
    setWindowTitle(title);
    auto* box = new QDialogButtonBox(buttons);
    connect(box, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(box, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* column = new QVBoxLayout(this);
    column->addLayout(form, 1);
    column->addWidget(box);
}

void showReport(QWidget* parent, const QString& title, const Report& report) {
    QString text;
    for (const Report::Section& section : report.sections) {
        if (!section.lines.empty()) {
            text += (text.isEmpty() ? "" : "\n") + qtText(section.title) + "\n";
        }
        for (const std::string& line : section.lines) {
            text += "  • " + qtText(line) + "\n";
        }
    }
    if (text.isEmpty()) {
        return;
    }
    FormDialog dialog(parent, title, QDialogButtonBox::Ok);
    auto* view =
        described(new QPlainTextEdit(text), title, QObject::tr("The report; it can be selected and copied"));
    view->setReadOnly(true);
    view->setTabChangesFocus(true);
    dialog.form->addRow(view);
    dialog.resize(720, 440);
    dialog.exec();
}

} // namespace trestle::ui
