#include "render/viewport.h"
#include "tests/support/suite.h"
#include "ui/application.h"

#include <QTemporaryDir>

int main(int argc, char** argv) {
    // However the tests are started, they keep away from the user's settings and recovery files.
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toLocal8Bit());
    qputenv("XDG_DATA_HOME", home.filePath("data").toLocal8Bit());
    trestle::render::prepareGraphics();
    const trestle::ui::Application application(argc, argv);
    return trestle::test::runSuites(QApplication::arguments());
}
