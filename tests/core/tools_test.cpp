#include "core/tools/arranging.h"
#include "core/tools/recoloring.h"
#include "core/tools/selecting.h"
#include "core/tools/viewport_tools.h"
#include "tests/support/geometry_totals.h"
#include "tests/support/sample_levels.h"
#include "tests/support/suite.h"

namespace trestle::test {
namespace {

/// The court with tie/12 selected and in view.
struct Workbench {
    Editor editor{openSample(courtSample)};
    ToolSettings settings;
    ViewportTools tools{editor, settings};
    Vector2 onTie = aimAt(editor, "tie/12");
    Vector3 start = positionOf(editor.document(), "tie/12");

    Workbench() { select({"tie/12"}); }

    void select(std::initializer_list<std::string_view> ids) {
        editor.select(findAll(editor.document(), ids));
    }
    Vector3 vector(std::string_view id, std::string_view name) const {
        return propertyOf(editor.document(), id, name).as<Vector3>();
    }
    Vector3 moved() const { return vector("tie/12", "position") - start; }

    /// The pixel of a point of the gizmo, in units of its reach.
    Vector2 onGizmo(const Vector3& offset) const {
        const Camera& camera = editor.camera;
        return camera
            .pixelOf(start + offset * Gizmo::reachInPixels * camera.unitsPerPixel(camera.depthOf(start)))
            .value();
    }

    void drag(const Pointer& from, const Vector2& to) {
        tools.press(Button::Left, from);
        Pointer pointer = from;
        for (int step = 1; step <= 10; ++step) {
            pointer.pixel = from.pixel + (to - from.pixel) * step / 10;
            tools.move(pointer);
        }
        tools.release(Button::Left, pointer);
    }

    void type(TransformMode mode, std::string_view keys) {
        tools.beginTransform(mode);
        for (const char key : keys) {
            tools.type(key);
        }
        tools.confirm();
    }
};

} // namespace

class ToolsTest : public QObject {
    Q_OBJECT

private slots:
    void axisHandleMovesAlongItsAxisOnly() {
        Workbench bench;
        const float reach = Gizmo::reachInPixels *
                            bench.editor.camera.unitsPerPixel(bench.editor.camera.depthOf(bench.start));
        bench.drag({bench.onGizmo({0.8F, 0, 0})}, bench.onGizmo({1.8F, 0, 0}));
        VERIFY_NEAR(bench.moved().x(), reach, 1e-2);
        QCOMPARE(Vector2(bench.moved().tail<2>()), Vector2::Zero());
        QCOMPARE(bench.editor.history().position(), 1U);
    }

    void planeHandleSnapsWithControl() {
        Workbench bench;
        bench.settings.gridStep = 0.5F;
        bench.drag({.pixel = bench.onGizmo({0.42F, 0.42F, 0}), .control = true}, bench.onGizmo({2, -1, 0}));
        QVERIFY(bench.moved().x() > 0 && bench.moved().y() < 0 && bench.moved().z() == 0);
        QCOMPARE(difference(bench.moved() * 2, (bench.moved() * 2).array().round()), "");
    }

    void ringTurnsTheWayOfTheMouse() {
        Workbench bench;
        bench.settings = {.gizmo = TransformMode::Rotate, .snapping = true};
        bench.editor.camera.viewFrom(Camera::Side::Top);
        bench.drag({bench.onGizmo({0.707F, 0.707F, 0})}, bench.onGizmo({-0.72F, 0.69F, 0}));
        QCOMPARE(bench.vector("tie/12", "rotation"), Vector3(0, 0, -90));
        QCOMPARE(bench.moved(), Vector3::Zero());
    }

    void scaleHandleStretchesItsAxis() {
        Workbench bench;
        bench.settings = {.gizmo = TransformMode::Scale, .snapping = true};
        bench.editor.camera.viewFrom(Camera::Side::Front);
        bench.drag({bench.onGizmo({0, 0, 1})}, bench.onGizmo({0, 0, 2}));
        QCOMPARE(difference(bench.vector("tie/12", "scale"), {1, 1, 2.3F}), "");
    }

    void gizmoKeepsItsSizeOnScreen() {
        Workbench bench;
        bench.editor.camera.zoom(bench.start, 20);
        bench.tools.move({bench.onGizmo({0, 0, 0.9F})});
        QCOMPARE(bench.tools.hoveredHandle(), (Constraint{Constraint::Type::Axis, 2}));
        bench.tools.move({bench.onGizmo({0, 0, 1.6F})});
        QVERIFY(!bench.tools.hoveredHandle());
    }

