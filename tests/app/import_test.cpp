#include "tests/support/programs.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QJsonArray>

namespace trestle::test {

class ImportCommandTest : public QObject {
    Q_OBJECT

    ProgramRun importInto(const char* level, const Path& source, const QStringList& options) const {
        return runProgram("trestle-cli", QStringList{"import", argumentOf(samplePath(level)),
                                                     argumentOf(source), "-o", out_, "--json"} +
                                             options);
    }

    Scratch scratch_;
    const QString out_ = argumentOf(scratch_.path("out.bin"));

private slots:
    void flipTurnsAFloorUpInEveryGame() {
        const Path floor = scratch_.write("floor.obj", asBytes("v 0 0 0\nv 0 0 -16\nv 16 0 0\nf 1 2 3\n"));
        for (const char* level :
             {"ratchet/rac1_level.wad", "titanfall/valley_v37.bsp", "titanfall/valley_v29.bsp"}) {
            VERIFY_CONTAINS(importInto(level, floor, {"--at", "100,100,900"}).out, "import it with --flip");
            const ProgramRun flipped = importInto(level, floor, {"--at", "100,100,900", "--flip"});
            QCOMPARE(flipped.status, 0);
            QVERIFY(!flipped.out.contains("face down"));
            const QJsonValue hit = runProgram("trestle-cli", {"trace", out_, "--from", "102,102,905",
                                                              "--direction", "0,0,-1", "--json"})
                                       .json();
            VERIFY_NEAR(hit["distance"].toDouble(), 5, 0.1);
            VERIFY_NEAR(hit["normal"][2].toDouble(), 1, 1e-3);
        }
    }

    void objectsStayApartIfAsked() {
        const Path two = scratch_.write(
            "two.obj", asBytes("v 0 0 0\nv 0 0 16\nv 16 0 0\nv 16 0 16\no a\nf 1 2 3\no b\nf 3 2 4\n"));
        QCOMPARE(importInto("titanfall/valley_v37.bsp", two, {}).json()["figures"]["headers"], 1);
        QCOMPARE(importInto("titanfall/valley_v37.bsp", two, {"--keep-parts"}).json()["figures"]["headers"],
                 2);
        VERIFY_CONTAINS(importInto("ratchet/rac1_level.wad", two, {"--keep-parts"}).err, "does not apply");
    }

    void aRowOutsideTheGridIsRefusedUnlessCollisionStays() {
        const Path table = scratch_.write("far.csv", asBytes("id,position.x\ntie/1,90\ntie/10,-50\n"));
        const ProgramRun refused = importInto("ratchet/rac1_level.wad", table, {});
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.err, "far.csv: row 3: a collision face reaches");
        QCOMPARE(importInto("ratchet/rac1_level.wad", table, {"--keep-collision"}).status, 0);
        VERIFY_CONTAINS(importInto("ratchet/rac1_level.wad", table, {"--flip"}).err, "not for a table");
    }
};

TRESTLE_SUITE(ImportCommandTest)

} // namespace trestle::test

#include "import_test.moc"
