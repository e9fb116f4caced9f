#include "tests/support/programs.h"
#include "tests/ui/test_window.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/notice_bar.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>

namespace trestle::test {
namespace {

constexpr std::string_view wedgeModel = "v 0 0 0\nv 4 0 0\nv 4 0 4\nv 0 0 4\nv 0 3 0\nv 0 3 4\n"
                                        "f 1 2 3 4\nf 1 4 6 5\nf 2 5 6 3\nf 1 5 2\nf 4 3 6\n";

/// Returns once all that the drop started has ended.
void dropFile(TestWindow& test, const Path& path) {
    QMimeData dropped;
    dropped.setUrls({QUrl::fromLocalFile(ui::displayPath(path))});
    const QWidget& viewport = test.window.viewport();
    QDropEvent drop(viewport.mapTo(&test.window, viewport.rect().center()), Qt::CopyAction, &dropped,
                    Qt::LeftButton, {});
    static_cast<QObject&>(test.window).event(&drop);
    QTest::qWait(20);
    test.settle();
}

/// Names a file in the next file dialog, and then arms whatever follows.
void chooseFile(
    const Path& path, std::function<void()> next = [] {}) {
    onNextDialog([path, next = std::move(next)](QWidget& dialog) {
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(ui::displayPath(path));
        next();
        static_cast<QDialog&>(dialog).accept();
    });
}

/// Picks a row of "Import as", waits for the preview, keeps its figures and imports.
void acceptImport(int choice, QString* figures) {
    onNextDialog([=](QWidget& dialog) {
        dialog.findChild<QComboBox*>()->setCurrentIndex(choice);
        const QDialogButtonBox* buttons = dialog.findChild<QDialogButtonBox*>();
        const auto* remarks = dialog.findChild<QPlainTextEdit*>();
        const bool finished = QTest::qWaitFor([&] { return remarks->toPlainText() != "Working…"; }, 120'000);
        *figures = remarks->toPlainText();
        buttons
            ->button(finished && buttons->button(QDialogButtonBox::Ok)->isEnabled()
                         ? QDialogButtonBox::Ok
                         : QDialogButtonBox::Cancel)
            ->click();
    });
}

void trigger(TestWindow& test, const QString& action) {
    test.window.actionTable().action(action)->trigger();
    test.settle();
}

} // namespace

class ExchangeTest : public QObject {
    Q_OBJECT

private slots:
    void checkMyGameCopiesItsReport() {
        TestWindow test({});
        const Path image = writeSampleGameCubeDisc(test.scratch.path("disc.iso"));
        onNextDialog([&](QWidget& question) {
            onNextDialog([&](QWidget& chooser) {
                answerNextDialog(QDialogButtonBox::Close);
                auto& dialog = dynamic_cast<QFileDialog&>(chooser);
                dialog.findChild<QLineEdit*>("fileNameEdit")->setText(argumentOf(image));
                static_cast<QDialog&>(dialog).accept();
            });
            pressButtonWithText(question, "Disc Image");
        });
        test.window.actionTable().action("help.check")->trigger();
        const QString report = QGuiApplication::clipboard()->text();
        VERIFY_CONTAINS(report, "disc.iso: 0 disagreements\n  files: 41");
        QVERIFY(!report.contains(argumentOf(test.scratch.path().filename())));
    }

    void collisionJoinsTheOutlinerAfterTheCheck() {
        const Snapshot level = openSample(courtSample);
        Outline whole;
        whole.show(level);
        Outline early;
        early.postponeSlowKinds();
        early.show(level);
        QCOMPARE(early.groups().size() + 1, whole.groups().size());
        QVERIFY(!early.matching(Query("collision")).empty() && early.groups() == whole.groups());
        TestWindow test(samplePath(courtSample));
        QTRY_VERIFY_WITH_TIMEOUT(test.window.session().isChecked(), 60000);
        QCOMPARE(test.control<QAbstractItemView>("Objects")->model()->rowCount(), std::ssize(whole.groups()));
    }

    void aDroppedModelBecomesAClassInView() {
        TestWindow test(samplePath(courtSample));
        const int classes = test.control<QAbstractItemView>("Classes")->model()->rowCount();
        QString figures;
        acceptImport(0, &figures);
        dropFile(test, test.scratch.write("wedge.obj", asBytes(wedgeModel)));
        VERIFY_CONTAINS(figures, "bytes added");
        QCOMPARE(test.selectedIds(), QStringList{"tie/40"});
        QVERIFY(pixelOn(test.editor(), test.editor().selection().front()));
        QCOMPARE(test.control<QAbstractItemView>("Classes")->model()->rowCount(), classes + 1);
        trigger(test, "edit.undo");
        QCOMPARE(test.control<QAbstractItemView>("Classes")->model()->rowCount(), classes);
        QVERIFY(savedBytes(test.document()) == contentOf(test.file));
    }

