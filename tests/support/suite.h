#pragma once

#include "core/base/error.h"

#include <QTest>

#include <functional>
#include <memory>

namespace trestle::test {

/// Registers a suite under the name of its file: "wad_test".
bool registerSuite(const char* file, std::function<std::unique_ptr<QObject>()> make);

/// Runs the suite that the first argument names, or all; further arguments go to QtTest.
int runSuites(const QStringList& arguments);

/// The line of the Error that `work` throws, or "" if it throws none.
QString errorOf(const std::function<void()>& work);

} // namespace trestle::test

#define TRESTLE_SUITE(Suite)                                                                                 \
    const bool registered##Suite =                                                                           \
        trestle::test::registerSuite(__FILE__, [] { return std::make_unique<Suite>(); });

#define VERIFY_CONTAINS(text, piece)                                                                         \
    do {                                                                                                     \
        const QString& whole = (text);                                                                       \
        QVERIFY2(whole.contains(piece), qPrintable("\"" + whole + "\" lacks \"" + (piece) + "\""));          \
    } while (false)

#define VERIFY_NEAR(actual, expected, tolerance)                                                             \
    do {                                                                                                     \
        const double got = (actual);                                                                         \
        const double wanted = (expected);                                                                    \
        QVERIFY2(std::abs(got - wanted) <= (tolerance),                                                      \
                 fmt::format("{} is {}, not {}", #actual, got, wanted).c_str());                             \
    } while (false)

/// For a test that needs what Windows, or Wine, lacks.
#define SKIP_ON_WINDOWS(reason)                                                                              \
    do {                                                                                                     \
        if (QSysInfo::productType() == "windows") {                                                          \
            QSKIP(reason);                                                                                   \
        }                                                                                                    \
    } while (false)
