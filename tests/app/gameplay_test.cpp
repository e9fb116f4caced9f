#include "tests/support/programs.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QJsonArray>

namespace trestle::test {

/// Ratchet's mobys, textures and classes on the command line.
class GameplayCommandTest : public QObject {
    Q_OBJECT

    /// The level is the command's first argument.
    static ProgramRun runOn(const QString& level, QStringList arguments) {
        arguments.insert(1, level);
        return runProgram("trestle-cli", arguments << "--json");
    }

    Scratch scratch_;

private slots:
    void aTextureGoesOutAndComesBack() {
        const QString level = argumentOf(scratch_.copy(samplePath("ratchet/populated_rac4.wad")));
        const QString picture = argumentOf(scratch_.path("moby.png"));
        QCOMPARE(runOn(level, {"export", "texture/moby.1", "-o", picture}).json()["width"], 32);
        QCOMPARE(runOn(level, {"import", picture, "--into", "texture/moby.1", "-o", level}).json()["changed"],
                 0);
        QCOMPARE(runOn(level, {"import", picture, "--into", "texture/moby.0", "-o", level}).status, 0);
        const QString again = argumentOf(scratch_.path("again.png"));
        runOn(level, {"export", "texture/moby.0", "-o", again});
        QVERIFY(contentOf(scratch_.path("again.png")) == contentOf(scratch_.path("moby.png")));
        VERIFY_CONTAINS(runOn(level, {"import", picture, "-o", level}).err, "--into");
        VERIFY_CONTAINS(runOn(level, {"import", picture, "--into", "tie/0", "-o", level}).err,
                        "only replace a texture");
        VERIFY_CONTAINS(runOn(level, {"export", "tie/0", "-o", again}).err, "has no picture");
        const QString text = argumentOf(scratch_.write("text.png", asBytes("not a picture")));
        VERIFY_CONTAINS(runOn(level, {"import", text, "--into", "texture/moby.0", "-o", level}).err,
                        "text.png");
    }

    void aTieIsCopiedFromADiscAndPrunedAgain() {
        const QString level = argumentOf(scratch_.copy(samplePath("ratchet/populated_rac3.wad")));
        const QString disc = argumentOf(samplePath("ratchet/rac1_disc.iso"));
        QCOMPARE(runOn(level, {"prune", "-o", level}).status, 0);
        const auto classCount = [&] { return runOn(level, {"list", "tie-class"}).json().toArray().size(); };
        const qsizetype before = classCount();
        VERIFY_CONTAINS(runOn(level, {"copy", disc, "tie/0", "-o", level}).err, "--source-level");
        VERIFY_CONTAINS(runOn(level, {"copy", argumentOf(samplePath("titanfall/valley_v37.bsp")), "tricoll/0",
                                      "-o", level})
                            .err,
                        "another engine");
        const QJsonArray created =
            runOn(level, {"copy", disc, "tie/0", "--source-level", "0", "--by", "0,0,9", "-o", level})
                .json()["created"]
                .toArray();
        QCOMPARE(created.size(), 2);
        QCOMPARE(classCount(), before + 1);
        QCOMPARE(runOn(level, {"delete", created[1].toString(), "-o", level}).status, 0);
        QCOMPARE(runOn(level, {"prune", "-o", level}).status, 0);
        QCOMPARE(classCount(), before);
    }

    void mobysAreAddedAndExported() {
        const QString level = argumentOf(scratch_.copy(samplePath("ratchet/populated_rac1.wad")));
        const QString model = argumentOf(scratch_.path("mobys.glb"));
        QCOMPARE(
            runOn(level, {"add", "moby", "class=500", "position=90,90,35", "-o", level}).json()["created"][0],
            "moby/13");
        QCOMPARE(runOn(level, {"export", "--layer", "mobys", "-o", model}).json()["triangles"], 572 + 12);
        QCOMPARE(runOn(level, {"export", "moby-class/726", "-o", model}).json()["triangles"], 252);
    }
};

TRESTLE_SUITE(GameplayCommandTest)

} // namespace trestle::test

#include "gameplay_test.moc"
