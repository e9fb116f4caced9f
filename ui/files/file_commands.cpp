#include "ui/files/file_commands.h"

#include "core/sources/disc_source.h"
#include "ui/files/archive_dialogs.h"
#include "ui/files/output_commands.h"
#include "ui/settings.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/notice_bar.h"
#include "ui/widgets/text_table.h"

#include <QFileDialog>
#include <QPushButton>
#include <QScopedValueRollback>

namespace trestle::ui {
namespace {

std::optional<int> askForLevel(QWidget* parent, const Container& container) {
    const std::optional<std::size_t> row =
        askForRow(parent, FileCommands::tr("Choose a Level"), qtText(container.title),
                  {{FileCommands::tr("Number"), FileCommands::tr("Name")},
                   container.levels.size(),
                   [&](std::size_t place, int column) {
                       return column == 0 ? QString::number(container.levels[place].number)
                                          : qtText(container.levels[place].name);
                   }});
    return row ? std::optional(container.levels[*row].number) : std::nullopt;
}

Error::Reason reasonOf(const std::exception& failure) {
    const auto* error = dynamic_cast<const Error*>(&failure);
    return error != nullptr ? error->reason() : Error::Reason::Other;
}

/// `headline` says that nothing was done, which must not be shown if something was.
void showFailure(QWidget* parent, const QString& headline, const std::exception& failure) {
    showMessage(parent, QMessageBox::Critical,
                reasonOf(failure) == Error::Reason::SaveUnfinished
                    ? FileCommands::tr("The file has changed, but the last steps failed.")
                    : headline,
                qtText(failure.what()));
}

} // namespace

FileCommands::FileCommands(QWidget& window, Session& session, const Services& services, NoticeBar& notices)
    : window_(window), session_(session), services_(services), notices_(notices) {
    settle_.setSingleShot(true);
    settle_.setInterval(300);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settle_, qOverload<>(&QTimer::start));
    connect(&settle_, &QTimer::timeout, this, &FileCommands::noticeOutsideChange);
    connect(&session, &Session::opened, this, &FileCommands::watchFile);
    connect(&session, &Session::saved, this, &FileCommands::watchFile);
    connect(&session, &Session::namesFailed, this,
            [this](const QString& text) { notices_.showNotice(text); });
}

bool FileCommands::open(const Path& path, std::optional<int> level) {
    bool opened = false;
    return mayLeave() &&
           reportingFailure(&window_, tr("The file cannot be opened."),
                            [&] { opened = load(path, level); }) &&
           opened;
}

bool FileCommands::load(const Path& path, std::optional<int> level) {
    if (const std::optional<std::vector<Path>> entries = services_.formats.entries(path)) {
        const std::optional<Path> chosen = entries->size() > 1 ? askForEntry(&window_, *entries)
                                           : entries->empty() && QFileInfo(displayPath(path)).isFile()
                                               ? browseArchive(&window_, services_.formats, path)
                                               : services_.formats.chooseEntry(path, {});
        return chosen && load(*chosen, {});
    }
    const std::optional<Container> container = services_.formats.container(path);
    if (!container) {
        level.reset();
    } else if (!level && !container->levels.empty()) {
        level = container->levels.size() == 1 ? container->levels.front().number
                                              : askForLevel(&window_, *container);
        if (!level) {
            return false;
        }
    }
    const Path mainFile = absolutePath(services_.formats.mainFile(path));
    const LevelFile file{mainFile, level, stampOf(holderOf(mainFile))};
    Snapshot snapshot;
    const auto read = [&](Progress& progress) {
        snapshot = services_.formats.open(file.path, level, progress);
        progress.report(1);
    };
    if (!runWithProgress(&window_, tr("Opening %1").arg(describeFile(file)), read)) {
        return false;
    }
    emit presenting(*snapshot, describeFile(file));
    leave();
    session_.open(snapshot, file);
    return true;
}

void FileCommands::chooseAndOpen() {
    const std::vector<LevelFile> recent = recentFiles();
    const QString chosen = QFileDialog::getOpenFileName(
        &window_, tr("Open"), recent.empty() ? "" : displayPath(holderOf(recent.front().path).parent_path()),
        tr("Discs, levels and maps (%1);;All files (*)").arg(filePatterns(services_.formats.extensions())));
    if (!chosen.isEmpty()) {
        open(pathOf(chosen), {});
    }
}

