#include "app/editor_services.h"
#include "core/editing/recovery.h"
#include "tests/ui/test_window.h"
#include "ui/play/play_profiles.h"
#include "ui/settings.h"
#include "ui/widgets/labels.h"

namespace trestle::test {

/// What users have made or stored, when something else goes wrong or changes.
class UnsavedWorkTest : public QObject {
    Q_OBJECT

    static void deleteFirstTie(Editor& editor) {
        editor.perform({"Delete", {Delete{findAll(editor.document(), {"tie/0"})}}});
    }

private slots:
    void saveAsksBeforeItReplacesAnotherProgramsChange() {
        TestWindow test(samplePath(courtSample));
        deleteFirstTie(test.editor());
        test.scratch.write("rac1_level.wad", asBytes("other"));
        QString text;
        answerNextDialog(QDialogButtonBox::Cancel, &text);
        QVERIFY(!test.window.files().save());
        VERIFY_CONTAINS(text, "Another program has changed");
        QCOMPARE(asText(contentOf(test.file)), "other");
        answerNextDialog(QDialogButtonBox::Save);
        QVERIFY(test.window.files().save());
        QVERIFY(contentOf(test.file) == savedBytes(test.document()));

        const Path copy = test.scratch.path("copy.wad");
        QVERIFY(test.window.files().saveTo(copy, {}));
        deleteFirstTie(test.editor());
        test.scratch.write("copy.wad", asBytes("other"));
        answerNextDialog(QDialogButtonBox::Cancel);
        QVERIFY(!test.window.files().save());
        QCOMPARE(asText(contentOf(copy)), "other");
    }

    void aFailureLateInASaveSaysThatTheFileHasChanged() {
        TestWindow test(samplePath(courtSample));
        deleteFirstTie(test.editor());
        const Bytes original = contentOf(test.file);
        setBeforeWriteHook([&] {
            if (contentOf(test.file) != original) {
                fail("no space left");
            }
        });
        QString text;
        answerNextDialog(QDialogButtonBox::Ok, &text);
        test.window.files().save();
        setBeforeWriteHook({});
        VERIFY_CONTAINS(text, "The file has changed");
        QVERIFY(test.window.files().save());
    }

    void anUnexpectedExceptionLeavesTheEdits() {
        TestWindow test(samplePath(courtSample));
        deleteFirstTie(test.editor());
        QString text;
        answerNextDialog(QDialogButtonBox::Ok, &text);
        QTimer::singleShot(0, &test.window, [] { throw std::out_of_range("out of range"); });
        QTRY_VERIFY(text.contains("out of range"));
        QVERIFY(test.window.isVisible() && test.window.isWindowModified());
    }

    void anExceptionThatEndsTheWindowLeavesTheRecoveryFile() {
        const ui::Services services = editorServices();
        const QString cause = errorOf([&] {
            ui::MainWindow window(services, ui::MainWindow::Memory::User);
            window.files().load(samplePath(courtSample), {});
            deleteFirstTie(window.session().editor());
            fail("unexpected");
        });
        QCOMPARE(cause, "unexpected");
        const std::vector<Path> left = filesIn(ui::userFolder("recovery"));
        QCOMPARE(left.size(), 1U);
        QCOMPARE(readRecovery(left.front()).steps.size(), 1U);
        removeFile(left.front());
    }

    void settingsOfTheFirstReleaseAreKept() {
        SKIP_ON_WINDOWS("that release ran only on Linux, and its settings have such paths");
        ui::prepareSettings();
        const Path path = ui::pathOf(QSettings().fileName());
        QSettings().sync();
        File(path, File::Mode::Create).write(0, contentOf(samplePath("release-0.1/trestle.ini")));
        QSettings().sync();
        QCOMPARE(ui::prepareSettings(), "");
        Camera camera;
        QVERIFY(ui::recallCamera({"/tmp/levels/level.wad"}, camera));
        VERIFY_NEAR(camera.position.x(), 93.646, 1e-3);
        const ui::Services services = editorServices();
        const QByteArray courtLayout = QSettings().value("layouts/tie-11011111011").toByteArray();
        const QByteArray mapLayout = QSettings().value("layouts/tricoll-10111111111").toByteArray();
        QVERIFY(!courtLayout.isEmpty() && !mapLayout.isEmpty());
        const qsizetype keyCount = QSettings().allKeys().size();
        ui::MainWindow window(services, ui::MainWindow::Memory::User);
        QCOMPARE(window.size(), QSize(1440, 900));
        QCOMPARE(QSettings().allKeys().size(), keyCount);
        QCOMPARE(QSettings().value("layouts/ratchet-11011111011").toByteArray(), courtLayout);
        QCOMPARE(QSettings().value("layouts/titanfall-10111111111").toByteArray(), mapLayout);
        QCOMPARE(ui::PlayProfiles::load("titanfall", services.defaultProfiles).chosen, 2);
        QCOMPARE(ui::PlayProfiles::load("totem", services.defaultProfiles).chosen, 3);
        const ui::PlayProfiles play = ui::PlayProfiles::load("ratchet", services.defaultProfiles);
        QVERIFY(play.confirmed && play.chosen == 0);
        QCOMPARE(play.profiles.size(), 4U);
        QCOMPARE(play.profiles[1].output, "{folder}/{name}_test.iso");
        QCOMPARE(play.profiles[2].output, "{program_folder}/R2Northstar/mods/Trestle.{name}");
        // Each level stores its layout when it is left, under the key that it was looked up by.
        for (const char* sample : {courtSample, valleySample, courtSample}) {
            window.files().load(samplePath(sample), {});
        }
        QSettings settings;
        settings.beginGroup("layouts");
        QCOMPARE(settings.childKeys(), (QStringList{"ratchet-11011111011", "titanfall-10111111111"}));
    }
};

TRESTLE_SUITE(UnsavedWorkTest)

} // namespace trestle::test

#include "unsaved_work_test.moc"
