#include "app/editor_services.h"
#include "formats/all_formats.h"
#include "tests/support/programs.h"
#include "tests/ui/test_window.h"
#include "ui/settings.h"

#include <QDir>
#include <QProcess>

namespace trestle::test {
namespace {

QString xdotool(const QStringList& arguments) {
    QProcess process;
    process.start("xdotool", arguments);
    process.waitForFinished();
    return process.readAllStandardOutput();
}

bool activeTitleHas(const QString& text) {
    return QTest::qWaitFor(
        [&] {
            return xdotool({"getactivewindow", "getwindowname"}).contains(text);
        },
        60000);
}

/// Raises tie/0 by 5 in a real editor, and kills that once it has kept the edit.
void editAndKill(const Path& level) {
    QProcess editor;
    editor.start(programPath("trestle"), {argumentOf(level), "--select", "tie/0"});
    QVERIFY(activeTitleHas("rac1_level.wad - Trestle"));
    xdotool({"key", "g", "z", "5", "Return"});
    QVERIFY(activeTitleHas("rac1_level.wad*"));
    QTRY_VERIFY_WITH_TIMEOUT(!QDir(argumentOf(ui::userFolder("recovery"))).entryList({"*.json"}).isEmpty(),
                             30000);
    editor.kill();
    editor.waitForFinished();
}

} // namespace

/// The editor as a program of its own.
class ProgramTest : public QObject {
    Q_OBJECT

private slots:
    void screenshotShowsTheLevel() {
        const Scratch scratch;
        const QString picture = argumentOf(scratch.path("out.png"));
        const auto shot = [&](const QStringList& options) {
            const ProgramRun run = runProgram(
                "trestle",
                QStringList{argumentOf(samplePath(courtSample)), "--screenshot", picture} + options);
            return run.status == 0 && run.err.isEmpty() ? QImage(picture) : QImage();
        };
        const QImage fine = shot({"--viewport-only", "--select", "tie/0", "--lod", "0"});
        const QImage coarse = shot({"--viewport-only", "--select", "tie/0", "--lod", "1", "--morph", "1"});
        QVERIFY(!fine.isNull() && !coarse.isNull());
        QVERIFY(shareWhere(fine, [&](const QColor& color) { return color != fine.pixelColor(0, 0); }) > 0.05);
        QVERIFY(shareChanged(fine, coarse) > 0.002);
        QVERIFY(shot({}).width() > fine.width());
    }

    void badArgumentsExitWithTwo() {
        const QString court = argumentOf(samplePath(courtSample));
        for (const QStringList& arguments : {QStringList{"missing.wad", "--screenshot", "x.png"},
                                             {court, "--lod", "3"},
                                             {court, "--morph", "x"},
                                             {court, "--select", "tie/99", "--screenshot", "x.png"}}) {
            const ProgramRun run = runProgram("trestle", arguments);
            QCOMPARE(run.status, 2);
            QCOMPARE(run.err.count('\n'), 1);
        }
    }

    void missingOpenGlIsNamed() {
        SKIP_ON_WINDOWS("Qt cannot be made to do without OpenGL");
        const Scratch scratch;
        qputenv("QT_XCB_GL_INTEGRATION", "none");
        const ProgramRun run = runProgram("trestle", {"--screenshot", argumentOf(scratch.path("out.png"))});
        qunsetenv("QT_XCB_GL_INTEGRATION");
        QCOMPARE(run.status, 2);
        VERIFY_CONTAINS(run.err, "OpenGL 3.3 is not available");
    }

    void editsOutliveAKill() {
        SKIP_ON_WINDOWS("it needs xdotool");
        const Scratch scratch;
        const Path level = scratch.copy(samplePath(courtSample));
        editAndKill(level);
        QProcess editor;
        editor.start(programPath("trestle"), QStringList());
        QVERIFY(activeTitleHas("Recover"));
        xdotool({"key", "Return"});
        QVERIFY(activeTitleHas("rac1_level.wad*"));
        xdotool({"key", "ctrl+s"});
        QVERIFY(activeTitleHas("rac1_level.wad - Trestle"));
        xdotool({"key", "ctrl+q"});
        QVERIFY(editor.waitForFinished());
        QCOMPARE(editor.exitStatus(), QProcess::NormalExit);
        QCOMPARE(positionOf(*allFormats().open(level), "tie/0").z(),
                 positionOf(*openSample(courtSample), "tie/0").z() + 5);
        QVERIFY(QDir(argumentOf(ui::userFolder("recovery"))).isEmpty());
    }

    void editsAreNotReplayedOntoAChangedFile() {
        SKIP_ON_WINDOWS("it needs xdotool");
        const Scratch scratch;
        const Path level = scratch.copy(samplePath(courtSample));
        editAndKill(level);
        QCOMPARE(
            runProgram("trestle-cli", {"delete", argumentOf(level), "tie/0", "-o", argumentOf(level)}).status,
            0);
        const ui::Services services = editorServices();
        ui::MainWindow window(services, ui::MainWindow::Memory::User);
        QVERIFY(!window.offerRecovery());
        QCOMPARE(QDir(argumentOf(ui::userFolder("recovery"))).entryList({"*.unused"}).size(), 1);
    }
};

TRESTLE_SUITE(ProgramTest)

} // namespace trestle::test

#include "program_test.moc"
