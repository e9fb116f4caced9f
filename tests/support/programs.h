#pragma once

#include "core/base/error.h"

#include <QJsonValue>
#include <QStringList>

namespace trestle::test {

struct ProgramRun {
    /// -1 after a crash or a hang.
    int status = -1;
    QString out;
    QString err;

    QJsonValue json() const;
};

/// "trestle" or "trestle-cli", as built.
QString programPath(const QString& name);
ProgramRun runProgram(const QString& name, const QStringList& arguments);
QString argumentOf(const Path& path);

} // namespace trestle::test
