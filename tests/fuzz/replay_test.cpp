#include "core/base/text.h"
#include "core/io/file.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

namespace trestle::test {

class ReplayTest : public QObject {
    Q_OBJECT

private slots:
    void seedsAreTakenAndFindingsStayMended_data() {
        QTest::addColumn<int>("number");
        int number = 0;
        for (const FuzzTarget& target : allFuzzTargets()) {
            QTest::newRow(target.name.c_str()) << number++;
        }
    }

    void seedsAreTakenAndFindingsStayMended() {
        QFETCH(int, number);
        const FuzzTarget target = allFuzzTargets().at(number);
        const std::vector<Bytes> seeds = target.seeds();
        QVERIFY(!seeds.empty());
        for (const Bytes& seed : seeds) {
            QVERIFY(target.run(seed));
            QVERIFY(target.regions == nullptr || target.regions(seed).size() > 3);
        }
        std::error_code noFindings;
        for (const auto& finding :
             std::filesystem::directory_iterator(samplePath("../fuzz/findings/" + target.name), noFindings)) {
            QCOMPARE(errorOf([&] { target.run(contentOf(finding.path())); }), "");
        }
    }
};

TRESTLE_SUITE(ReplayTest)

} // namespace trestle::test

#include "replay_test.moc"
