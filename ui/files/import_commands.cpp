#include "ui/files/import_commands.h"

#include "core/base/text.h"
#include "core/tools/arranging.h"
#include "ui/files/file_commands.h"
#include "ui/files/import_dialog.h"
#include "ui/widgets/counted_text.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"

#include <QFileDialog>
#include <QFileInfo>
#include <QSettings>

namespace trestle::ui {
namespace {

constexpr const char* importFolderKey = "import/folder";

QString importFolder(const Session& session) {
    const QString last = QSettings().value(importFolderKey).toString();
    return QFileInfo(last).isDir() ? last : displayPath(looseNameOf(session.file().path).parent_path());
}

bool endsInOneOf(const Path& path, const std::vector<std::string>& extensions) {
    return std::ranges::count(extensions, extensionOf(path)) > 0;
}

std::string importName(const Path& path) {
    return FileCommands::tr("Import %1").arg(displayPath(path.filename())).toStdString();
}

void importTable(QWidget* parent, Session& session, const Services& services, const Path& path) {
    const Snapshot level = session.editor().history().current();
    const BakedCollision collision = session.editor().collision;
    Services::ReadTable table;
    if (!runWithProgress(parent, qtText(importName(path)), [&](Progress& /*progress*/) {
            table = services.readTable(*level, path, collision);
        })) {
        return;
    }
    const bool changed = session.editor().perform({importName(path), std::move(table.edits)});
    emit session.announced((changed ? FileCommands::tr("Imported %1")
                                    : FileCommands::tr("The level already matches the table's %1"))
                               .arg(countedText(table.rows, "row")),
                           false);
    showReport(parent, qtText(importName(path)), reportOfWarnings(table.warnings));
}

void importModel(QWidget* parent, Session& session, const Services& services, const Path& path,
                 const Vector2& pixel) {
    const std::optional<ImportOffer> offer = session.document().importOffer();
    if (!offer) {
        fail("{}", FileCommands::tr("A model cannot be imported into %1").arg(session.title()).toStdString());
    }
    if (offer->onlyReplaces && offer->onlyReplaces->empty()) {
        fail("{}", FileCommands::tr("This level has no %1 that a model could replace")
                       .arg(qtText(offer->title))
                       .toStdString());
    }
    std::optional<Import> import =
        askHowToImport(parent, session, services, path, *offer, surfaceUnder(session.editor(), pixel));
    if (!import) {
        return;
    }
    const std::vector<Handle> before = session.editor().selection();
    if (!session.editor().perform({importName(path), std::move(import->edits)})) {
        emit session.announced(FileCommands::tr("The level has this model already"), false);
    } else if (session.editor().selection() != before) {
        // The placement, and not its class too, so that it can be moved at once.
        session.editor().select(session.editor().selected(&Kind::transformable));
        session.frameSelection();
    }
}

} // namespace

bool isImportable(const Services& services, const Path& path) {
    return endsInOneOf(path, services.modelExtensions) || endsInOneOf(path, services.tableExtensions);
}

void importFile(QWidget* parent, Session& session, const Services& services, const Path& path,
                const std::optional<Vector2>& pixel) {
    reportingFailure(parent, FileCommands::tr("Nothing was imported."), [&] {
        if (!session.isOpen()) {
            throw Error(FileCommands::tr("open a level first, then import this file into it").toStdString())
                .inFile(path);
        }
        QSettings().setValue(importFolderKey, QFileInfo(displayPath(path)).absolutePath());
        if (endsInOneOf(path, services.tableExtensions)) {
            importTable(parent, session, services, path);
        } else {
            importModel(parent, session, services, path,
                        pixel.value_or(session.editor().camera.viewSize / 2));
        }
    });
}

void chooseAndImport(QWidget* parent, Session& session, const Services& services) {
    const QString chosen = QFileDialog::getOpenFileName(
        parent, FileCommands::tr("Import"), importFolder(session),
        FileCommands::tr("Models and tables (%1)")
            .arg(filePatterns(services.modelExtensions) + " " + filePatterns(services.tableExtensions)));
    if (!chosen.isEmpty()) {
        importFile(parent, session, services, pathOf(chosen));
    }
}

} // namespace trestle::ui
