#include "core/tools/selecting.h"
#include "core/view/atmosphere.h"
#include "core/view/drawn_nodes.h"
#include "core/view/face_style.h"
#include "core/view/morph_gap.h"
#include "core/view/preview.h"
#include "tests/support/sample_levels.h"
#include "tests/support/staged_scene.h"
#include "tests/support/suite.h"

#include <random>

namespace trestle::test {
namespace {

std::optional<float> nearestByPlainSearch(const Stage& stage, const Ray& ray) {
    std::optional<float> nearest;
    for (std::size_t index = 0; index < stage.scene().nodes.size(); ++index) {
        const Node& node = stage.scene().nodes[index];
        if (!stage.isShown(index) || stage.scene().layers[node.layer].sky) {
            continue;
        }
        for (const Mesh& mesh : node.model->lods[node.lodDistances ? *stage.settings.lod : 0].meshes) {
            for (std::size_t face = 0; face < mesh.triangleCount(); ++face) {
                Triangle corners = mesh.triangle(face, stage.settings.morph);
                std::ranges::transform(corners, corners.begin(), [&](const Vector3& corner) {
                    return Vector3(node.transform * corner);
                });
                if (const auto distance = intersect(ray, corners);
                    distance && (!nearest || *distance < *nearest)) {
                    nearest = distance;
                }
            }
        }
    }
    return nearest;
}

/// At the origin, looking along Y.
Camera cameraAlongY() {
    return {.yaw = 0, .pitch = 0, .viewSize = {400, 400}};
}

} // namespace

class ViewTest : public QObject {
    Q_OBJECT

private slots:
    void detailFollowsTheGamesRule() {
        const LodDistances distances{10, 20, 40};
        QCOMPARE(detailAtDepth(distances, -5), (Detail{0, 0}));
        QCOMPARE(detailAtDepth(distances, 15), (Detail{0, 0.5F}));
        QCOMPARE(detailAtDepth(distances, 20), (Detail{0, 1}));
        QCOMPARE(detailAtDepth(distances, 25), (Detail{1, 0.25F}));
        QCOMPARE(detailAtDepth(distances, 40), (Detail{1, 1}));
        QCOMPARE(detailAtDepth(distances, 41), (Detail{2, 0}));
        QCOMPARE(detailAtDepth({10, 10, 10}, 10.5F), (Detail{2, 0}));
    }

    void onlyGameViewCulls() {
        Node node = sceneOf(*openSample(courtSample)).nodes.front();
        node.lodDistances = {10, 20, 40};
        node.drawDistance = 100;
        Camera camera;
        Stage stage(staged({}));
        ViewSettings& settings = stage.settings;
        const auto detailFrom = [&](float depth) {
            // Far to the side, to show that the depth counts and not the distance.
            camera.position = node.sphere.centre - depth * camera.forward() + 500 * camera.right();
            return DetailChooser(stage, camera).detailOf(node, node.bounds());
        };
        QCOMPARE(detailFrom(5), (Detail{0, 0}));
        QCOMPARE(detailFrom(300), (Detail{2, 0}));
        settings.gameView = true;
        QVERIFY(!detailFrom(300));
        QVERIFY(detailFrom(100 + node.sphere.radius / 2));
        node.skippedByGame = true;
        QVERIFY(!detailFrom(5));
    }

    void frozenCameraKeepsItsDetail() {
        const Node node = sceneOf(*openSample(courtSample)).nodes.front();
        Camera close;
        close.frame(node.bounds());
        Camera away = close;
        away.position -= 1000 * away.forward();
        Stage stage(staged({}));
        stage.settings.frozenCamera = close;
        QCOMPARE(DetailChooser(stage, away).detailOf(node, node.bounds()).value().lod, 0);
    }

    void cameraKeepsThePointUnderTheCursor() {
        for (const int upAxis : {1, 2}) {
            Camera camera{.upAxis = upAxis, .viewSize = {800, 600}};
            QVERIFY(camera.up()[upAxis] > 0.5F);
            const Vector2 pixel(200, 450);
            const Vector3 point = camera.pointAt(pixel, 30);
            camera.zoom(point, 0.5F);
            camera.orbit(point, {1, 0.3F});
            QVERIFY((camera.pixelOf(point).value() - pixel).norm() < 0.01F);
            camera.pan({10, -20}, camera.depthOf(point));
            const Eigen::Vector4f clip = camera.viewProjection(Box(point, point)) * point.homogeneous();
            VERIFY_NEAR((clip.x() / clip.w() + 1) * 400, 210, 0.01);
            VERIFY_NEAR((1 - clip.y() / clip.w()) * 300, 430, 0.01);
        }
    }

