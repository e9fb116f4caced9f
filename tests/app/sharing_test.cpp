#include "core/io/safe_save.h"
#include "tests/support/programs.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QJsonArray>
#include <QProcess>

namespace trestle::test {

/// import, diff, patch and verify, and the tool in a user's surroundings.
class SharingTest : public QObject {
    Q_OBJECT

    static ProgramRun cli(const QStringList& arguments) { return runProgram("trestle-cli", arguments); }
    QString file(std::string_view name) const { return argumentOf(scratch_->path(name)); }
    QString written(std::string_view name, const QString& text) const {
        return argumentOf(scratch_->write(name, asBytes(text.toStdString())));
    }
    bool sameAs(std::string_view name, const Path& other) const {
        return contentOf(scratch_->path(name)) == contentOf(other);
    }

    std::optional<Scratch> scratch_;
    const Path courtPath_ = samplePath("ratchet/rac1_level.wad");
    const QString court_ = argumentOf(courtPath_);
    const QString disc_ = argumentOf(samplePath("ratchet/rac1_disc.iso"));
    const QString valley_ = argumentOf(samplePath("titanfall/valley_v37.bsp"));

private slots:
    void init() { scratch_.emplace(); }

    void tableGoesOutAndComesBack() {
        const QString table = cli({"list", court_, "tie", "--csv"}).out;
        QCOMPARE(
            cli({"import", court_, written("таблица 1.CSV", table), "-o", file("同じ level.wad")}).status, 0);
        QVERIFY(sameAs("同じ level.wad", courtPath_));
        const QString added =
            written("added.csv", "id;class;position.x;position.y;position.z\n;259;9;9;1,5\n");
        const QJsonValue result = cli({"import", court_, added, "-o", file("out"), "--json"}).json();
        QCOMPARE(result["figures"]["rows"], 1);
        QCOMPARE(cli({"show", file("out"), result["created"][0].toString(), "--json"}).json()["position"][2],
                 1.5);
        const ProgramRun refused =
            cli({"import", court_, written("bad.csv", "id,lights\ntie/1,x\n"), "-o", file("none")});
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.err, "bad.csv: row 2");
        QVERIFY(!fileExists(scratch_->path("none")));
    }

    void diffSaysWhatChangedOnEachLevelOfADisc() {
        QCOMPARE(cli({"diff", disc_, disc_}).status, 0);
        QCOMPARE(
            cli({"set", disc_, "--level", "1", "tie/2", "draw_distance=77", "-o", file("new.iso")}).status,
            0);
        const ProgramRun run = cli({"diff", disc_, file("new.iso"), "--json"});
        QCOMPARE(run.status, 1);
        QCOMPARE(run.json().toArray().size(), 1);
        const QJsonValue entry = run.json()[0];
        QCOMPARE(entry["id"], "tie/2");
        QCOMPARE(entry["change"], "changed");
        QCOMPARE(entry["level"], 1);
        QCOMPARE(entry["properties"]["draw_distance"]["to"], 77);
        QCOMPARE(cli({"diff", court_, valley_}).status, 2);
    }

    void patchCarriesAMod() {
        QCOMPARE(cli({"move", court_, "tie/12", "--by", "0,0,2", "--keep-collision", "-o", file("мод 1.wad")})
                     .status,
                 0);
        QCOMPARE(cli({"patch", "create", court_, file("мод 1.wad"), "-o", file("мод 1.bps")}).status, 0);
        QCOMPARE(cli({"patch", "apply", court_, file("мод 1.bps"), "-o", file("out")}).status, 0);
        QVERIFY(sameAs("out", scratch_->path("мод 1.wad")));
        QCOMPARE(cli({"patch", "apply", valley_, file("мод 1.bps"), "-o", file("none")}).status, 2);
        QVERIFY(!fileExists(scratch_->path("none")));
        QCOMPARE(cli({"patch", "create", court_, file("out"), "-o", file("out")}).status, 2);
        VERIFY_CONTAINS(cli({"patch", "create"}).err, "trestle-cli patch create --help");
    }

    void verifyGoesPastABadFileAndNamesNoFolder() {
        createFolder(scratch_->path("private name"));
        const Bytes archive = contentOf(samplePath("totem/LVL_1.DGC"));
        scratch_->write("private name/A.DGC", ByteView(archive).first(3000));
        scratch_->write("private name/B.DGC", archive);
        scratch_->write("private name/B.NGC", contentOf(samplePath("totem/LVL_1.NGC")));
        written("private name/map_env.ent", "ENTITIES01\n");
        written("notes.txt", "no level");
        const ProgramRun run = cli({"verify", file("")});
        QCOMPARE(run.status, 1);
        QVERIFY(run.out.startsWith("Trestle " + cli({"--version"}).out.section(' ', 1)));
        VERIFY_CONTAINS(run.out, "A.DGC: 1 disagreement");
        VERIFY_CONTAINS(run.out, "B.DGC: 0 disagreements");
        VERIFY_CONTAINS(run.out, "2 files");
        QVERIFY2(!run.out.contains("private") && !run.out.contains(file("")), qPrintable(run.out));
        QCOMPARE(cli({"verify", file(""), "--json"}).json()["files"][1]["file"], "B.DGC");
    }

    void closedPipeIsQuietAndTheSaveWhole() {
        SKIP_ON_WINDOWS("it needs a Unix shell");
        // The reader has gone before the tool starts, which the shell sees by a write that fails.
        const QString script =
            R"({ (while echo; do :; done) 2>/dev/null; "$@"; echo "status $?" >&2; } | true)";
        for (const QStringList& command :
             {QStringList{"list", valley_, "vertex"}, {"repack", court_, "-o", file("out")}}) {
            QProcess shell;
            shell.start("sh", QStringList{"-c", script, "sh", programPath("trestle-cli")} + command);
            QVERIFY(shell.waitForFinished());
            QCOMPARE(shell.readAllStandardError(), "status 0\n");
        }
        QVERIFY(sameAs("out", courtPath_));
    }

    void decimalCommaLocaleChangesNothing() {
        if (QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", file("de_DE.UTF-8")}) != 0) {
            QSKIP("localedef cannot make a German locale");
        }
        const auto outputs = [&] {
            cli({"move", court_, "tie/1", "--by", "0.5,0,0", "-o", file("moved.wad")});
            cli({"export", file("moved.wad"), "tie/1", "--morph", "0.5", "-o", file("tie.obj")});
            return cli({"list", file("moved.wad"), "tie", "--csv"}).out +
                   QString::fromStdString(std::string(asText(contentOf(scratch_->path("tie.obj")))));
        };
        const QString plain = outputs();
        const QByteArray own = qgetenv("LC_ALL");
        qputenv("LOCPATH", file("").toUtf8());
        qputenv("LC_ALL", "de_DE.UTF-8");
        QProcess locale;
        locale.start("locale", {"decimal_point"});
        locale.waitForFinished();
        const QString german = outputs();
        qunsetenv("LOCPATH");
        qputenv("LC_ALL", own);
        QCOMPARE(locale.readAllStandardOutput(), ",\n");
        QVERIFY(german == plain);
    }
};

TRESTLE_SUITE(SharingTest)

} // namespace trestle::test

#include "sharing_test.moc"
