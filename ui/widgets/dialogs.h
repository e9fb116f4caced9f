#pragma once

#include "core/document/output.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>

namespace trestle::ui {

/// A form with standard buttons below it.
class FormDialog : public QDialog {
public:
    FormDialog(QWidget* parent, const QString& title,
               QDialogButtonBox::StandardButtons buttons = QDialogButtonBox::Ok | QDialogButtonBox::Cancel);

    QFormLayout* const form;
};

/// Where a section's title goes.
enum class ReportTitles { Nowhere, OnEachLine, AboveLists };

/// Each line ends in a line break.
QString reportText(const Report& report, ReportTitles titles);

/// Does nothing for an empty report.
void showReport(QWidget* parent, const QString& title, const Report& report);

/// "*.png *.PNG" for each ending, with or without its dot. Some file dialogs go by letter case.
QString filePatterns(const std::vector<std::string>& extensions);

} // namespace trestle::ui