    void pickAgreesWithAPlainSearch() {
        Editor editor(openSample(courtSample));
        editor.restage([](Stage& stage) {
            stage.settings = {.lod = 1, .morph = 0.5F, .layerShown = stage.settings.layerShown};
        });
        std::mt19937 random(2);
        for (int round = 0; round < 40; ++round) {
            const Handle tie = editor.document().objects(0)[random() % 40];
            editor.perform({"move", {Transform{{tie}, Eigen::Affine3d(Eigen::Translation3d(3, -2, 1))}}});
            const Vector3 target = editor.stage().boundsOf({&tie, 1}).center();
            const Vector3 origin = target + Vector3(float(random() % 60) - 30, float(random() % 60) - 30, 9);
            const Ray ray{origin, (target - origin).normalized()};
            const auto hit = editor.picker().pick(ray, editor.camera);
            VERIFY_NEAR(hit ? hit->distance : -1, nearestByPlainSearch(editor.stage(), ray).value_or(-1),
                        1e-2);
        }
    }

    void pickSeesOnlyWhatIsDrawn() {
        Editor editor(openSample(valleySample));
        const Vector2 pixel = aimAt(editor, "tricoll/20");
        const Pick ground = pickAt(editor, pixel).value();
        const auto stillHits = [&] { return pickAt(editor, pixel).value_or(Pick()).object == ground.object; };
        editor.restage([&](Stage& stage) { stage.settings.section = SectionPlane{2, ground.point.z() - 1}; });
        QVERIFY(!stillHits());

        const auto attributes = editor.document().faceAttributes();
        const FaceStyle onlyOthers{{}, *std::ranges::find(attributes, "header", &FaceAttribute::name), 0, 19};
        editor.restage([&](Stage& stage) { stage.settings.section.reset(); });
        QVERIFY(stillHits());
        editor.restage([&](Stage& stage) {
            stage.setFaceColors(
                styleFaces(editor.document(), stage.scene(), onlyOthers, Progress::unwatched()));
        });
        QVERIFY(!stillHits());
    }

    void shrubIsLeftOutPastItsDistanceOnceItIsASpeck() {
        Node shrub = squareAt(Props, {0, 50, 0}, 1);
        shrub.drawDistance = 30;
        Stage stage(staged({.nodes = {shrub}}));
        const auto drawnFrom = [&](float depth) {
            Camera camera = cameraAlongY();
            camera.position.y() = 50 - depth;
            return drawnNodes(stage, camera).size();
        };
        QCOMPARE(drawnFrom(50), 1U);
        QCOMPARE(drawnFrom(500), 0U);
        stage.settings.lod = 0;
        QCOMPARE(drawnFrom(500), 1U);
        stage.settings.gameView = true;
        QCOMPARE(drawnFrom(50), 0U);
        QCOMPARE(drawnFrom(25), 1U);
    }

    void occlusionFollowsTheCellOfTheFrozenCamera() {
        Scene scene{.nodes = {squareAt(Ground, {0, 20, 0}, 1), squareAt(Props, {3, 20, 0}, 1),
                              squareAt(Props, {-3, 20, 0}, 1)},
                    .visibilityAt = oneCellGrid};
        scene.nodes[0].visibilityBit = 0;
        scene.nodes[1].visibilityBit = 1;
        Stage stage(staged(scene));
        Camera camera = cameraAlongY();
        const auto marked = [&] {
            return std::ranges::count(drawnNodes(stage, camera), true, &DrawnNode::occluded);
        };
        QCOMPARE(marked(), 0);
        stage.settings.occlusionView = true;
        QVERIFY(drawnNodes(stage, camera).front().occluded);
        QCOMPARE(occlusionFrom(stage, camera).value().hidden, 1U);
        QCOMPARE(occlusionFrom(stage, camera).value().total, 2U);
        camera.position.y() = -5;
        QVERIFY(!occlusionFrom(stage, camera));
        QCOMPARE(marked(), 0);
        stage.settings.frozenCamera = cameraAlongY();
        QCOMPARE(marked(), 1);
        stage.settings.gameView = true;
        QCOMPARE(drawnNodes(stage, camera).size(), 2U);
        QVERIFY(!Picker(stage).pick({camera.position, camera.forward()}, camera));
    }

