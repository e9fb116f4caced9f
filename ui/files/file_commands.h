#pragma once

#include "ui/services.h"
#include "ui/session.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace trestle::ui {

class NoticeBar;

/// Opens, saves and closes the session's level, with the questions and messages that go with that.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(QWidget& window, Session& session, const Services& services, NoticeBar& notices);

    /// Asks which level if the file has several and none is given. False if it was not opened.
    bool open(const Path& path, std::optional<int> level);
    /// As open(), but throws its error and asks nothing about unsaved edits.
    bool load(const Path& path, std::optional<int> level);
    void chooseAndOpen();
    void chooseGameFolder();
    /// Asks for an archive or a disc image, and shows its files.
    void browse();
    void reload();
    void close();

    bool save();
    bool saveAs(const SaveOptions& options);
    bool saveTo(const Path& target, const SaveOptions& options);

    void offerToOpen(const Path& written);

    bool canRestore() const { return canRestore_; }
    void restoreOriginal();

    /// Asks about unsaved edits. False if the user wants to stay.
    bool mayLeave();

signals:
    /// The level is about to be replaced or closed.
    void leaving();
    /// The level has been read, and the window is about to be busy with showing it.
    void presenting(const Document& level, const QString& title);

private:
    /// Asks before it replaces another program's change. Not set if it failed or was cancelled.
    std::optional<Report> write(const Document& level, const LevelFile& file, SaveOptions options);
    /// For a level in an archive: asks whether to make a mod or loose files.
    bool savePacked();
    void leave();
    void watchFile();
    void noticeOutsideChange();

    QWidget& window_;
    Session& session_;
    const Services& services_;
    NoticeBar& notices_;
    QFileSystemWatcher watcher_;
    QTimer settle_;
    bool canRestore_ = false;
    bool writing_ = false;
};

/// The archive that a level is in, or else its own file.
Path holderOf(const Path& level);
/// What to propose for a file that is made from it, which must not go into an archive.
Path looseNameOf(const Path& level);

/// "disc.iso, level 3".
QString describeFile(const LevelFile& file);

/// Runs work and shows what it throws in a message box. False if it threw.
bool reportingFailure(QWidget* parent, const QString& headline, const std::function<void()>& work);

} // namespace trestle::ui
