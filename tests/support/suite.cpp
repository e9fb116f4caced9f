#include "tests/support/suite.h"

#include "core/io/detail/process_end.h"

#include <QFileInfo>

#include <map>

namespace trestle::test {
namespace {

auto& suites() {
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> registered;
    return registered;
}

} // namespace

bool registerSuite(const char* file, std::function<std::unique_ptr<QObject>()> make) {
    return suites().emplace(QFileInfo(file).baseName(), std::move(make)).second;
}

int runSuites(const QStringList& arguments) {
    // The tests flush thousands of files, which takes minutes on a disk.
    if (std::error_code absent; !qEnvironmentVariableIsSet("TMPDIR") &&
                                std::filesystem::space("/dev/shm", absent).available > 1 << 30 && !absent) {
        qputenv("TMPDIR", "/dev/shm");
    }
    const QString wanted = arguments.value(1);
    if (!wanted.isEmpty() && !suites().contains(wanted)) {
        fmt::print(stderr, "there is no suite {}\n", wanted.toStdString());
        return 2;
    }
    int failures = 0;
    for (const auto& [name, make] : suites()) {
        if (wanted.isEmpty() || wanted == name) {
            // QtTest's own handler starts a debugger, and can outlast any time limit.
            failures +=
                QTest::qExec(make().get(), QStringList{arguments[0], "-nocrashhandler"} + arguments.mid(2));
        }
    }
    return endProcess(failures == 0 ? 0 : 1);
}

QString errorOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

} // namespace trestle::test