void FileCommands::chooseGameFolder() {
    if (const QString chosen = QFileDialog::getExistingDirectory(&window_, tr("Open a Game's Folder"));
        !chosen.isEmpty()) {
        open(pathOf(chosen), {});
    }
}

void FileCommands::browse() {
    const QString chosen =
        QFileDialog::getOpenFileName(&window_, tr("Browse an Archive"),
                                     session_.isOpen() ? displayPath(holderOf(session_.file().path)) : "");
    std::optional<Path> level;
    if (!chosen.isEmpty()) {
        reportingFailure(&window_, tr("The file cannot be browsed."),
                         [&] { level = browseArchive(&window_, services_.formats, pathOf(chosen)); });
    }
    if (level) {
        open(*level, {});
    }
}

void FileCommands::reload() {
    open(session_.file().path, session_.file().level);
}

void FileCommands::close() {
    if (mayLeave()) {
        leave();
        session_.open(nullptr, {});
    }
}

bool FileCommands::save() {
    const LevelFile file = session_.file();
    if (splitPackedPath(file.path) && !discHolding(file.path)) {
        return savePacked();
    }
    if (stampOf(holderOf(file.path)) == file.stamp && !session_.editor().history().isModified()) {
        emit session_.announced(tr("There is nothing new to save"), false);
        return true;
    }
    return saveTo(file.path, {});
}

bool FileCommands::savePacked() {
    QMessageBox box(QMessageBox::Question, tr("Save"),
                    tr("The game's archives are never written. Where should the level go?"),
                    QMessageBox::Cancel, &window_);
    std::map<const QAbstractButton*, Conversion> packages;
    for (const Conversion& conversion : session_.document().conversions()) {
        if (conversion.extension.empty()) {
            packages[box.addButton(withoutMnemonics(qtText(conversion.title)) + "…",
                                   QMessageBox::AcceptRole)] = conversion;
        }
    }
    const QPushButton* loose = box.addButton(tr("Save as Loose Files…"), QMessageBox::AcceptRole);
    box.exec();
    if (!packages.contains(box.clickedButton())) {
        return box.clickedButton() == loose && saveAs({});
    }
    return convertLevel(&window_, session_, *this, packages[box.clickedButton()]);
}

bool FileCommands::saveAs(const SaveOptions& options) {
    const Path& level = session_.file().path;
    const std::optional<Path> disc = discHolding(level);
    const QString chosen = QFileDialog::getSaveFileName(
        &window_,
        disc ? tr("Save As a Disc Image, or as %1").arg(displayPath(level.filename())) : tr("Save As"),
        displayPath(disc.value_or(looseNameOf(level))));
    return !chosen.isEmpty() && saveTo(pathOf(chosen), options);
}

bool FileCommands::saveTo(const Path& target, const SaveOptions& options) {
    const QScopedValueRollback writing(writing_, true);
    const Snapshot snapshot = session_.editor().history().current();
    LevelFile file{target, session_.file().level};
    const std::optional<Report> report = write(*snapshot, file, options);
    if (!report) {
        return false;
    }
    if (discHolding(session_.file().path) && !splitPackedPath(target) && isDiscImage(File(target))) {
        // Editing goes on in the copy of the image.
        file.path /= splitPackedPath(session_.file().path)->name;
    }
    file.stamp = stampOf(holderOf(file.path));
    notices_.hide();
    session_.markSaved(snapshot, file);
    emit session_.announced(tr("Saved %1").arg(displayPath(target)) +
                                (canRestore_ ? tr(". File › Restore Original restores the backup.") : ""),
                            false);
    if (const QString notes = reportText(*report, ReportTitles::Nowhere); !notes.isEmpty()) {
        notices_.showSuccess(tr("Saved %1.").arg(displayPath(target.filename())) + "\n" + notes.chopped(1));
    }
    return true;
}

