#include "core/base/orientation.h"
#include "core/document/object_id.h"
#include "core/editing/edit_json.h"
#include "core/tools/selecting.h"
#include "tests/support/geometry_totals.h"
#include "tests/ui/test_window.h"

#include <QDialog>
#include <QDoubleSpinBox>
#include <QMenu>
#include <QPushButton>
#include <QRadioButton>
#include <QStatusBar>

namespace trestle::test {
namespace {

Affine placeOf(TestWindow& test, Handle object) {
    return test.document().frame(object).value();
}

Vector3 lastSelectedOrigin(TestWindow& test) {
    return placeOf(test, test.editor().selection().back()).translation();
}

Vector2 wholePixelOn(TestWindow& test, std::string_view id) {
    return pixelOn(test.editor(), findObject(test.document(), id)).value().array().round();
}

Vector3 surfaceAt(TestWindow& test, const Vector2& pixel) {
    return pickAt(test.editor(), pixel).value().point;
}

std::size_t tieCount(TestWindow& test) {
    return test.document().objects(findKind(test.document(), "tie")).size();
}

QString statusOf(TestWindow& test) {
    return test.window.statusBar()->currentMessage();
}

void runAction(TestWindow& test, const char* id) {
    test.window.actionTable().action(id)->trigger();
}

QDialog* openArrayDialog(TestWindow& test) {
    test.press("Ctrl+Shift+D");
    auto* dialog = test.window.findChild<QDialog*>("arrayDialog");
    expect(dialog != nullptr && QTest::qWaitForWindowActive(dialog, 30000), "the dialog opens");
    return dialog;
}

/// What recovery would make of the last step.
bool lastStepSurvivesRecovery(TestWindow& test) {
    const History& history = test.editor().history();
    const Snapshot before = history.steps()[history.position() - 1].snapshot;
    const std::string stored = editsToJson(*before, history.steps()[history.position()].command->edits);
    return savedBytes(*applyEdits(before, editsFromJson(*before, stored)).snapshot) ==
           savedBytes(test.document());
}

} // namespace

/// Arrays, repeating, placing, the pivot, snapping, the ruler, locks and bookmarks.
class BuildingTest : public QObject {
    Q_OBJECT

private slots:
    void aSpiralStairTakesFourActions() {
        TestWindow test(samplePath(courtSample));
        test.mouse(QTest::MouseClick, wholePixelOn(test, "tie/12"));
        const Affine first = placeOf(test, test.editor().selection().at(0));
        QDialog* dialog = openArrayDialog(test);
        test.control<QRadioButton>("Spiral")->click();
        const double rise = test.control<QDoubleSpinBox>("Rise")->value();
        const Vector3 pivot(test.control<QDoubleSpinBox>("Pivot X")->value(),
                            test.control<QDoubleSpinBox>("Pivot Y")->value(), 0);
        QTest::keyClick(dialog, Qt::Key_Return);

        QCOMPARE(tieCount(test), 40U + 11);
        QCOMPARE(test.editor().history().steps().size(), 2U);
        QVERIFY(rise > 0);
        for (int step = 1; step <= 11; ++step) {
            const Affine expected = Eigen::Translation3f(pivot + Vector3(0, 0, step * rise)) *
                                    Eigen::AngleAxisf(30 * step * radiansPerDegree, Vector3::UnitZ()) *
                                    Eigen::Translation3f(-pivot) * first;
            QVERIFY(placeOf(test, test.editor().selection().at(step - 1)).isApprox(expected, 1e-5F));
        }
        QVERIFY(lastStepSurvivesRecovery(test));
        test.settle();
        test.press("Ctrl+Z");
        QVERIFY(savedBytes(test.document()) == contentOf(samplePath(courtSample)));
    }

    void anArrayIsPreviewedAndCanBeCancelled() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/12"});
        QDialog* dialog = openArrayDialog(test);
        QCOMPARE(tieCount(test), 40U + 11);
        test.control<QDoubleSpinBox>("Copies")->setValue(3);
        QTRY_COMPARE(tieCount(test), 40U + 3);
        test.control<QDoubleSpinBox>("Copies")->setValue(10'001);
        QTRY_COMPARE(tieCount(test), 40U);
        VERIFY_CONTAINS(test.control<QLabel>("Array summary")->text(), "at most 10000 objects");
        QVERIFY(!dialog->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->isEnabled());
        test.control<QRadioButton>("Arc")->click();
        test.control<QDoubleSpinBox>("Copies")->setValue(5);
        QTRY_COMPARE(tieCount(test), 40U + 5);
        test.mouse(QTest::MouseClick, {3, 3});
        QTRY_COMPARE(test.selectedIds(), QStringList{"tie/12"});
        QVERIFY(dialog->isVisible());
        QTest::keyClick(dialog, Qt::Key_Escape);
        QCOMPARE(tieCount(test), 40U);
        QVERIFY(!test.window.isWindowModified());
    }

