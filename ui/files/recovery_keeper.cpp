#include "ui/files/recovery_keeper.h"

#include "core/editing/edit_json.h"
#include "ui/settings.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/notice_bar.h"

#include <QDir>
#include <QScopedValueRollback>
#include <QUuid>

namespace trestle::ui {
namespace {

QString lockPathOf(const Path& recoveryFile) {
    return displayPath(recoveryFile) + ".lock";
}

} // namespace

RecoveryKeeper::RecoveryKeeper(QWidget& window, Session& session, FileCommands& files, NoticeBar& notices)
    : window_(window), session_(session), files_(files), notices_(notices),
      path_(userFolder("recovery") / pathOf(QUuid::createUuid().toString(QUuid::Id128) + ".json")),
      lock_(lockPathOf(path_)) {
    writer_.setMaxThreadCount(1);
    delay_.setSingleShot(true);
    delay_.setInterval(300);
    connect(&delay_, &QTimer::timeout, this, &RecoveryKeeper::write);
    // Not restarted by further edits, or a steady stream of them would never be written.
    connect(&session, &Session::edited, this, [this] {
        if (!delay_.isActive()) {
            delay_.start();
        }
    });
    connect(&session, &Session::saved, this, &RecoveryKeeper::write);
    connect(&session, &Session::opened, this, &RecoveryKeeper::discard);
}

RecoveryKeeper::~RecoveryKeeper() {
    try {
        std::uncaught_exceptions() > 0 ? write() : discard();
    } catch (const std::exception&) {
        // The last recovery file stays.
        delay_.stop();
    }
    writer_.waitForDone();
}

bool RecoveryKeeper::offerLeftovers() {
    const QDir folder(displayPath(path_.parent_path()));
    for (const QString& name : folder.entryList({"*.json"}, QDir::Files, QDir::Time)) {
        const Path leftover = pathOf(folder.filePath(name));
        QLockFile owner(lockPathOf(leftover));
        owner.setStaleLockTime(0);
        if (owner.tryLock() && offer(leftover)) {
            return true;
        }
    }
    return false;
}

void RecoveryKeeper::write() {
    delay_.stop();
    if (!session_.isOpen() || !session_.editor().history().isModified()) {
        discard();
        return;
    }
    if (!lock_.isLocked()) {
        QDir().mkpath(displayPath(path_.parent_path()));
        lock_.tryLock();
    }
    writer_.clear();
    writer_.start([this, history = session_.editor().history(), file = session_.file()] {
        try {
            writeRecovery(path_, {file.path, file.level, file.stamp, unsavedSteps(history)});
        } catch (const std::exception& error) {
            const QString line =
                tr("These edits could not be kept for recovery: %1").arg(qtText(error.what()));
            QMetaObject::invokeMethod(
                this, [this, line] { emit session_.announced(line, true); }, Qt::QueuedConnection);
        }
    });
}

void RecoveryKeeper::discard() {
    delay_.stop();
    writer_.clear();
    writer_.start([this] { QFile::remove(displayPath(path_)); });
}

bool RecoveryKeeper::offer(const Path& leftover) {
    const QString name = displayPath(leftover);
    try {
        const Recovery recovery = readRecovery(leftover);
        if (stampOf(holderOf(recovery.file)) != recovery.stamp) {
            fail("{}", tr("%1 has been changed or removed since they were made")
                           .arg(displayPath(recovery.file))
                           .toStdString());
        }
        const int answer = showMessage(
            &window_, QMessageBox::Question,
            tr("Recover the unsaved edits to %1?").arg(describeFile({recovery.file, recovery.level})),
            tr("Trestle closed before they were saved. Cancel keeps them for the next start."),
            QMessageBox::Yes | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Yes);
        const bool recovered = answer == QMessageBox::Yes && files_.load(recovery.file, recovery.level);
        if (recovered) {
            replay(recovery);
        }
        if (recovered || answer == QMessageBox::Discard) {
            QFile::remove(name);
        }
        return recovered;
    } catch (const std::exception& error) {
        QFile::rename(name, name + ".unused");
        notices_.showNotice(tr("Unsaved edits cannot be recovered: %1. They are kept in %2.")
                                .arg(qtText(error.what()), name + ".unused"));
        return false;
    }
}

void RecoveryKeeper::replay(const Recovery& recovery) {
    for (const Recovery::Step& step : recovery.steps) {
        // A step names all the parts that it moved.
        const QScopedValueRollback asRecorded(session_.editor().keepsSeams, false);
        session_.editor().perform({step.name, editsFromJson(session_.document(), step.edits)});
    }
    // The old file may only go once the new one is there.
    write();
    writer_.waitForDone();
    emit session_.announced(tr("The edits were recovered, but are not saved yet"), false);
}

} // namespace trestle::ui
