#include "tests/support/programs.h"

#include "core/base/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>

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
    process.start(programPath(name), arguments);
    const bool ended = process.waitForFinished(120000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

QString argumentOf(const Path& path) {
    return QString::fromStdString(toText(path));
}

} // namespace trestle::test
