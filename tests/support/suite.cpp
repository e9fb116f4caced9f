#include "tests/support/suite.h"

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
    // After a crash QtTest would start a debugger, which can outlast any time limit.
    qputenv("QTEST_DISABLE_STACK_DUMP", "1");
    const QString wanted = arguments.value(1);
    if (!wanted.isEmpty() && !suites().contains(wanted)) {
        fmt::print(stderr, "there is no suite {}\n", wanted.toStdString());
        return 2;
    }
    int failures = 0;
    for (const auto& [name, make] : suites()) {
        if (wanted.isEmpty() || wanted == name) {
            failures += QTest::qExec(make().get(), arguments.mid(0, 1) + arguments.mid(2));
        }
    }
    return failures == 0 ? 0 : 1;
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
