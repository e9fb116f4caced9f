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

QString reportText(const Report& report, ReportTitles titles) {
    QString text;
    for (const Report::Section& section : report.sections) {
        QString prefix;
        if (titles == ReportTitles::OnEachLine) {
            prefix = qtText(section.title) + ": ";
        } else if (titles == ReportTitles::AboveLists && !section.lines.empty()) {
            text += (text.isEmpty() ? "" : "\n") + qtText(section.title) + "\n";
            prefix = "  • ";
        }
        for (const std::string& line : section.lines) {
            text += prefix + qtText(line) + "\n";
        }
    }
    return text;
}

void showReport(QWidget* parent, const QString& title, const Report& report) {
    const QString text = reportText(report, ReportTitles::AboveLists);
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

QString filePatterns(const std::vector<std::string>& extensions) {
    QStringList patterns;
    for (const std::string& extension : extensions) {
        const QString pattern = (extension.starts_with('.') ? "*" : "*.") + qtText(extension);
        patterns << pattern << pattern.toUpper();
    }
    return patterns.join(' ');
}

} // namespace trestle::ui
