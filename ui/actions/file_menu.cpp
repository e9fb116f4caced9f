#include "ui/actions/menus.h"
#include "ui/files/file_commands.h"
#include "ui/files/import_commands.h"
#include "ui/files/output_commands.h"
#include "ui/files/sharing_commands.h"
#include "ui/panels/panel_docks.h"
#include "ui/settings.h"
#include "ui/widgets/labels.h"

#include <QFileDialog>
#include <QProcess>

namespace trestle::ui {

void Menus::addFileMenu() {
    FileCommands& files = parts_.files;
    actions_.beginMenu(tr("&File"));
    actions_.add({"file.open", tr("&Open…"), tr("Open a disc image, a level or a map"), "Ctrl+O", "open",
                  [&files] { files.chooseAndOpen(); }});
    actions_.add({"file.gameFolder",
                  tr("Open &Game Folder…"),
                  tr("Choose one of the levels in a game's archives"),
                  {},
                  {},
                  [&files] { files.chooseGameFolder(); }});
    actions_.add({"file.browse",
                  tr("Bro&wse Archive…"),
                  tr("List and unpack the files of an archive or a disc image"),
                  {},
                  {},
                  [&files] { files.browse(); }});
    QMenu* recent = actions_.beginSubmenu(tr("Open &Recent"));
    QObject::connect(recent, &QMenu::aboutToShow, recent, [recent, &files] {
        recent->clear();
        for (const LevelFile& file : recentFiles()) {
            recent->addAction(withoutMnemonics(describeFile(file)), recent,
                              [file, &files] { files.open(file.path, file.level); });
        }
    });
    actions_.endSubmenu();
    actions_.addWhere([this] { return session_.isOpen() && session_.file().level; },
                      {"file.level",
                       tr("Choose &Level…"),
                       tr("Open another level of this disc"),
                       "Ctrl+L",
                       {},
                       [this, &files] { files.open(session_.file().path, {}); }});
    actions_.add({"file.window",
                  tr("&New Window"),
                  tr("Open another Trestle window, for example to copy between levels"),
                  "Ctrl+Shift+N",
                  {},
                  [] { QProcess::startDetached(QCoreApplication::applicationFilePath(), {}); }});
    actions_.addSeparator();
    addSaveActions();
    actions_.addSeparator();
    addExchangeActions();
    addConversions();
    actions_.addSeparator();
    addSharingActions();
    actions_.addSeparator();
    actions_.add({"file.close",
                  tr("&Close"),
                  tr("Go back to the start page"),
                  "Ctrl+W",
                  {},
                  [&files] { files.close(); },
                  whenOpen_});
    actions_.add(
        {"file.quit", tr("&Quit"), tr("Quit Trestle"), "Ctrl+Q", {}, [this] { parts_.window.close(); }});
}

void Menus::addSaveActions() {
    FileCommands& files = parts_.files;
    actions_.add({"file.save", tr("&Save"),
                  tr("Repack the level into its file; the original is kept beside it"), "Ctrl+S", "save",
                  [&files] { files.save(); }, whenOpen_});
    actions_.add({"file.saveAs",
                  tr("Save &As…"),
                  tr("Repack the level into another file"),
                  "Ctrl+Shift+S",
                  {},
                  [&files] { files.saveAs({}); },
                  whenOpen_});
    actions_.add({"file.rebuild",
                  tr("Re&build and Save As…"),
                  tr("Re-encode everything that Trestle can encode"),
                  {},
                  {},
                  [&files] { files.saveAs({.rebuild = true}); },
                  whenOpen_});
    actions_.add({"file.reload",
                  tr("Reloa&d"),
                  tr("Reload the file from disk"),
                  {},
                  {},
                  [&files] { files.reload(); },
                  whenOpen_});
    actions_.add({"file.restore",
                  tr("Res&tore Original…"),
                  tr("Restore the original file from its backup"),
                  {},
                  {},
                  [&files] { files.restoreOriginal(); },
                  [&files] { return files.canRestore(); }});
}

void Menus::addExchangeActions() {
    actions_.add({"file.assets",
                  tr("Add Asset &Folder…"),
                  tr("Look for the level's textures and models in one more folder, or in its archives"),
                  {},
                  {},
                  [this] {
                      const QString folder =
                          QFileDialog::getExistingDirectory(&parts_.window, tr("Add Asset Folder"),
                                                            displayPath(session_.file().path.parent_path()));
                      if (!folder.isEmpty()) {
                          session_.addAssetPlace(pathOf(folder));
                      }
                  },
                  whenOpen_});
    actions_.add({"file.import",
                  tr("&Import…"),
                  tr("Import a model or a table; you can also drop the file on the window"),
                  "Ctrl+Shift+O",
                  {},
                  [this] { chooseAndImport(&parts_.window, session_, parts_.services); },
                  whenOpen_});
    actions_.add({"file.export",
                  tr("&Export Model…"),
                  tr("Write the selection, a class, a layer or the level as glTF, OBJ or COLLADA"),
                  "Ctrl+E",
                  {},
                  [this] { exportModel(&parts_.window, session_, parts_.services); },
                  whenOpen_});
    actions_.add({"file.exportTable",
                  tr("E&xport Table…"),
                  tr("Write the properties of the selection or of a kind as CSV"),
                  {},
                  {},
                  [this] { exportTable(&parts_.window, session_, parts_.services); },
                  whenOpen_});
}

void Menus::addSharingActions() {
    actions_.add({"file.compare",
                  tr("Co&mpare With…"),
                  tr("List what differs from another file, with ghosts at the old positions"),
                  {},
                  {},
                  [this] {
                      if (compareWithFile(&parts_.window, session_, parts_.services)) {
                          parts_.panels.bringUp("compare");
                      }
                  },
                  whenOpen_});
    actions_.add({"file.compareOpened",
                  tr("Compare &With Opened Version"),
                  tr("Show ghosts of everything that has changed since the level was opened"),
                  {},
                  {},
                  [this] {
                      compareWithOpened(session_);
                      parts_.panels.bringUp("compare");
                  },
                  whenOpen_});
    actions_.add({"file.createPatch",
                  tr("Create &Patch…"),
                  tr("Write your changes as a BPS or xdelta patch to share"),
                  {},
                  {},
                  [this] { createPatch(&parts_.window, session_, parts_.files, parts_.services); },
                  whenOpen_});
    actions_.add({"file.applyPatch",
                  tr("Appl&y Patch…"),
                  tr("Write a patched copy of the open file, or of another"),
                  {},
                  {},
                  [this] { applyPatch(&parts_.window, session_, parts_.files, parts_.services); }});
}

void Menus::addConversions() {
    // They differ from level to level, so they take turns in a few actions that the table can hold.
    constexpr std::size_t conversionSlots = 3;
    const auto conversionAt = [this](std::size_t slot) {
        const auto offered =
            session_.isOpen() ? session_.document().conversions() : std::vector<Conversion>();
        return slot < offered.size() ? std::optional(offered[slot]) : std::nullopt;
    };
    for (std::size_t slot = 0; slot < conversionSlots; ++slot) {
        const QString id = QString("file.convert%1").arg(slot + 1);
        actions_.addWhere([=] { return conversionAt(slot).has_value(); },
                          {.id = id, .run = [=, this] {
                               convertLevel(&parts_.window, session_, parts_.files, *conversionAt(slot));
                           }});
        QAction* action = actions_.action(id);
        QObject::connect(&session_, &Session::opened, action, [=] {
            const Conversion conversion = conversionAt(slot).value_or(Conversion());
            action->setText(withoutMnemonics(qtText(conversion.title)) + "…");
            action->setStatusTip(qtText(conversion.help));
        });
    }
}

} // namespace trestle::ui
