#include "ui/files/sharing_commands.h"

#include "core/sources/disc_source.h"
#include "ui/files/output_commands.h"
#include "ui/widgets/counted_text.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"

#include <QFileDialog>

namespace trestle::ui {
namespace {

/// Empty if the user cancels.
Path askForFile(QWidget* parent, const Session& session, const QString& title, const QString& filter = {}) {
    return pathOf(QFileDialog::getOpenFileName(
        parent, title, session.isOpen() ? displayPath(holderOf(session.file().path).parent_path()) : "",
        filter));
}

} // namespace

bool compareWithFile(QWidget* parent, Session& session, const Services& services) {
    const Path path = askForFile(parent, session, FileCommands::tr("Compare With"));
    if (path.empty()) {
        return false;
    }
    Snapshot older;
    reportingFailure(parent, FileCommands::tr("The file cannot be opened."), [&] {
        const std::optional<int> level =
            session.file().level ? session.file().level : session.document().summary().level;
        runWithProgress(parent, FileCommands::tr("Opening %1").arg(displayPath(path.filename())),
                        [&](Progress& progress) { // Of another disc or archive, the level of the same name.
                            const std::optional<PackedPath> packed = splitPackedPath(session.file().path);
                            const bool hasEntries = packed && services.formats.entries(path);
                            older = services.formats.open(
                                hasEntries ? services.formats.chooseEntry(path, toPortableText(packed->name))
                                           : path,
                                level, progress);
                        });
    });
    if (older) {
        session.comparison().start(older, displayPath(path.filename()), session.editor().history().current());
    }
    return older != nullptr;
}

void compareWithOpened(Session& session) {
    const History& history = session.editor().history();
    session.comparison().start(history.steps().front().snapshot, FileCommands::tr("it was opened"),
                               history.current());
}

void createPatch(QWidget* parent, Session& session, FileCommands& files, const Services& services) {
    const QString title = FileCommands::tr("Create Patch");
    if (session.editor().history().isModified() &&
        (showMessage(parent, QMessageBox::Question, FileCommands::tr("Save the edits first?"),
                     FileCommands::tr("A patch is made from the file on disk."),
                     QMessageBox::Save | QMessageBox::Cancel, QMessageBox::Save) != QMessageBox::Save ||
         !files.save())) {
        return;
    }
    const Path modified = discHolding(session.file().path).value_or(session.file().path);
    const Path original =
        files.canRestore() ? modified
                           : askForFile(parent, session, FileCommands::tr("Choose the Unmodified Original"));
    const Path target = original.empty() ? Path()
                                         : askForTarget(parent, modified, title, "",
                                                        isDiscImage(File(modified)) ? ".xdelta" : ".bps");
    if (target.empty()) {
        return;
    }
    reportingFailure(parent, FileCommands::tr("No patch was written."), [&] {
        std::vector<std::string> warnings;
        if (runWithProgress(parent, title, [&](Progress& progress) {
                warnings = services.createPatch(original, modified, target, progress);
            })) {
            emit session.announced(FileCommands::tr("Wrote %1, %2")
                                       .arg(displayPath(target))
                                       .arg(countedText(stampOf(target).size, "byte")),
                                   false);
            showReport(parent, title, reportOfWarnings(warnings));
        }
    });
}

void applyPatch(QWidget* parent, Session& session, FileCommands& files, const Services& services) {
    const QString title = FileCommands::tr("Apply Patch");
    const Path patch = askForFile(parent, session, title,
                                  FileCommands::tr("Patches (%1);;All files (*)")
                                      .arg(filePatterns({"bps", "xdelta", "xdelta3", "vcdiff"})));
    if (patch.empty()) {
        return;
    }
    const Path source =
        session.isOpen() ? discHolding(session.file().path).value_or(session.file().path)
                         : askForFile(parent, session, FileCommands::tr("Choose the Original File to Patch"));
    const Path target =
        source.empty()
            ? Path()
            : askForTarget(parent, source, FileCommands::tr("Save the Patched File As"),
                           patch.stem() == source.stem() ? "_patched" : "_" + displayPath(patch.stem()),
                           displayPath(source.extension()));
    if (target.empty()) {
        return;
    }
    reportingFailure(parent, FileCommands::tr("Nothing was written."), [&] {
        std::vector<std::string> warnings;
        if (runWithProgress(parent, title, [&](Progress& progress) {
                warnings = services.applyPatch(source, patch, target, progress);
            })) {
            showReport(parent, title, reportOfWarnings(warnings));
            files.offerToOpen(target);
        }
    });
}

} // namespace trestle::ui