std::optional<Report> FileCommands::write(const Document& level, const LevelFile& file, SaveOptions options) {
    options.adoptTarget = true;
    std::optional<Report> report;
    while (true) {
        try {
            runWithProgress(&window_, tr("Saving %1").arg(describeFile(file)),
                            [&](Progress& progress) { report = level.save(file.path, options, progress); });
            return report;
        } catch (const std::exception& failure) {
            if (reasonOf(failure) != Error::Reason::ChangedOnDisk || options.overwrite) {
                showFailure(&window_, tr("The level was not saved. The existing file is unchanged."),
                            failure);
                return std::nullopt;
            }
        }
        if (showMessage(&window_, QMessageBox::Warning,
                        tr("Another program has changed %1.").arg(describeFile(file)),
                        tr("Saving overwrites its changes. File › Restore Original can restore them."),
                        QMessageBox::Save | QMessageBox::Cancel, QMessageBox::Cancel) != QMessageBox::Save) {
            return std::nullopt;
        }
        options.overwrite = true;
    }
}

void FileCommands::offerToOpen(const Path& written) {
    notices_.showSuccess(tr("Wrote %1.").arg(displayPath(written)), tr("Open It"),
                         [this, written] { open(written, {}); });
}

void FileCommands::restoreOriginal() {
    const LevelFile file = session_.file();
    QString details = tr("Every edit to this file, saved or not, will be lost.");
    for (const std::string& warning : services_.formats.restoreWarnings(holderOf(file.path))) {
        details += "\n\n" + qtText(warning);
    }
    if (showMessage(&window_, QMessageBox::Warning,
                    tr("Restore the original %1?").arg(displayPath(holderOf(file.path).filename())), details,
                    QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Cancel) != QMessageBox::Yes) {
        return;
    }
    const QScopedValueRollback writing(writing_, true);
    reportingFailure(&window_, tr("The original was not restored."), [&] {
        runWithProgress(&window_, tr("Restoring the original"),
                        [&](Progress& /*progress*/) { services_.formats.restore(holderOf(file.path)); });
        load(file.path, file.level);
        emit session_.announced(tr("Restored the original %1").arg(displayPath(holderOf(file.path))), false);
    });
}

bool FileCommands::mayLeave() {
    if (!session_.isOpen() || !session_.editor().history().isModified()) {
        return true;
    }
    const int answer = showMessage(
        &window_, QMessageBox::Question, tr("Save the edits to %1?").arg(describeFile(session_.file())), {},
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileCommands::leave() {
    if (session_.isOpen()) {
        emit leaving();
        notices_.hide();
    }
}

void FileCommands::watchFile() {
    if (!watcher_.files().isEmpty()) {
        watcher_.removePaths(watcher_.files());
    }
    canRestore_ = session_.isOpen() && services_.formats.canRestore(holderOf(session_.file().path));
    if (session_.isOpen() && fileExists(holderOf(session_.file().path))) {
        watcher_.addPath(displayPath(holderOf(session_.file().path)));
    }
}

void FileCommands::noticeOutsideChange() {
    if (writing_ || !session_.isOpen()) {
        return;
    }
    // A file that was replaced is a new one to the watcher.
    watchFile();
    if (stampOf(holderOf(session_.file().path)) != session_.file().stamp) {
        notices_.showNotice(
            tr("%1 has changed on disk.").arg(displayPath(holderOf(session_.file().path).filename())),
            tr("Reload"), [this] { reload(); });
    }
}

Path holderOf(const Path& level) {
    return splitPackedPath(level).value_or(PackedPath{level}).archive;
}

Path looseNameOf(const Path& level) {
    if (const std::optional<Path> disc = discHolding(level)) {
        return disc->parent_path() / level.filename();
    }
    return splitPackedPath(level) ? pathOf(QDir::homePath()) / level.filename() : level;
}

QString describeFile(const LevelFile& file) {
    const QString name = displayPath(file.path.filename());
    if (const std::optional<Path> disc = discHolding(file.path)) {
        return FileCommands::tr("%1 in %2").arg(name, displayPath(disc->filename()));
    }
    return file.level ? FileCommands::tr("%1, level %2").arg(name, QString::number(*file.level)) : name;
}

bool reportingFailure(QWidget* parent, const QString& headline, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        showFailure(parent, headline, error);
        return false;
    }
}

} // namespace trestle::ui
