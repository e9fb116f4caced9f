#include "tests/support/staged_scene.h"
#include "tests/ui/test_window.h"

#include <QScreen>

namespace trestle::test {
namespace {

constexpr Color pureRed{255, 0, 0};
constexpr Color pureGreen{0, 255, 0};
constexpr Color pureBlue{0, 0, 255};

/// A viewport by itself. The camera is at the origin and looks along Y.
struct StagedView {
    Stage stage;
    Camera camera{.yaw = 0, .pitch = 0, .viewSize = {300, 300}};
    render::Viewport viewport;

    explicit StagedView(Scene scene) : stage(staged(std::move(scene))) {
        stage.settings.showsGuides = false;
        viewport.setBackground(Qt::black);
        viewport.setStage(&stage, &camera);
        viewport.resize(300, 300);
        viewport.show();
        expect(QTest::qWaitForWindowExposed(&viewport, 30000), "the viewport shows");
    }

    /// One frame, as the screen shows it.
    QImage pixels() {
        viewport.drawNow();
        return viewport.screen()->grabWindow(viewport.winId()).toImage();
    }

    /// By how much the pixel that shows a point misses a colour.
    int errorAt(const Vector3& point, Color wanted) {
        const Vector2 pixel = camera.pixelOf(point).value();
        const QColor got = pixels().pixel(qRound(pixel.x()), qRound(pixel.y()));
        return std::max({std::abs(got.red() - wanted.r), std::abs(got.green() - wanted.g),
                         std::abs(got.blue() - wanted.b)});
    }
};

Node litBy(Node node, Color light) {
    Model model = *node.model;
    model.lods[0].meshes[0].colors.assign(4, light);
    node.model = finishModel(std::move(model));
    return node;
}

} // namespace

/// Reads the pixels of scenes that are made by hand.
class SceneryTest : public QObject {
    Q_OBJECT

private slots:
    void groundIsTexelTimesLightWithHoles() {
        const Color solid{100, 100, 200};
        const Color hole{100, 100, 200, 0};
        StagedView view(
            {.nodes = {litBy(squareAt(Ground, {0, 10, 0}, 4, {solid, solid, hole, hole}), {64, 192, 128}),
                       squareAt(Props, {0, 20, 0}, 8, {pureRed})}});
        VERIFY_NEAR(view.errorAt({-2, 10, 0}, {50, 150, 200}), 0, 2);
        VERIFY_NEAR(view.errorAt({2, 10, 0}, pureRed), 0, 2);
        view.stage.settings.section = SectionPlane{2, 1};
        VERIFY_NEAR(view.errorAt({-2, 10, 2}, {}), 0, 2);
        VERIFY_NEAR(view.errorAt({-2, 10, 0}, {50, 150, 200}), 0, 2);
    }

    void groundTakesACallForEachMaterialAndIsCulled() {
        const std::array<Node, 2> tiles{squareAt(Ground, {0, 20, 0}, 0.5F, {pureRed}),
                                        squareAt(Ground, {0, 20, 0}, 0.5F, {pureGreen})};
        Scene scene;
        for (int place = -200; place < 200; ++place) {
            scene.nodes.push_back(tiles[place & 1]);
            scene.nodes.back().transform = Eigen::Translation3f(static_cast<float>(place), 0, 0);
        }
        StagedView view(scene);
        VERIFY_NEAR(view.errorAt({1, 20, 0}, pureGreen), 0, 2);
        const render::FrameStats first = view.viewport.stats();
        QCOMPARE(first.drawCalls, 2U);
        QCOMPARE(first.triangles, 2U * 21);
        view.camera.position.x() = 101;
        VERIFY_NEAR(view.errorAt({100, 20, 0}, pureRed), 0, 2);
        QCOMPARE(view.viewport.stats().geometryBytesUploaded, first.geometryBytesUploaded);
        scene.nodes[300].model = tiles[1].model;
        view.stage.show(staged(scene));
        VERIFY_NEAR(view.errorAt({100, 20, 0}, pureGreen), 0, 2);
    }