    void fogLiftsOutsideTheLevel() {
        Stage stage(staged({.nodes = {squareAt(Ground, {0, 0, 0}, 50), squareAt(Ground, {0, 100, 0}, 50)},
                            .fog = Fog{{}, 10, 50, 1, 0.2F}}));
        Camera camera = cameraAlongY();
        QCOMPARE(fogFor(stage, camera).value().farClearness, 0.2F);
        camera.position.y() = -25;
        VERIFY_NEAR(fogFor(stage, camera).value().farClearness, 0.6, 0.1);
        camera.frame(stage.shownPoints());
        QVERIFY(!fogFor(stage, camera));
        camera = cameraAlongY();
        camera.orthographic = true;
        QVERIFY(!fogFor(stage, camera));
    }

    void groundStopsAPickAndTheSkyIsNowhere() {
        Scene scene{.nodes = {squareAt(Props, {0, 30, 0}, 1), squareAt(Sky, {0, 5, 0}, 900)}};
        QVERIFY(Stage(staged(scene)).floorHeight());
        scene.nodes[0].object = {StagedScene::propKind};
        scene.nodes.push_back(squareAt(Ground, {0, 20, 0}, 4));
        Editor editor(staged(scene));
        editor.camera = cameraAlongY();
        QVERIFY(!editor.stage().floorHeight());
        QCOMPARE(editor.stage().shownBounds().sizes(), Vector3(8, 10, 8));
        QCOMPARE(editor.stage().extent().sizes(), Vector3(8, 10, 8));
        VERIFY_NEAR(pickAt(editor, {203, 200}).value().point.y(), 20, 1e-3);
        QVERIFY(!pickAt(editor, {10, 10}));
        selectByClick(editor, {{203, 200}});
        QVERIFY(editor.selection().empty());
    }

    void clickSelectsAFaceInPlaceOfItsOwner() {
        Scene scene{.nodes = {squareAt(Props, {0, 30, 0}, 9), squareAt(Walls, {0, 20, 0}, 2)}};
        const Handle prop = scene.nodes[0].object = {StagedScene::propKind};
        scene.nodes[1].object = {StagedScene::wallKind};
        const Handle lower{StagedScene::faceKind, 0, 0};
        const Handle upper{StagedScene::faceKind, 0, 1};
        Editor editor(staged(scene));
        editor.camera = cameraAlongY();
        editor.restage([](Stage& stage) { stage.settings.layerShown[Walls] = true; });
        selectByClick(editor, {{300, 200}});
        selectByClick(editor, {.pixel = {220, 220}, .control = true});
        selectByClick(editor, {.pixel = {180, 180}, .shift = true});
        QCOMPARE(editor.selection(), (std::vector{prop, lower, upper}));
        QVERIFY(!editor.stage().state(1).selected);
        selectByClick(editor, {.pixel = {220, 220}, .control = true});
        QCOMPARE(editor.selection(), (std::vector{prop, upper}));
        selectByClick(editor, {{220, 220}});
        QCOMPARE(editor.selection(), std::vector{lower});
        selectByClick(editor, {.pixel = {220, 220}, .alt = true});
        QCOMPARE(editor.selection(), std::vector{prop});
        selectByBox(editor, {0, 0}, {{400, 400}});
        QCOMPARE(editor.selection(), std::vector{prop});
    }

    void morphGapFindsAPop() {
        Model model = *sceneOf(*openSample(courtSample)).nodes.front().model;
        const float seamless = std::ranges::max(morphGaps(model, 0));
        for (Mesh& mesh : model.lods[0].meshes) {
            mesh.morphDeltas.clear();
        }
        QVERIFY(seamless < 0.005F);
        QVERIFY(std::ranges::max(morphGaps(model, 0)) > 0.03F);
        QVERIFY(morphGaps(model, 2).empty());
    }

    void previewDrawsTheModel() {
        const Node node = sceneOf(*openSample(courtSample)).nodes.front();
        Camera camera{.orthographic = true, .viewSize = {64, 64}};
        camera.frame(node.model->bounds);
        const Image image = drawPreview(node, {}, camera);
        QCOMPARE(image.pixels[32 * 64 + 32].a, 255);
        QCOMPARE(image.pixels.front().a, 0);
    }
};

TRESTLE_SUITE(ViewTest)

} // namespace trestle::test

#include "view_test.moc"
