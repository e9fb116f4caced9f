#include "core/document/object_id.h"
#include "core/tools/selecting.h"
#include "core/view/detail.h"
#include "core/view/face_style.h"
#include "core/view/morph_gap.h"
#include "core/view/preview.h"
#include "tests/support/geometry_totals.h"
#include "tests/support/sample_levels.h"
#include "tests/support/suite.h"

#include <random>

namespace trestle::test {
namespace {

std::optional<float> nearestByPlainSearch(const Stage& stage, const Ray& ray) {
    std::optional<float> nearest;
    for (const Node& node : stage.scene().nodes) {
        for (const Mesh& mesh : node.model->lods[*stage.settings.lod].meshes) {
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
        ViewSettings settings;
        const auto detailFrom = [&](float depth) {
            // Far to the side, to show that the depth counts and not the distance.
            camera.position = node.sphere.centre - depth * camera.forward() + 500 * camera.right();
            return DetailChooser(settings, camera).detailOf(node, node.bounds());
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
        const ViewSettings settings{.frozenCamera = close};
        QCOMPARE(DetailChooser(settings, away).detailOf(node, node.bounds()).value().lod, 0);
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
