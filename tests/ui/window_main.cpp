#include "render/viewport.h"
#include "tests/support/suite.h"
#include "ui/application.h"

#include <QSettings>
#include <QStandardPaths>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    // However the tests are started, they keep away from the user's settings and recovery files.
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toLocal8Bit());
    qputenv("XDG_DATA_HOME", home.filePath("data").toLocal8Bit());
#ifdef Q_OS_WIN
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, home.filePath("config"));
    QStandardPaths::setTestModeEnabled(true);
    QDir(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/trestle")
        .removeRecursively();
#endif
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    trestle::render::prepareGraphics();
    const trestle::ui::Application application(argc, argv);
    return trestle::test::runSuites(QApplication::arguments());
}
