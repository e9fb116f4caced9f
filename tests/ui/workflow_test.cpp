#include "app/editor_services.h"
#include "formats/all_formats.h"
#include "tests/ui/test_window.h"
#include "ui/play/play_profiles.h"
#include "ui/settings.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/notice_bar.h"

#include <QApplication>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QSignalSpy>
#include <QThread>

namespace trestle::test {
namespace {

QString noticeOf(const QWidget& window) {
    const auto* bar = window.findChild<ui::NoticeBar*>();
    return bar->isVisible() ? bar->text() : QString();
}

void moveFirstTie(TestWindow& test) {
    test.select({"tie/0"});
    test.type("gz5");
    test.press("Return");
}

} // namespace

class WorkflowTest : public QObject {
    Q_OBJECT

private slots:
    void droppedDiscIsEditedSavedAndRestored() {
        TestWindow test({});
        const Path disc = test.scratch.copy(samplePath("ratchet/rac1_disc.iso"));
        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(ui::displayPath(disc))});
        QDropEvent drop({50, 50}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        onNextDialog([](QWidget& dialog) {
            QTest::keyClick(dialog.focusWidget(), Qt::Key_Down);
            QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
        });
        static_cast<QObject&>(test.window).event(&drop);
        QTRY_VERIFY(test.window.session().isOpen());
        VERIFY_CONTAINS(test.window.session().title(), "Novalis");
        const Vector3 start = positionOf(test.document(), "tie/0");
        moveFirstTie(test);
        test.press("Ctrl+S");
        QVERIFY(!test.window.isWindowModified());
        QCOMPARE(positionOf(*allFormats().open(disc, 1), "tie/0"), Vector3(start + Vector3(0, 0, 5)));

        answerNextDialog(QDialogButtonBox::Yes);
        const QSignalSpy announced(&test.window.session(), &ui::Session::announced);
        test.window.actionTable().action("file.restore")->trigger();
        QVERIFY(!announced.isEmpty());
        VERIFY_CONTAINS(announced.last().first().toString(), "Restored the original");
        QVERIFY(contentOf(disc) == contentOf(samplePath("ratchet/rac1_disc.iso")));
        QCOMPARE(positionOf(test.document(), "tie/0"), start);
    }

    void saveUndoSaveGivesTheOriginal() {
        TestWindow test(samplePath(courtSample));
        moveFirstTie(test);
        test.press("Ctrl+S");
        QVERIFY(contentOf(test.file) != contentOf(samplePath(courtSample)));
        test.settle();
        test.press("Ctrl+Z");
        QVERIFY(test.window.isWindowModified());
        test.press("Ctrl+S");
        QVERIFY(contentOf(test.file) == contentOf(samplePath(courtSample)));
    }

    void closingAsksAndAFailedSaveStays() {
        TestWindow test(samplePath(courtSample));
        moveFirstTie(test);
        QString text;
        answerNextDialog(QDialogButtonBox::Cancel, &text);
        QVERIFY(!test.window.close());
        VERIFY_CONTAINS(text, "Save the edits to rac1_level.wad?");
        answerNextDialog(QDialogButtonBox::Ok, &text);
        QVERIFY(runWithFault(1, Fault::ForGood, [&] { test.window.files().save(); }));
        VERIFY_CONTAINS(text, "injected fault");
        QVERIFY(test.window.isWindowModified());
        QVERIFY(contentOf(test.file) == contentOf(samplePath(courtSample)));
    }

    void badFileLeavesTheLevelOpen() {
        TestWindow test(samplePath(courtSample));
        QString text;
        answerNextDialog(QDialogButtonBox::Ok, &text);
        QVERIFY(!test.window.files().open(test.scratch.write("game.chd", asBytes("MComprHD")), {}));
        VERIFY_CONTAINS(text, "chdman");
        QCOMPARE(test.window.session().file().path, test.file);
    }

    void changeOnDiskIsNoticed() {
        TestWindow test(samplePath(courtSample));
        test.scratch.write("rac1_level.wad", asBytes("other"));
        QTRY_VERIFY(noticeOf(test.window).contains("changed on disk"));
    }

    void copyReachesAnotherWindowWithTheClass() {
        TestWindow source(samplePath(courtSample));
        source.select({"tie/12"});
        source.press("Ctrl+C");
        {
            TestWindow same(samplePath(courtSample));
            same.press("Ctrl+V");
            QCOMPARE(same.document().objects(0).size(), 41U);
            QCOMPARE(propertyOf(same.document(), same.selectedIds().value(0).toStdString(), "matrix"),
                     propertyOf(source.document(), "tie/12", "matrix"));
        }
        TestWindow other(samplePath("ratchet/rac1_disc.iso"), 0);
        const std::size_t classes = other.document().objects(1).size();
        other.press("Ctrl+V");
        QCOMPARE(other.document().objects(1).size(), classes + 1);
        QCOMPARE(other.selectedIds().size(), 1);
        QCOMPARE(positionOf(other.document(), other.selectedIds().value(0).toStdString()),
                 positionOf(source.document(), "tie/12"));
    }

    void playSavesAndUsesNoShell() {
        SKIP_ON_WINDOWS("it needs the program echo");
        TestWindow test(samplePath(courtSample));
        ui::PlayProfiles{{{"echo", "echo", {"$HOME; {name}"}}}}.store("ratchet");
        moveFirstTie(test);
        test.press("F5");
        QVERIFY(!test.window.isWindowModified());
        QTRY_VERIFY(test.control<QPlainTextEdit>("Output")->toPlainText().contains("\n$HOME; rac1_level\n"));
    }

    void longWorkCanBeCancelled() {
        QTimer canceller;
        connect(&canceller, &QTimer::timeout, [] {
            if (QWidget* dialog = QApplication::activeModalWidget();
                dialog != nullptr && dialog->findChild<QProgressBar*>()->value() == 50) {
                QTest::keyClick(dialog, Qt::Key_Escape);
            }
        });
        canceller.start(20);
        QVERIFY(!ui::runWithProgress(nullptr, "Waiting", [](Progress& progress) {
            for (int step = 0; step < 3000; ++step, QThread::msleep(10)) {
                progress.report(0.5);
            }
        }));
    }

    void cameraAndRecentFilesAreRemembered() {
        const ui::Services services = editorServices();
        const Vector3 eye(1, 2, 300);
        {
            ui::MainWindow first(services, ui::MainWindow::Memory::User);
            first.files().load(samplePath(courtSample), {});
            first.session().editor().camera.position = eye;
            first.close();
        }
        ui::MainWindow second(services, ui::MainWindow::Memory::User);
        second.files().load(ui::recentFiles().at(0).path, {});
        QCOMPARE(second.session().editor().camera.position, eye);
    }

    void damagedStateGivesANotice() {
        const ui::Services services = editorServices();
        const Path settings = ui::pathOf(QSettings().fileName());
        QSettings().sync();
        File(settings, File::Mode::Create).write(0, asBytes("\x01\x02[[[\nno sense\n"));
        ui::MainWindow window(services, ui::MainWindow::Memory::User);
        window.show();
        VERIFY_CONTAINS(noticeOf(window), "settings were damaged");

        createFolder(ui::userFolder("recovery"));
        File(ui::userFolder("recovery") / "cut.json", File::Mode::Create)
            .write(0, asBytes("{\"version\": 1, "));
        QVERIFY(!window.offerRecovery());
        VERIFY_CONTAINS(noticeOf(window), "cannot be recovered");
    }
};

TRESTLE_SUITE(WorkflowTest)

} // namespace trestle::test

#include "workflow_test.moc"