    void repeatContinuesARowAndADuplicateWithItsMove() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/12"});
        const Vector3 start = lastSelectedOrigin(test);
        test.press("Shift+R");
        VERIFY_CONTAINS(statusOf(test), "Nothing has been done yet");
        test.press("Ctrl+D");
        test.type("gz3");
        test.press("Return");
        test.press("Shift+R");
        test.press("Shift+R");
        const Vector3 step(test.window.session().tools().gridStep, 0, 3);
        QCOMPARE(tieCount(test), 40U + 3);
        QCOMPARE(difference(lastSelectedOrigin(test), start + 3 * step), "");
        QVERIFY(lastStepSurvivesRecovery(test));

        QDialog* dialog = openArrayDialog(test);
        test.control<QDoubleSpinBox>("Copies")->setValue(2);
        test.control<QDoubleSpinBox>("Step X")->setValue(0);
        test.control<QDoubleSpinBox>("Step Y")->setValue(5);
        QTest::keyClick(dialog, Qt::Key_Return);
        test.settle();
        test.press("Shift+R");
        QCOMPARE(tieCount(test), 40U + 3 + 4);
        QCOMPARE(difference(lastSelectedOrigin(test), start + 3 * step + Vector3(0, 20, 0)), "");
    }

    void aPlacedPivotIsTurnedAbout() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/12"});
        const Vector3 start = lastSelectedOrigin(test);
        const Vector2 pixel = wholePixelOn(test, "tie/39");
        const Vector3 pivot = surfaceAt(test, pixel);
        test.press("Shift+P");
        test.mouse(QTest::MouseClick, pixel);
        QCOMPARE(test.selectedIds(), QStringList{"tie/12"});
        test.type("rz180");
        test.press("Return");
        const Vector3 opposite(2 * pivot.x() - start.x(), 2 * pivot.y() - start.y(), start.z());
        QCOMPARE(difference(lastSelectedOrigin(test), opposite), "");
        test.press("Shift+O");
        test.type("rz90");
        test.press("Return");
        QCOMPARE(difference(lastSelectedOrigin(test), opposite), "");
    }

    void eachClickPlacesTheClassUntilEscape() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/0"});
        test.press("C");
        for (const char* onto : {"tie/12", "tie/39"}) {
            const Vector2 pixel = wholePixelOn(test, onto);
            const Vector3 surface = surfaceAt(test, pixel);
            test.mouse(QTest::MouseClick, pixel);
            QCOMPARE(lastSelectedOrigin(test), surface);
            QVERIFY(placeOf(test, test.editor().selection().back()).linear().isIdentity());
            QCOMPARE(propertyOf(test.document(), test.selectedIds().at(0).toStdString(), "class"),
                     Value(259));
        }
        test.press("Esc");
        test.mouse(QTest::MouseClick, wholePixelOn(test, "tie/0"));
        QCOMPARE(tieCount(test), 40U + 2);
        QCOMPARE(test.selectedIds(), QStringList{"tie/0"});
    }

    void placingTurnsScalesAndAligns() {
        TestWindow test(samplePath(courtSample));
        const Vector2 pixel = wholePixelOn(test, "tie/12");
        const Vector3 normal = areaNormalOf(pickAt(test.editor(), pixel).value().corners).normalized();
        QVERIFY(std::abs(normal.z()) < 0.99F);
        test.select({"tie/0"});
        for (const char* option : {"tool.randomTurn", "tool.randomScale", "tool.alignToSurface"}) {
            runAction(test, option);
        }
        test.press("C");
        std::vector<Matrix3> placed;
        for (int click = 0; click < 2; ++click) {
            test.mouse(QTest::MouseClick, pixel);
            const Matrix3& linear =
                placed.emplace_back(placeOf(test, test.editor().selection().at(0)).linear());
            QVERIFY(std::abs(linear.col(2).normalized().dot(normal)) > 0.9999F);
            QVERIFY(linear.col(0).norm() > 0.799F && linear.col(0).norm() < 1.251F);
            QVERIFY(lastStepSurvivesRecovery(test));
            test.press("Ctrl+Z");
        }
        QVERIFY(placed[0].col(0).norm() != placed[1].col(0).norm());
        QVERIFY(placed[0].col(0).normalized() != placed[1].col(0).normalized());
    }

    void pasteGoesToThePointerOrWhereTheMenuOpened() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/0"});
        test.press("Ctrl+C");
        const Vector2 pixel = wholePixelOn(test, "tie/39");
        const Vector3 surface = surfaceAt(test, pixel);
        test.mouse(QTest::MouseMove, pixel);
        test.press("Ctrl+Shift+V");
        QCOMPARE(difference(lastSelectedOrigin(test), surface), "");
        QVERIFY(lastStepSurvivesRecovery(test));
        test.press("Ctrl+Z");

        test.mouse(QTest::MouseClick, pixel, Qt::RightButton);
        QCOMPARE(test.selectedIds(), QStringList{"tie/39"});
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu != nullptr);
        menu->setActiveAction(test.window.actionTable().action("edit.pasteHere"));
        QTest::keyClick(menu, Qt::Key_Return);
        QCOMPARE(tieCount(test), 40U + 1);
        QCOMPARE(difference(lastSelectedOrigin(test), surface), "");
    }

    void aMoveSnapsVertexToVertex() {
        TestWindow test(samplePath(courtSample));
        const Vector3 corner = pickAt(test.editor(), wholePixelOn(test, "tie/39")).value().corners.front();
        test.select({"tie/12"});
        const Vector3 start = lastSelectedOrigin(test);
        test.press("N");
        test.mouse(QTest::MouseMove, wholePixelOn(test, "tie/12"));
        test.press("G");
        test.mouse(QTest::MouseMove, test.editor().camera.pixelOf(corner).value());
        test.press("Return");
        QVERIFY(lastSelectedOrigin(test) != start);
        const auto verticesNear = [&](std::string_view id) {
            std::vector<Vector3> points = test.editor().stage().pointsOf(findAll(test.document(), {id}));
            std::erase_if(points, [&](const Vector3& point) { return (point - corner).norm() > 1; });
            return points;
        };
        const std::vector<Vector3> moved = verticesNear("tie/12");
        const auto coincide = [](const Vector3& one, const Vector3& other) {
            return (one - other).norm() < 1e-4F;
        };
        QVERIFY(std::ranges::find_first_of(moved, verticesNear("tie/39"), coincide) != moved.end());
    }

    void theRulerMeasuresBetweenTwoClicks() {
        TestWindow test(samplePath(courtSample));
        const Vector2 from = wholePixelOn(test, "tie/12");
        const Vector2 to = wholePixelOn(test, "tie/39");
        test.press("M");
        test.mouse(QTest::MouseClick, from);
        test.mouse(QTest::MouseClick, to);
        test.settle();
        const auto labels = [&] { return test.window.viewport().viewport()->annotations().labels; };
        const float distance = (surfaceAt(test, to) - surfaceAt(test, from)).norm();
        QVERIFY(std::abs(QString::fromStdString(labels().at(0).text).toFloat() - distance) < 0.006F);
        QVERIFY(test.selectedIds().isEmpty() && !test.window.isWindowModified());
        test.press("Esc");
        test.settle();
        QVERIFY(labels().empty());
    }

    void distributeKeepsTheOrderOfSelection() {
        TestWindow test(samplePath(courtSample));
        const std::vector<Handle> ties = findAll(test.document(), {"tie/0", "tie/1", "tie/2", "tie/3"});
        const std::array<float, 4> before{10, 70, 15, 40};
        for (std::size_t index = 0; index < ties.size(); ++index) {
            test.window.session().perform("Set", {SetProperty{{ties[index]}, "position.x", before[index]}});
        }
        test.editor().select(ties);
        runAction(test, "transform.distributeX");
        for (float expected = 10; const Handle tie : ties) {
            QCOMPARE(placeOf(test, tie).translation().x(), std::exchange(expected, expected + 20));
        }
        test.select({"tie/0", "tie/1"});
        runAction(test, "transform.distributeX");
        VERIFY_CONTAINS(statusOf(test), "select at least 3 objects");
    }

    void aLockedObjectIsNotPicked() {
        TestWindow test(samplePath(courtSample));
        const Vector2 pixel = wholePixelOn(test, "tie/12");
        test.select({"tie/12"});
        test.press("Ctrl+K");
        test.mouse(QTest::MouseClick, pixel);
        QVERIFY(!test.selectedIds().contains("tie/12"));
        test.press("Esc");
        test.drag({3, 3}, test.editor().camera.viewSize - Vector2(3, 3));
        QVERIFY(test.selectedIds().contains("tie/39") && !test.selectedIds().contains("tie/12"));
        test.press("Ctrl+A");
        VERIFY_CONTAINS(statusOf(test), "Skipped 1 tie, locked against picking");
        test.press("Esc");
        test.press("Ctrl+Shift+K");
        test.mouse(QTest::MouseClick, pixel);
        QCOMPARE(test.selectedIds(), QStringList{"tie/12"});
        QVERIFY(!test.window.isWindowModified());
    }

    void aBookmarkOutlastsTheLevel() {
        TestWindow test(samplePath(courtSample));
        test.press("F7");
        VERIFY_CONTAINS(statusOf(test), "no bookmark 2");
        test.select({"tie/12"});
        test.press("F");
        const Camera stored = test.editor().camera;
        test.press("Shift+F7");
        test.window.files().reload();
        test.settle();
        test.press("7");
        QVERIFY(test.editor().camera.position != stored.position);
        test.press("F7");
        QCOMPARE(test.editor().camera.position, stored.position);
        QCOMPARE(test.editor().camera.forward(), stored.forward());
        QVERIFY(!test.editor().camera.orthographic);
    }

    void aKeyHeldInFlightRunsNoCommand() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/12"});
        for (const Qt::Key key : {Qt::Key_S, Qt::Key_A}) {
            test.mouse(QTest::MousePress, {100, 100}, Qt::RightButton);
            test.mouse(QTest::MouseMove, {140, 100});
            QTest::keyPress(test.window.windowHandle(), key);
            test.mouse(QTest::MouseRelease, {140, 100}, Qt::RightButton);
            const Vector3 eye = test.editor().camera.position;
            QTest::simulateEvent(&test.window.viewport(), true, key, {}, {}, true);
            QVERIFY(!test.window.viewport().isBusy());
            QCOMPARE(test.editor().camera.position, eye);
            QTest::keyRelease(test.window.windowHandle(), key);
        }
        test.press("S");
        QVERIFY(test.window.viewport().isBusy());
    }

    void aRepeatThatQtTakesForANewPressIsStillHeld() {
        const auto eventAt = [](QEvent::Type type, quint64 time) {
            auto event = std::make_unique<QKeyEvent>(type, Qt::Key_S, Qt::NoModifier, 39, 0, 0);
            event->setTimestamp(time);
            return event;
        };
        ui::GestureKeys keys;
        keys.press(*eventAt(QEvent::KeyPress, 100));
        keys.claim();
        for (const quint64 pressed : {800, 1500}) {
            keys.release(*eventAt(QEvent::KeyRelease, 800));
            keys.press(*eventAt(QEvent::KeyPress, pressed));
            QCOMPARE(keys.isClaimed(*eventAt(QEvent::KeyPress, pressed)), pressed == 800);
        }
    }

    void arrowsInAMenuDoNotNudge() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/12"});
        test.press("Alt+E");
        QTRY_VERIFY(QApplication::activePopupWidget() != nullptr);
        test.press("Right");
        QVERIFY(!test.window.isWindowModified());
        QCOMPARE(test.window.menuBar()->activeAction()->text(), "&Select");
        QApplication::activePopupWidget()->close();
    }

    void aNewObjectInheritsNothingFromAnUndoneOne() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/0"});
        test.press("Ctrl+D");
        const std::vector<Handle> copy = test.editor().selection();
        test.window.session().rename(copy, "Secret");
        test.press("H");
        test.press("Ctrl+Z");
        test.press("Ctrl+Shift+Z");
        QCOMPARE(test.window.session().nameOf(copy.at(0)), "Secret");
        test.press("Ctrl+Z");
        test.select({"tie/39"});
        test.press("Ctrl+D");
        QCOMPARE(test.editor().selection(), copy);
        QCOMPARE(test.window.session().nameOf(copy.at(0)), "");
        QVERIFY(test.editor().stage().hidden().empty());
    }

    void aCommandSaysWhatItSkipped() {
        TestWindow test(samplePath("ratchet/populated_rac1.wad"));
        test.select({"tie/0", "light-set/0", "tie/1"});
        test.press("Ctrl+D");
        QCOMPARE(statusOf(test), "Duplicate 2 ties. Skipped 1 light-set, which cannot be copied");
        QCOMPARE(test.editor().history().steps().back().command->name, "Duplicate 2 ties");
        test.select({"tie/0", "light-set/0"});
        test.press("Del");
        VERIFY_CONTAINS(statusOf(test), "Skipped 1 light-set, which cannot be deleted");
    }

    void deleteOnATriangleKeepsItsHeader() {
        TestWindow test(samplePath(valleySample));
        const std::size_t headers = test.document().objects(0).size();
        test.mouse(QTest::MouseClick, wholePixelOn(test, "tricoll/17"));
        const Handle triangle = test.editor().inspected();
        const Handle header = ownerOf(test.document(), triangle);
        const std::uint32_t triangles = test.document().partCount(header, triangle.kind);
        test.press("Del");
        QCOMPARE(test.document().partCount(header, triangle.kind), triangles - 1);
        QVERIFY(test.editor().selection().empty());
        QVERIFY(lastStepSurvivesRecovery(test));
        test.editor().reveal(findObject(test.document(), "tricoll/17/node/0"));
        test.press("Del");
        VERIFY_CONTAINS(statusOf(test), "To delete all of tricoll/17");
        test.press("Shift+Del");
        QCOMPARE(test.document().objects(0).size(), headers - 1);
    }
};

TRESTLE_SUITE(BuildingTest)

} // namespace trestle::test

#include "building_test.moc"
