#include "core/document/object_id.h"
#include "core/tools/selecting.h"
#include "tests/formats/ratchet/synthetic/synthetic_level.h"
#include "tests/support/geometry_totals.h"
#include "tests/ui/test_window.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QMimeData>

namespace trestle::test {
namespace {

Vector2 gizmoPixel(TestWindow& test, const Vector3& offset) {
    const Camera& camera = test.editor().camera;
    const Vector3 origin = pivotOf(test.editor(), {}, TransformMode::Move).value().origin;
    return camera
        .pixelOf(origin + offset * Gizmo::reachInPixels * camera.unitsPerPixel(camera.depthOf(origin)))
        .value();
}

Vector2 pixelOnId(TestWindow& test, std::string_view id) {
    return pixelOn(test.editor(), findObject(test.document(), id)).value();
}

} // namespace

class GesturesTest : public QObject {
    Q_OBJECT

private slots:
    void clicksAndBoxesSelect() {
        TestWindow test(samplePath(courtSample));
        test.mouse(QTest::MouseClick, pixelOnId(test, "tie/12"));
        test.mouse(QTest::MouseClick, pixelOnId(test, "tie/39"), Qt::LeftButton, Qt::ControlModifier);
        QCOMPARE(test.selectedIds(), (QStringList{"tie/12", "tie/39"}));
        test.press("Ctrl+Shift+I");
        QCOMPARE(test.selectedIds().size(), 40 + 26 + 6 + 8 - 2);
        test.mouse(QTest::MouseClick, {3, 3});
        QVERIFY(test.selectedIds().isEmpty());
        test.drag({3, 3}, test.editor().camera.viewSize - Vector2(3, 3));
        QCOMPARE(test.selectedIds().filter(QRegularExpression("^(tie|shrub|moby)/")).size(), 40 + 26 + 6);
    }

    void longDragIsOneStepAndEscapeLeavesNone() {
        const Scratch scratch;
        const Bytes original = ratchet::syntheticLevel(4, 50);
        TestWindow test(scratch.write("fifty.wad", original));
        test.press("Ctrl+A");
        QCOMPARE(test.selectedIds().size(), 50 + 50 + 12);
        const Vector3 start = positionOf(test.document(), "tie/49");
        const Vector2 handle = gizmoPixel(test, {0.8F, 0, 0});
        test.mouse(QTest::MousePress, handle);
        test.mouse(QTest::MouseMove, handle + Vector2(60, 0));
        QVERIFY(positionOf(test.document(), "tie/49") != start);
        test.press("Esc");
        test.mouse(QTest::MouseRelease, handle + Vector2(60, 0));
        QCOMPARE(test.editor().history().steps().size(), 1U);
        QCOMPARE(positionOf(test.document(), "tie/49"), start);

        test.drag(handle, handle + Vector2(210, 0), Qt::LeftButton, {}, 200);
        QCOMPARE(test.editor().history().steps().size(), 2U);
        QCOMPARE(std::ranges::count(test.document().changedSince(*test.editor().history().saved()), 0U,
                                    &Handle::kind),
                 50);
        test.press("Ctrl+Z");
        QVERIFY(savedBytes(test.document()) == original);
    }

    void gizmosTurnAndScale() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/12"});
        test.type("72");
        test.drag(gizmoPixel(test, {0.707F, 0.707F, 0}), gizmoPixel(test, {-0.707F, 0.707F, 0}),
                  Qt::LeftButton, Qt::ControlModifier);
        QCOMPARE(propertyOf(test.document(), "tie/12", "rotation").as<Vector3>(), Vector3(0, 0, -90));
        test.type("83");
        test.press("Shift+S");
        test.drag(gizmoPixel(test, {0, 0, 1}), gizmoPixel(test, {0, 0, 2}));
        QCOMPARE(difference(propertyOf(test.document(), "tie/12", "scale").as<Vector3>(), {1, 1, 2.3F}), "");
    }

