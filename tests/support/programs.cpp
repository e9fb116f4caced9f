#include "tests/support/programs.h"

#include "core/base/text.h"

#include <QDeadlineTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QRegularExpression>

namespace trestle::test {

QJsonValue ProgramRun::json() const {
    // In an array, because a document cannot be a bare null.
    return QJsonDocument::fromJson("[" + out.toUtf8() + "]").array().at(0);
}

QString programPath(const QString& name) {
    return TRESTLE_PROGRAM_DIR "/" + name;
}

ProgramRun runProgram(const QString& name, const QStringList& arguments) {
    QProcess process;
#ifdef Q_OS_WIN
    // DETACHED_PROCESS in place of CREATE_NO_WINDOW, for which Wine would start a console host each time.
    process.setCreateProcessArgumentsModifier(
        [](QProcess::CreateProcessArguments* start) { start->flags = (start->flags & ~0x08000000UL) | 0x8; });
#endif
    process.start(programPath(name), arguments);
    // In short waits, because under Wine one can miss the end.
    for (const QDeadlineTimer limit(120000);
         process.state() != QProcess::NotRunning && !limit.hasExpired();) {
        process.waitForFinished(100);
    }
    const bool ended = process.state() == QProcess::NotRunning &&
                       process.error() != QProcess::FailedToStart &&
                       process.exitStatus() == QProcess::NormalExit;
    QString errors = process.readAllStandardError();
#ifdef Q_OS_WIN
    // Qt says which of the calls for scaling Wine lacks.
    errors.remove(QRegularExpression(".*(SetProcessDpiAwarenessContext|EnableNonClientDpiScaling).*\n"));
#endif
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), errors};
}

QString argumentOf(const Path& path) {
    return QString::fromStdString(toText(path));
}

} // namespace trestle::test