    void aClassGoesOutAndComesBack() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/0"});
        const Path model = test.scratch.path("tower.glb");
        onNextDialog([&](QWidget& dialog) {
            dialog.findChild<QComboBox*>()->setCurrentIndex(1);
            chooseFile(model);
            static_cast<QDialog&>(dialog).accept();
        });
        trigger(test, "file.export");
        QString figures;
        acceptImport(1, &figures);
        dropFile(test, model);
        VERIFY_CONTAINS(figures, "textures added: 0");
        QCOMPARE(propertyOf(test.document(), "tie-class/259", "lod1_triangles"),
                 propertyOf(*openSample(courtSample), "tie-class/259", "lod1_triangles"));
        QCOMPARE(propertyOf(test.document(), "tie/0", "occlusion_bit"), Value(1023));
    }

    void aDroppedModelBecomesCollision() {
        TestWindow test(samplePath(valleySample));
        const std::size_t headers = test.document().objects(0).size();
        QString figures;
        acceptImport(0, &figures);
        dropFile(test, test.scratch.write("wedge.obj", asBytes(wedgeModel)));
        QCOMPARE(test.document().objects(0).size(), headers + 1);
        QCOMPARE(propertyOf(test.document(), test.selectedIds().value(0).toStdString(), "triangles"),
                 Value(8));
    }

    void aReplacedClassGetsNewCollision() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/0"});
        QString figures;
        acceptImport(1, &figures);
        dropFile(test, test.scratch.write("slab.obj", asBytes("v 0 0 0\nv 2 0 0\nv 0 0 -2\nf 1 2 3\n")));
        QCOMPARE(propertyOf(test.document(), "tie/0", "collision_faces"), Value(1));
    }