    void hoverLightsAHandle() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/12"});
        test.mouse(QTest::MouseMove, {3, 3});
        const QImage resting = test.pixels();
        test.mouse(QTest::MouseMove, gizmoPixel(test, {0, 0, 0.8F}));
        QVERIFY(shareChanged(resting, test.pixels()) > 0.0003);
    }

    void keysTransformAndNudge() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/12"});
        const Vector3 start = positionOf(test.document(), "tie/12");
        test.type("gy-1,5");
        test.press("Return");
        QCOMPARE(positionOf(test.document(), "tie/12"), Vector3(start + Vector3(0, -1.5F, 0)));
        test.press("7");
        test.press("Right");
        test.press("PgUp");
        const float step = test.window.session().tools().gridStep;
        QCOMPARE(difference(positionOf(test.document(), "tie/12"), start + Vector3(step, -1.5F, step)), "");
        test.press("End");
        QVERIFY(positionOf(test.document(), "tie/12").z() < start.z() + step / 2);
    }

    void selectedObjectFollowsThePointer() {
        TestWindow test(samplePath(valleySample));
        test.select({"tricoll/20"});
        test.press("F");
        const Vector2 grabbed = gizmoPixel(test, {0, 0, 0}) + Vector2(-70, 60);
        const Pick hit = pickAt(test.editor(), grabbed).value();
        const Box before = test.editor().stage().boundsOf(test.editor().selection());
        test.drag(grabbed.array().round(), grabbed.array().round() + Eigen::Array2f(40, 10));
        const Vector3 offset = test.editor().stage().boundsOf(test.editor().selection()).min() - before.min();
        QVERIFY(
            (test.editor().camera.pixelOf(hit.point + offset).value() - grabbed - Vector2(40, 10)).norm() <
            1.5F);
        test.settle();
        QVERIFY(test.window.session().problems().empty());
    }

    void cameraLooksFliesOrbitsAndZooms() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/0"});
        const Camera& camera = test.editor().camera;
        const Vector2 pixel = pixelOnId(test, "tie/12");
        const Vector3 point = pickAt(test.editor(), pixel).value().point;
        Camera before = camera;
        test.drag(pixel, pixel + Vector2(50, 0), Qt::LeftButton, Qt::AltModifier);
        QVERIFY(camera.yaw != before.yaw && (camera.pixelOf(point).value() - pixel).norm() < 0.5F);

        test.drag({5, 5}, {35, 5}, Qt::MiddleButton, Qt::ShiftModifier);
        QVERIFY(camera.pixelOf(point).value().x() > pixel.x() + 10);

        before = camera;
        QWheelEvent wheel({100, 100}, {}, {}, {0, 120}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&test.window.viewport(), &wheel);
        QVERIFY(
            (camera.position - before.position).normalized().dot(before.rayThrough({100, 100}).direction) >
            0.999F);

        before = camera;
        test.mouse(QTest::MousePress, {100, 100}, Qt::RightButton);
        test.mouse(QTest::MouseMove, {140, 100});
        QVERIFY(camera.position == before.position && camera.yaw < before.yaw);
        QTest::keyPress(test.window.windowHandle(), Qt::Key_S);
        QTRY_VERIFY((camera.position - before.position).normalized().dot(camera.forward()) < -0.99F);
        test.mouse(QTest::MouseRelease, {140, 100}, Qt::RightButton);
        QVERIFY(!test.window.viewport().isBusy());
    }

    void classIsDraggedIntoTheLevel() {
        TestWindow test(samplePath(courtSample));
        test.clickRow("Classes", 1);
        const auto* classes = test.control<QAbstractItemView>("Classes");
        const std::unique_ptr<QMimeData> dragged(classes->model()->mimeData({classes->currentIndex()}));
        const Vector2 pixel = pixelOnId(test, "tie/12");
        const Vector3 surface = pickAt(test.editor(), pixel).value().point;
        QDropEvent drop({pixel.x(), pixel.y()}, Qt::CopyAction, dragged.get(), Qt::LeftButton, {});
        static_cast<QObject&>(test.window.viewport()).event(&drop);
        const std::string placed = test.selectedIds().value(0).toStdString();
        QCOMPARE(propertyOf(test.document(), placed, "class"), Value(483));
        QCOMPARE(positionOf(test.document(), placed), surface);
    }

    void vertexIsClickedAndDragged() {
        TestWindow test(samplePath(valleySample));
        test.select({"tricoll/0"});
        test.type("f4");
        const Vector3 start = positionOf(test.document(), "tricoll/0/vertex/1");
        test.mouse(QTest::MouseClick, test.editor().camera.pixelOf(start).value());
        QCOMPARE(test.selectedIds(), QStringList{"tricoll/0/vertex/1"});
        test.press("F");
        test.drag(gizmoPixel(test, {0, 0, 0.8F}), gizmoPixel(test, {0, 0, 1.5F}));
        test.settle();
        QVERIFY(positionOf(test.document(), "tricoll/0/vertex/1").z() > start.z());
        QVERIFY(test.window.session().problems().empty());
    }

    void probeShowsAHole() {
        TestWindow test(samplePath("titanfall/fault_not_in_grid.bsp"));
        test.press("P");
        test.mouse(QTest::MouseClick, pixelOnId(test, "tricoll/17"));
        test.settle();
        QCOMPARE(test.selectedIds(), QStringList{"tricoll/17"});
        const auto* steps = test.control<QAbstractItemView>("Probe");
        QVERIFY(steps->isVisible());
        VERIFY_CONTAINS(steps->model()->index(0, 1).data().toString(), "does not lead to header 17");
        QVERIFY(!test.window.session().probe().value().hole.empty());
    }
};

TRESTLE_SUITE(GesturesTest)

} // namespace trestle::test

#include "gestures_test.moc"
