#include "core/base/orientation.h"
#include "core/document/object_id.h"
#include "core/editing/adding.h"
#include "tests/ui/test_window.h"

#include <QCheckBox>
#include <QStatusBar>

namespace trestle::test {
namespace {

Vector2 pixelOfObject(TestWindow& test, std::string_view id) {
    return pixelOn(test.editor(), findObject(test.document(), id)).value().array().round();
}

std::size_t countOfKind(TestWindow& test, std::string_view kind) {
    return allOfKind(test.document(), findKind(test.document(), kind)).size();
}

double shareInRed(const QImage& image) {
    return shareWhere(image, [](const QColor& color) {
        return color.red() > 180 && color.green() < 100 && color.blue() < 100;
    });
}

} // namespace

class CollisionEditingTest : public QObject {
    Q_OBJECT

private slots:
    void deleteOnAMeshLeadsToItsBrush() {
        TestWindow test(samplePath(valleySample));
        test.select({"mesh/24"});
        test.press("F");
        test.press("Del");
        VERIFY_CONTAINS(test.window.statusBar()->currentMessage(), "collision can, and is now shown");
        test.select({"brush/5"});
        test.press("F");
        const Vector2 door = pixelOfObject(test, "brush/5");
        test.select({});
        test.mouse(QTest::MouseClick, door);
        QCOMPARE(test.selectedIds(), QStringList{"brush/5"});
        test.press("Del");
        QCOMPARE(countOfKind(test, "brush"), 5);
    }

    void aNewBrushIsShown() {
        TestWindow test(samplePath(valleySample));
        test.window.session().perform("Add", {editToAdd(test.document(), findKind(test.document(), "brush"),
                                                        {{"centre", "0,0,500"}, {"extents", "64,64,64"}})});
        QVERIFY(std::ranges::count(test.editor().stage().shownObjects(), test.editor().selection().at(0)) ==
                1);
    }

    void theClickedTriangleIsFlipped() {
        TestWindow test(samplePath(valleySample));
        test.mouse(QTest::MouseClick, pixelOfObject(test, "tricoll/17"));
        const std::string id = idOf(test.document(), test.editor().inspected());
        const Vector3 before = propertyOf(test.document(), id, "normal").as<Vector3>();
        test.press("Shift+N");
        QVERIFY(propertyOf(test.document(), id, "normal").as<Vector3>().isApprox(-before));
        QCOMPARE(test.editor().history().steps().back().command->name, "Flip " + id);
    }

    void trianglesAreSelectedByBoxAndDeleted() {
        TestWindow test(samplePath(valleySample));
        const std::size_t before = countOfKind(test, "triangle");
        const Vector2 middle = pixelOfObject(test, "tricoll/17");
        test.press("5");
        test.mouse(QTest::MouseClick, middle);
        VERIFY_CONTAINS(test.selectedIds().join(' '), "tricoll/17/triangle/");
        test.drag(middle - Vector2(40, 40), middle + Vector2(40, 40));
        const std::size_t selected = test.editor().selection().size();
        QVERIFY(selected > 4);
        test.press("Del");
        QCOMPARE(countOfKind(test, "triangle"), before - selected);
        QVERIFY(test.editor().selection().empty());
    }

    void seamsStayClosedUnlessThatIsSwitchedOff() {
        TestWindow test(samplePath(valleySample));
        const Snapshot opened = test.editor().history().current();
        const std::vector<Handle> vertices = allOfKind(*opened, findKind(*opened, "vertex"));
        const auto shared = std::ranges::find_if(vertices, [&](Handle vertex) {
            return std::ranges::any_of(opened->coincidentParts(std::array{vertex}),
                                       [&](Handle other) { return other.key != vertex.key; });
        });
        QVERIFY(shared != vertices.end());
        const Transform lift{{*shared}, translationBy({0, 0, 20})};
        test.window.session().perform("Move", {lift});
        QVERIFY(test.document().changedSince(*opened).size() > 1);
        test.press("Ctrl+Z");
        test.press("Shift+K");
        test.window.session().perform("Move", {lift});
        QCOMPARE(test.document().changedSince(*opened).size(), 1);
    }

    void holesAreListedAndMarked() {
        TestWindow test(samplePath(valleySample));
        test.press("Ctrl+Shift+H");
        test.settle();
        QVERIFY(!test.window.session().problems().empty());
        QCOMPARE(shareInRed(test.pixels()), 0.0);
        test.clickRow("Problems", 0);
        QVERIFY(shareInRed(test.pixels()) > 0.001);
        test.control<QCheckBox>("Find holes")->click();
        test.settle();
        QVERIFY(test.window.session().problems().empty());
    }

    void theCellsThatLackAHeaderAreRed() {
        TestWindow test(samplePath("titanfall/fault_not_in_grid.bsp"));
        test.clickRow("Problems", 0);
        QVERIFY(shareInRed(test.pixels()) > 0.001);
        test.select({});
        QCOMPARE(shareInRed(test.pixels()), 0.0);
    }
};

TRESTLE_SUITE(CollisionEditingTest)

} // namespace trestle::test

#include "collision_editing_test.moc"
