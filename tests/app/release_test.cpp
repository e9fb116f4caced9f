#include "core/editing/recovery.h"
#include "tests/support/programs.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QDir>
#include <QJsonArray>

namespace trestle::test {

/// The files under tests/data/release-0.1 were written by that release, and must never be made again.
class ReleaseTest : public QObject {
    Q_OBJECT

    static ProgramRun cli(const QStringList& arguments) { return runProgram("trestle-cli", arguments); }
    static Path stored(const std::string& name) { return samplePath("release-0.1/" + name); }
    static QJsonValue shown(const QStringList& arguments) {
        return cli(QStringList{"show", "--json"} + arguments).json();
    }

    QString copied(const std::string& name) const {
        return argumentOf(scratch_->copyWithSiblings(stored(name)));
    }
    QString out() const { return argumentOf(scratch_->path("out")); }
    QStringList fileNames() const {
        return QDir(argumentOf(scratch_->path())).entryList(QDir::AllEntries | QDir::NoDotAndDotDot);
    }

    std::optional<Scratch> scratch_;
    const Path originalPath_ = stored("level/level.wad.original/level.wad");
    const QString original_ = argumentOf(originalPath_);

private slots:
    void init() { scratch_.emplace(); }

    void levelKeepsItsCollisionAndItsBackup() {
        const QString level = copied("level/level.wad");
        QVERIFY(!cli({"check", level}).out.contains("trestle-collision"));
        QCOMPARE(shown({level, "tie/3"})["collision_faces"], 42);
        QCOMPARE(cli({"move", level, "tie/3", "--by", "0,0,1", "-o", level}).status, 0);
        QCOMPARE(shown({level, "tie/3"})["collision_faces"], 42);
        QCOMPARE(cli({"restore", level, "--json"}).json()["warnings"], QJsonArray());
        QVERIFY(contentOf(scratch_->path("level.wad")) == contentOf(originalPath_));
        QCOMPARE(fileNames(), QStringList{"level.wad"});
    }

    void backupIsRestoredWithoutItsSideFile() {
        const QString level = copied("level/level.wad");
        removeFile(scratch_->path("level.wad.trestle-collision"));
        const ProgramRun run = cli({"restore", level});
        // That index has one checksum for all files, so a changed level cannot be told from a deleted side
        // file.
        VERIFY_CONTAINS(run.err, "level.wad.trestle-collision is missing");
        QVERIFY(contentOf(scratch_->path("level.wad.original/level.wad")) == contentOf(originalPath_));
    }

    void discKeepsItsSideFilesAndItsBackup() {
        const QString disc = copied("disc/disc.iso");
        QVERIFY(!cli({"check", disc}).out.contains("trestle-collision"));
        VERIFY_NEAR(shown({disc, "--level", "0", "tie/2"})["position"][2].toDouble(), 37.413208, 1e-4);
        for (const char* level : {"0", "1"}) {
            VERIFY_CONTAINS(cli({"info", disc, "--level", level, "--json"}).out, "memory");
            QCOMPARE(cli({"move", disc, "--level", level, "tie/2", "--by", "1,0,0", "-o", disc}).status, 0);
        }
        QCOMPARE(cli({"restore", disc}).status, 0);
        QCOMPARE(sha256(contentOf(scratch_->path("disc.iso"))),
                 "7c9b58c69966068413b7a96a53928613c3f5a0d9adcf9f2ec222628487d94df7");
        QCOMPARE(fileNames(), QStringList{"disc.iso"});
    }

    void interruptedSaveIsCompleted() {
        const QString archive = copied("interrupted/A.DGC");
        QCOMPARE(cli({"check", archive}).status, 0);
        QVERIFY(contentOf(scratch_->path("A.NGC")) == contentOf(samplePath("totem/LVL_1.NGC")));
        QCOMPARE(cli({"restore", archive}).status, 0);
        QVERIFY(contentOf(scratch_->path("A.DGC")) == contentOf(samplePath("totem/LVL_2.DPS")));
        QVERIFY(contentOf(scratch_->path("A.NGC")) == contentOf(samplePath("totem/LVL_2.NPS")));
    }

    void patchApplies() {
        QCOMPARE(cli({"patch", "apply", original_, argumentOf(stored("move.bps")), "-o", out()}).status, 0);
        QVERIFY(contentOf(scratch_->path("out")) == contentOf(stored("level/level.wad")));
    }

    void tableAndEditsMakeTheSameMove() {
        for (const auto& [command, name] :
             {std::pair("import", "ties.csv"), std::pair("apply", "edits.json")}) {
            QCOMPARE(cli({command, original_, argumentOf(stored(name)), "-o", out()}).status, 0);
            VERIFY_NEAR(shown({out(), "tie/3"})["position"][2].toDouble(), 35.480587, 1e-5);
        }
    }

    void clipboardPastes() {
        const auto pasted = [&](const QString& level, const char* clipboard) {
            const QJsonValue result =
                cli({"apply", level, argumentOf(stored(clipboard)), "-o", out(), "--json"}).json();
            return shown({out(), result["created"][0].toString()});
        };
        const QJsonValue tie = pasted(original_, "clipboard_tie.json");
        QCOMPARE(tie["matrix"], shown({original_, "tie/3"})["matrix"]);
        QCOMPARE(tie["class"], 259);
        const QString valley = argumentOf(samplePath("titanfall/valley_v37.bsp"));
        const QJsonValue header = pasted(valley, "clipboard_tricoll.json");
        QCOMPARE(header["triangles"], 3);
        QCOMPARE(header["contents"], shown({valley, "tricoll/2"})["contents"]);
    }

    void recoveryFileReplays() {
        const Recovery recovery = readRecovery(stored("recovery.json"));
        QCOMPARE(recovery.stamp.size, contentOf(originalPath_).size());
        QCOMPARE(recovery.steps.size(), 3U);
        QCOMPARE(cli({"repack", original_, "-o", out()}).status, 0);
        for (const Recovery::Step& step : recovery.steps) {
            const QString edits = argumentOf(scratch_->write("step.json", asBytes(step.edits)));
            QCOMPARE(cli({"apply", out(), edits, "-o", out()}).status, 0);
        }
        QCOMPARE(cli({"info", out(), "--json"}).json()["counts"]["tie"], 41);
    }
};

TRESTLE_SUITE(ReleaseTest)

} // namespace trestle::test

#include "release_test.moc"
