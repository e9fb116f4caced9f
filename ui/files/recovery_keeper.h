#pragma once

#include "core/editing/recovery.h"
#include "ui/files/file_commands.h"

#include <QLockFile>

namespace trestle::ui {

/// Keeps this window's recovery file up to date, and offers those that killed windows have left.
class RecoveryKeeper : public QObject {
    Q_OBJECT

public:
    RecoveryKeeper(QWidget& window, Session& session, FileCommands& files, NoticeBar& notices);
    /// A window that closes in order has asked about its edits, so the file goes. If an exception
    /// ends the window, the file is brought up to date.
    ~RecoveryKeeper() override;

    /// True if a level was opened with recovered edits.
    bool offerLeftovers();

private:
    void write();
    void discard();
    bool offer(const Path& leftover);
    void replay(const Recovery& recovery);

    QWidget& window_;
    Session& session_;
    FileCommands& files_;
    NoticeBar& notices_;
    Path path_;
    /// Tells other windows that the file is not a leftover.
    QLockFile lock_;
    QTimer delay_;
    /// One thread, so that writes and removals keep their order.
    QThreadPool writer_;
};

} // namespace trestle::ui