    void fogRunsLinearlyWithDepth() {
        StagedView view(
            {.nodes = {squareAt(Ground, {0, -1, 0}, 1), squareAt(Ground, {-2, 5, 0}, 0.3F, {pureRed}),
                       squareAt(Ground, {-4, 20, 0}, 1, {pureRed}),
                       squareAt(Props, {12, 30, 0}, 2, {pureRed}), squareAt(Props, {0, 90, 0}, 4, {pureRed})},
             .fog = Fog{pureBlue, 10, 50, 1, 0.2F}});
        VERIFY_NEAR(view.errorAt({-2, 5, 0}, pureRed), 0, 2);
        VERIFY_NEAR(view.errorAt({-4, 20, 0}, {204, 0, 51}), 0, 2);
        VERIFY_NEAR(view.errorAt({12, 30, 0}, {153, 0, 102}), 0, 2);
        VERIFY_NEAR(view.errorAt({0, 90, 0}, {51, 0, 204}), 0, 2);
        view.stage.settings.fog = false;
        VERIFY_NEAR(view.errorAt({0, 90, 0}, pureRed), 0, 2);
    }

    void skyIsBlendedInOrderBehindAllAndGoesWithTheCamera() {
        const Color half{128, 128, 128, 128};
        // The later shell is the farther one, and both are nearer than the prop.
        StagedView view({.nodes = {litBy(squareAt(Sky, {0, 1, 0}, 0.3F, {pureRed}), half),
                                   litBy(squareAt(Sky, {0, 2, 0}, 0.6F, {pureGreen}), half),
                                   squareAt(Props, {0, 50, 0}, 2)},
                         .background = pureBlue});
        VERIFY_NEAR(view.errorAt({0, 50, 0}, {255, 255, 255}), 0, 2);
        VERIFY_NEAR(view.errorAt({10, 50, 0}, {64, 128, 64}), 0, 2);
        VERIFY_NEAR(view.errorAt({20, 50, 0}, pureBlue), 0, 2);
        view.camera.position.x() = 500;
        VERIFY_NEAR(view.errorAt({510, 50, 0}, {64, 128, 64}), 0, 2);
        view.stage.settings.layerShown[Sky] = false;
        VERIFY_NEAR(view.errorAt({510, 50, 0}, {}), 0, 2);
    }

    void occludedSceneryIsStripedUntilGameView() {
        Scene scene{.nodes = {squareAt(Ground, {-3, 10, 0}, 1, {pureRed}),
                              squareAt(Props, {0, 10, 0}, 1, {pureRed}),
                              squareAt(Ground, {3, 10, 0}, 1, {pureRed})},
                    .visibilityAt = oneCellGrid};
        scene.nodes[0].visibilityBit = scene.nodes[1].visibilityBit = 0;
        scene.nodes[2].visibilityBit = 1;
        StagedView view(scene);
        const auto red = [](const QColor& color) { return color.red() > 200; };
        const auto striped = [](const QColor& color) { return color.blue() > 100; };
        const double square = shareWhere(view.pixels(), red) / 3;
        QCOMPARE(shareWhere(view.pixels(), striped), 0.0);
        view.stage.settings.occlusionView = true;
        VERIFY_NEAR(shareWhere(view.pixels(), striped) / square, 0.8, 0.25);
        QCOMPARE(shareWhere(view.pixels().copy(200, 0, 100, 300), striped), 0.0);
        view.stage.settings.gameView = true;
        VERIFY_NEAR(shareWhere(view.pixels(), red) / square, 1, 0.1);
    }

    void hiddenLayerCostsNothingAndWinsOverTheGroundOnceShown() {
        Scene scene{.nodes = {squareAt(Ground, {0, 10, 0}, 3, {pureRed}), squareAt(Walls, {0, 10, 0}, 3)}};
        scene.nodes[1].color = pureGreen;
        StagedView view(scene);
        VERIFY_NEAR(view.errorAt({0, 10, 0}, pureRed), 0, 2);
        const std::size_t uploaded = view.viewport.stats().geometryBytesUploaded;
        view.stage.settings.layerShown[Walls] = true;
        QCOMPARE(shareWhere(view.pixels(), [](const QColor& color) { return color.red() > 0; }), 0.0);
        QVERIFY(view.viewport.stats().geometryBytesUploaded > uploaded);
    }
};

TRESTLE_SUITE(SceneryTest)

} // namespace trestle::test

#include "scenery_test.moc"
