#include "core/view/first_view.h"
#include "tests/support/staged_scene.h"
#include "tests/support/suite.h"

namespace trestle::test {
namespace {

/// A box whose faces look outwards, as a brush's do.
Node blockAt(const Vector3& centre, const Vector3& extents, Shell shell = Shell::None) {
    Mesh mesh{.indices = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                          2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5},
              .positions = cornersOf({centre - extents, centre + extents})};
    return {.layer = OwnLayer, .model = finishModel({.lods = {{{mesh}}}}), .shell = shell};
}

/// Five rows of five houses, 1,000 units across.
void addTown(Scene& scene, const Vector3& centre) {
    for (const float x : {-450, -225, 0, 225, 450}) {
        for (const float y : {-450, -225, 0, 225, 450}) {
            scene.nodes.push_back(blockAt(centre + Vector3(x, y, 50), {50, 50, 50}));
        }
    }
}

/// Six walls around the origin.
void addRoom(Scene& scene, float reach, Shell shell) {
    for (int side = 0; side < 6; ++side) {
        const Vector3 axis = Vector3::Unit(side / 2);
        scene.nodes.push_back(blockAt(axis * (side % 2 == 0 ? reach : -reach),
                                      Vector3::Constant(reach) - axis * (reach - 8), shell));
    }
}

Scene townScene() {
    Scene scene{.gridStep = 32,
                .layers = {{.name = "world", .oneSided = true},
                           {.name = "shell", .shownAtFirst = false, .showsShell = true}},
                .hasFarScenery = true,
                .spawns = {{110, 110, 160}}};
    addTown(scene, Vector3::Zero());
    return scene;
}

Box playableBounds(const Scene& scene) {
    Box bounds;
    for (const Vector3& point : playablePoints(Stage(staged(scene)))) {
        bounds.extend(point);
    }
    return bounds;
}

Camera firstViewOf(const Scene& scene) {
    const Stage stage(staged(scene));
    Picker picker(stage);
    return firstView(stage, picker, {.viewSize = {800, 600}});
}

} // namespace

class FirstViewTest : public QObject {
    Q_OBJECT

private slots:
    void backsAreNotPickedWhileTheyAreCulled() {
        Stage stage(staged(townScene()));
        const Ray fromInside{{0, 0, 50}, Vector3::UnitX()};
        VERIFY_NEAR(Picker(stage).pick(fromInside, {}).value().distance, 175, 1e-3);
        stage.settings.backfaceCulling = false;
        VERIFY_NEAR(Picker(stage).pick(fromInside, {}).value().distance, 50, 1e-3);
        VERIFY_NEAR(Picker(stage).pickSolid(fromInside, {}).value().distance, 175, 1e-3);
    }

    void theShellIsNotPickedUntilItIsShown() {
        Scene scene = townScene();
        addRoom(scene, 5000, Shell::Sky);
        scene.nodes.push_back(blockAt({0, 0, 200}, {50, 50, 10}, Shell::Tool));
        const Handle clip = scene.nodes.back().object = {StagedScene::wallKind, 7};
        Stage stage(staged(scene));
        const auto heightHit = [&] {
            return Picker(stage).pick({{1, 2, 9000}, -Vector3::UnitZ()}, {}).value().point.z();
        };
        VERIFY_NEAR(heightHit(), 100, 0.01);
        for (const Handle selected : {clip, Handle{StagedScene::faceKind, 7, 1}}) {
            stage.markSelected({selected});
            VERIFY_NEAR(heightHit(), 210, 0.01);
        }
        stage.markSelected({{StagedScene::faceKind, 6, 1}});
        VERIFY_NEAR(heightHit(), 100, 0.01);
        stage.settings.showsTools = true;
        VERIFY_NEAR(heightHit(), 210, 0.01);
        stage.settings.layerShown.back() = true;
        VERIFY_NEAR(heightHit(), 5008, 0.01);
    }

    void aFarSkyboxAndEndlessGroundAreNotFramed() {
        Scene scene = townScene();
        scene.nodes.push_back(blockAt({0, 0, -8}, {30000, 30000, 8}));
        QCOMPARE(playableBounds(scene).sizes().x(), 1000.0F);
        // The skybox has more faces than the town.
        addTown(scene, {0, 0, -20000});
        addTown(scene, {1000, 0, -20000});
        QCOMPARE(playableBounds(scene).sizes(), Vector3(1000, 1000, 160));
        scene.hasFarScenery = false;
        QCOMPARE(playableBounds(scene).sizes().x(), 60000.0F);
    }

    void withoutSpawnsTheLargerPartIsFramed() {
        Scene scene = townScene();
        scene.spawns.clear();
        addTown(scene, {1000, 0, 0});
        QCOMPARE(playableBounds(scene).sizes(), Vector3(2000, 1000, 100));
        addTown(scene, {0, 0, -20000});
        QCOMPARE(playableBounds(scene).sizes(), Vector3(2000, 1000, 100));
    }

    void anOpenLevelIsSeenFromTheUsualSide() {
        Scene scene = townScene();
        addRoom(scene, 600, Shell::Sky);
        const Camera camera = firstViewOf(scene);
        QCOMPARE(camera.yaw, Camera().yaw);
        QCOMPARE(camera.pitch, Camera().pitch);
        QVERIFY(camera.position.norm() > 1000);
    }

    void anEnclosedLevelIsSeenFromInside() {
        Scene scene = townScene();
        addRoom(scene, 600, Shell::None);
        const Camera camera = firstViewOf(scene);
        QVERIFY(camera.position.cwiseAbs().maxCoeff() < 592);
        VERIFY_NEAR((camera.pixelOf(scene.spawns[0]).value() - camera.viewSize / 2).norm(), 0, 1);
    }
};

TRESTLE_SUITE(FirstViewTest)

} // namespace trestle::test

#include "first_view_test.moc"