    void typedNumbersUseWorldOrLocalAxes() {
        Workbench bench;
        bench.type(TransformMode::Move, "x2,59\b");
        QCOMPARE(bench.moved(), Vector3(2.5F, 0, 0));
        // This tie is turned by half a turn.
        bench.settings.localAxes = true;
        bench.type(TransformMode::Move, "x4");
        QCOMPARE(bench.moved(), Vector3(-1.5F, 0, 0));
        VERIFY_CONTAINS(errorOf([&] { bench.type(TransformMode::Scale, "0"); }), "scale of zero");
        QVERIFY(!bench.tools.isBusy() && !bench.editor.isPreviewing());
    }

    void scalingOneTurnedTieDoesNotShearIt() {
        Workbench bench;
        bench.select({"tie/0"});
        bench.type(TransformMode::Scale, "x2");
        QCOMPARE(bench.vector("tie/0", "scale"), Vector3(2, 1, 1));
        QCOMPARE(bench.vector("tie/0", "rotation"), Vector3(0, 0, 108));
    }

    void pivotIsCommonOrOwn() {
        Workbench bench;
        const Vector3 other = bench.vector("tie/0", "position");
        bench.select({"tie/0", "tie/12"});
        bench.settings.ownPivots = true;
        bench.type(TransformMode::Rotate, "180");
        QCOMPARE(difference(bench.moved(), Vector3::Zero()), "");
        bench.settings.ownPivots = false;
        bench.type(TransformMode::Rotate, "180");
        QCOMPARE(difference(bench.vector("tie/12", "position"), {other.x(), other.y(), bench.start.z()}), "");
    }

    void clicksAddRemoveAndReachBehind() {
        Workbench bench;
        selectByClick(bench.editor, {.pixel = bench.onTie, .shift = true});
        QVERIFY(bench.editor.selection().empty());
        bench.editor.perform(
            {"copy",
             {Duplicate{findAll(bench.editor.document(), {"tie/12"}),
                        bench.editor.camera.rayThrough(bench.onTie).direction.cast<double>() * 0.3}}});
        const std::vector<Handle> copy = bench.editor.selection();
        selectByClick(bench.editor, {bench.onTie});
        QCOMPARE(bench.editor.selection(), findAll(bench.editor.document(), {"tie/12"}));
        selectByClick(bench.editor, {.pixel = bench.onTie, .alt = true});
        QCOMPARE(bench.editor.selection(), copy);
    }

    void boxTakesWhatIsShown() {
        Workbench bench;
        const std::size_t ofClass = allOfSelectedClasses(bench.editor).size();
        bench.editor.select(allOfSelectedClasses(bench.editor));
        hideSelection(bench.editor);
        bench.editor.camera.frame(bench.editor.stage().extent());
        bench.drag({{1, 1}}, {799, 599});
        QVERIFY(ofClass > 1);
        // Ties, shrubs, mobys, and one of each other object of the gameplay.
        QCOMPARE(bench.editor.selection().size(), std::size_t{40 + 26 + 6 + 8} - ofClass);
        QVERIFY(unselectedObjects(bench.editor).empty());
    }

    void alignsAndDistributes() {
        Workbench bench;
        bench.select({"tie/0", "tie/5", "tie/12"});
        bench.editor.perform({"align", alignOrigins(bench.editor, 1)});
        QCOMPARE(bench.vector("tie/0", "position").y(), 118.0F);
        bench.select({"tie/0", "tie/5", "tie/39"});
        bench.editor.perform({"distribute", distributeOrigins(bench.editor, 0)});
        VERIFY_NEAR(bench.vector("tie/5", "position").x(), (106.461624 + 72.665474) / 2, 1e-4);
    }

    void dropsOntoWhatIsBelow() {
        Workbench bench;
        const Vector3 above = bench.vector("tie/0", "position") + Vector3(0.05F, 0.03F, 30);
        bench.editor.perform({"lift", {SetProperty{bench.editor.selection(), "position", above}}});
        bench.editor.perform({"drop", dropToGround(bench.editor)});
        VERIFY_NEAR(bench.vector("tie/12", "position").z(),
                    bench.editor.stage().boundsOf(findAll(bench.editor.document(), {"tie/0"})).max().z(),
                    0.2);
    }

    void recolorsAWholeSelection() {
        Workbench bench;
        bench.select({"tie/12", "tie/0"});
        bench.editor.perform({"brighten", recolorSelection(bench.editor, [](Color color, std::size_t) {
                                  return brightened(color, 8);
                              })});
        const Color first =
            propertyOf(bench.editor.document(), "tie/0", "ambient_colors").as<Colors>().front();
        QCOMPARE(first, (Color{0x30, 0x38, 0x40, first.a}));
        QCOMPARE(tinted({30, 30, 30}, {200, 100, 0}), (Color{60, 30, 0}));
    }
};

TRESTLE_SUITE(ToolsTest)

} // namespace trestle::test

#include "tools_test.moc"
