#include "ui/files/game_check.h"

#include "core/document/verify_report.h"
#include "ui/background_work.h"
#include "ui/files/file_commands.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>

namespace trestle::ui {
namespace {

QString askForGame(QWidget* parent, const QString& title, const Services& services) {
    QMessageBox box(
        QMessageBox::Question, title,
        FileCommands::tr("Trestle decodes every level and encodes it again in memory, to see whether it "
                         "understands your copy of the game. Nothing is written or sent."),
        QMessageBox::Cancel, parent);
    const QPushButton* disc = box.addButton(FileCommands::tr("A &Disc Image…"), QMessageBox::AcceptRole);
    const QPushButton* folder = box.addButton(FileCommands::tr("A Game's &Folder…"), QMessageBox::AcceptRole);
    box.exec();
    if (box.clickedButton() == disc) {
        return QFileDialog::getOpenFileName(parent, title, {},
                                            FileCommands::tr("Discs, levels and maps (%1);;All files (*)")
                                                .arg(filePatterns(services.formats.extensions())));
    }
    return box.clickedButton() == folder ? QFileDialog::getExistingDirectory(parent, title) : QString();
}

void showGameReport(QWidget* parent, const QString& title, const VerifyReport& report) {
    QString text = "Trestle " + QCoreApplication::applicationVersion() + "\n";
    for (const VerifiedFile& file : report.files) {
        text += QString::fromStdString(file.text());
    }
    text += QString::fromStdString(report.totalsText());
    QGuiApplication::clipboard()->setText(text);

    FormDialog dialog(parent, title, QDialogButtonBox::Close);
    dialog.form->addRow(hintLabel(
        (report.disagreements() == 0
             ? FileCommands::tr("Trestle read all of it, and found nothing that it would write differently.")
             : FileCommands::tr("In some places the game is not as Trestle expects.")) +
        " " +
        FileCommands::tr("This report is on the clipboard, to paste into a message to us. It has names and "
                         "sizes, but no folder and none of the game's data.")));
    auto* view = described(new QPlainTextEdit(text), FileCommands::tr("Report"),
                           FileCommands::tr("What was checked, and what disagrees"));
    view->setReadOnly(true);
    view->setTabChangesFocus(true);
    dialog.form->addRow(view);
    dialog.resize(720, 480);
    dialog.exec();
}

} // namespace

void checkMyGame(QWidget* parent, const Services& services) {
    const QString title = FileCommands::tr("Check My Game");
    const Path path = pathOf(askForGame(parent, title, services));
    VerifyReport report;
    const auto verify = [&](Progress& progress) {
        try {
            report = verifyAll(services.formats, path, {}, progress);
        } catch (const Error& error) {
            // That a disc cannot be read is the most useful report of all.
            report.files = {unreadableFile(path, error)};
        }
    };
    if (!path.empty() &&
        runWithProgress(parent, FileCommands::tr("Checking %1").arg(displayPath(path.filename())), verify)) {
        showGameReport(parent, title, report);
    }
}

} // namespace trestle::ui