    void theImportDialogTakesTheSelectedClassAndAScale() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie-class/483"});
        QString target;
        QString refusal;
        bool overlaps = true;
        onNextDialog([&](QWidget& dialog) {
            target = dialog.findChild<QComboBox*>()->currentText();
            const auto* remarks = dialog.findChild<QPlainTextEdit*>();
            const auto finished = [&] { return remarks->toPlainText() != "Working…"; };
            test.control<QSpinBox>("LOD 2 ratio")->setValue(90);
            refusal = QTest::qWaitFor(finished, 120'000) ? remarks->toPlainText() : "";
            test.control<QSpinBox>("LOD 1 ratio")->setValue(100);
            test.control<QDoubleSpinBox>("Scale")->setValue(2.5);
            const bool ready = QTest::qWaitFor(finished, 120'000);
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
            overlaps = test.control<QLabel>("LOD 0")->geometry().intersects(
                test.control<QLabel>("LOD 0 figures")->geometry());
            static_cast<QDialog&>(dialog).done(ready ? QDialog::Accepted : QDialog::Rejected);
        });
        createFolder(test.scratch.path("models"));
        dropFile(test, test.scratch.write("models/wedge.obj", asBytes(wedgeModel)));
        QCOMPARE(target, "Replace tie-class/483");
        VERIFY_CONTAINS(refusal, "LOD 2 cannot keep more");
        QVERIFY(!overlaps);
        const Node replaced = test.document().classNode(test.editor().selection().front()).value();
        VERIFY_NEAR(replaced.model->bounds.sizes().x(), 10, 0.01);

        QString folder;
        onNextDialog([&](QWidget& dialog) {
            folder = static_cast<QFileDialog&>(dialog).directory().dirName();
            static_cast<QDialog&>(dialog).reject();
        });
        trigger(test, "file.import");
        QCOMPARE(folder, "models");
    }

    void aFloorThatFacesDownCanBeFlipped() {
        TestWindow test(samplePath(valleySample));
        QString offer;
        onNextDialog([&](QWidget& dialog) {
            const auto* bar = dialog.findChild<ui::NoticeBar*>();
            const QPushButton* accept = dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
            if (QTest::qWaitFor([&] { return bar->isVisible(); }, 30'000)) {
                offer = bar->text();
                bar->findChild<QPushButton*>()->click();
            }
            const bool ready = QTest::qWaitFor([&] { return accept->isEnabled(); }, 30'000);
            static_cast<QDialog&>(dialog).done(ready && !bar->isVisible() ? QDialog::Accepted
                                                                          : QDialog::Rejected);
        });
        dropFile(test,
                 test.scratch.write("floor.obj", asBytes("v 0 900 0\nv 0 900 -64\nv 64 900 0\nf 1 2 3\n")));
        VERIFY_CONTAINS(offer, "face down");
        const Trace::Hit hit =
            test.document().trace({{8, 8, 905}, -Vector3::UnitZ()}).hit.value_or(Trace::Hit());
        VERIFY_NEAR(hit.distance, 5, 0.1);
        VERIFY_NEAR(hit.normal.z(), 1, 1e-3);
    }

    void aModelThatCannotBeReadChangesNothing() {
        TestWindow test(samplePath(courtSample));
        QString remarks;
        acceptImport(0, &remarks);
        dropFile(test, test.scratch.write("broken.glb", asBytes("glTF, but no more")));
        VERIFY_CONTAINS(remarks, "broken.glb");
        QVERIFY(!test.window.isWindowModified());
    }

    void aTableGoesOutAndComesBack() {
        TestWindow test(samplePath(courtSample));
        const Path table = test.scratch.path("ties.csv");
        onNextDialog([&](QWidget& dialog) {
            chooseFile(table);
            static_cast<QDialog&>(dialog).accept();
        });
        trigger(test, "file.exportTable");
        QCOMPARE(std::ranges::count(contentOf(table), '\n'), 41);
        dropFile(test, table);
        QVERIFY(!test.window.isWindowModified());
        dropFile(test, test.scratch.write("one.csv", asBytes("ID;Position.Z\ntie/3;40,5\n")));
        QCOMPARE(positionOf(test.document(), "tie/3").z(), 40.5F);
    }

    void compareShowsAGhostWhereATieWas() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/0"});
        test.window.session().frameSelection();
        trigger(test, "edit.delete");
        const auto reddish = [](QColor color) {
            return color.red() > color.green() + 25 && color.red() > color.blue() + 25;
        };
        test.window.actionTable().action("panel.compare")->trigger();
        const QImage before = test.pixels();
        chooseFile(samplePath(courtSample));
        trigger(test, "file.compare");
        QVERIFY(shareChanged(before, test.pixels()) > 0.005);
        QVERIFY(shareWhere(test.pixels(), reddish) < shareWhere(before, reddish) + 0.001);
        const QAbstractItemModel* rows = test.control<QAbstractItemView>("Differences")->model();
        QCOMPARE(rows->index(0, 0).data().toString() + " " + rows->index(0, 1).data().toString(),
                 "tie/0 removed");
        trigger(test, "edit.undo");
        QCOMPARE(rows->rowCount(), 0);
    }

    void aPatchCarriesASavedEdit() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/0"});
        trigger(test, "edit.delete");
        trigger(test, "file.save");
        const Path patch = test.scratch.path("mod.bps");
        chooseFile(patch);
        trigger(test, "file.createPatch");
        const Bytes edited = contentOf(test.file);
        QVERIFY(test.window.files().open(samplePath(courtSample), {}));
        const Path patched = test.scratch.path("patched.wad");
        chooseFile(patch, [&] { chooseFile(patched); });
        trigger(test, "file.applyPatch");
        QVERIFY(contentOf(patched) == edited);
    }

    void collisionCanBeLeftBehind() {
        TestWindow test(samplePath(courtSample));
        const Ray across{positionOf(test.document(), "tie/0") + Vector3(2, 0.1F, 2.5F), -Vector3::UnitX()};
        const auto distance = [&] {
            return test.document().trace(across).hit.value_or(Trace::Hit()).distance;
        };
        const float toTie = distance();
        test.select({"tie/0"});
        trigger(test, "edit.delete");
        QVERIFY(toTie > 0 && toTie < 2 && distance() != toTie);
        trigger(test, "edit.undo");
        trigger(test, "edit.collisionFollows");
        trigger(test, "edit.delete");
        QCOMPARE(test.document().objects(0).size(), 39U);
        QCOMPARE(distance(), toTie);
    }

    void aFaceUnderATieIsTakenFromIt() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/10"});
        test.window.session().frameSelection();
        const Vector2 pixel =
            pixelOn(test.editor(), test.editor().selection().front()).value_or(Vector2::Zero());
        test.control<QCheckBox>("Collision")->click();
        test.mouse(QTest::MouseClick, pixel, Qt::LeftButton, Qt::ControlModifier);
        QCOMPARE(test.selectedIds().size(), 2);
        const std::int64_t faces =
            propertyOf(test.document(), "tie/10", "collision_faces").as<std::int64_t>();
        const EditOffer offer = test.document().offers(test.editor().selection()).at(0);
        QCOMPARE(offer.title, "Detach 1 face from its tie");
        test.window.session().perform("Take", offer.edits);
        QCOMPARE(propertyOf(test.document(), "tie/10", "collision_faces"), Value(faces - 1));
    }

    void aSequelSaysWhatItRestsOn() {
        TestWindow test(samplePath("ratchet/rac2_level.wad"));
        const auto* bar = test.window.findChild<ui::NoticeBar*>();
        QVERIFY(bar->isVisible());
        VERIFY_CONTAINS(bar->text(), "Support for this game is experimental");
        QVERIFY(shareDrawn(test.pixels()) > 0.1);
    }
};

TRESTLE_SUITE(ExchangeTest)

} // namespace trestle::test

#include "exchange_test.moc"
