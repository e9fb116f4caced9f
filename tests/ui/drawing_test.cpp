#include "core/view/preview.h"
#include "tests/ui/test_window.h"
#include "ui/widgets/labels.h"

#include <QCheckBox>
#include <QLabel>
#include <QScreen>
#include <QSlider>

namespace trestle::test {
namespace {

void showOnlyTies(TestWindow& test) {
    test.window.session().changeView([&](ViewSettings& view) {
        const std::vector<Layer>& layers = test.editor().stage().scene().layers;
        std::transform(layers.begin(), layers.end(), view.layerShown.begin(),
                       [](const Layer& layer) { return layer.name == "ties"; });
    });
}

/// Only this tie, filling the view, with nothing selected.
void showAlone(TestWindow& test, std::string_view id) {
    showOnlyTies(test);
    test.window.session().changeView([](ViewSettings& view) { view.fog = false; });
    test.select({id});
    test.press("Shift+H");
    test.press("F");
    test.press("Esc");
}

} // namespace

/// Reads the pixels of the real screen.
class DrawingTest : public QObject {
    Q_OBJECT

private slots:
    void eachLodDrawsItsTriangles() {
        TestWindow test(samplePath(courtSample));
        showOnlyTies(test);
        for (const auto& [lod, triangles] : {std::pair(0, 24320), {1, 6080}, {2, 2760}}) {
            test.control<QSlider>("LOD")->setValue(lod);
            QVERIFY(shareDrawn(test.pixels()) > 0.02);
            QCOMPARE(test.control<QLabel>("Triangles drawn")->text(),
                     QString("%L1 triangles").arg(triangles));
        }
    }

    void morphEndsAtTheNextLodAndUploadsNothing() {
        TestWindow test(samplePath(courtSample));
        showAlone(test, "tie/0");
        test.control<QSlider>("LOD")->setValue(1);
        const QImage unmorphed = test.pixels();
        const std::size_t uploaded = test.stats().geometryBytesUploaded;
        test.control<QSlider>("Morph")->setValue(100);
        const QImage morphed = test.pixels();
        test.control<QSlider>("LOD")->setValue(2);
        const QImage next = test.pixels();
        QVERIFY(shareChanged(unmorphed, morphed) > 0.004);
        QVERIFY(shareChanged(morphed, next) < shareChanged(unmorphed, next) / 2);
        QCOMPARE(test.stats().geometryBytesUploaded, uploaded);
    }

    void texturesAndLightMatchTheSoftwarePicture() {
        TestWindow test(samplePath(courtSample));
        showAlone(test, "tie/12");
        test.control<QSlider>("LOD")->setValue(0);
        test.press("8");
        const QImage drawn = test.pixels();
        Node node = test.editor().stage().scene().nodes[12];
        Model placed = *node.model;
        for (Mesh& mesh : placed.lods[0].meshes) {
            std::ranges::transform(mesh.positions, mesh.positions.begin(),
                                   [&](const Vector3& local) { return Vector3(node.transform * local); });
        }
        node.model = finishModel(std::move(placed));
        const QImage reference = ui::qtImage(drawPreview(node, {}, test.editor().camera));
        double error = 0;
        double covered = 0;
        for (int y = 0; y < drawn.height(); ++y) {
            for (int x = 0; x < drawn.width(); ++x) {
                if (const QRgb wanted = reference.pixel(x, y), got = drawn.pixel(x, y); qAlpha(wanted) > 0) {
                    error += std::abs(qRed(wanted) - qRed(got)) + std::abs(qGreen(wanted) - qGreen(got)) +
                             std::abs(qBlue(wanted) - qBlue(got));
                    covered += 3;
                }
            }
        }
        QVERIFY(covered > 30000);
        VERIFY_NEAR(error / covered, 0, 4);
    }

    void aMapsFacesAreOneSidedUntilCullingIsOff() {
        TestWindow test(samplePath("titanfall/valley_v37.bsp"));
        test.select({"tricoll/20"});
        test.press("Shift+H");
        test.press("7");
        test.press("F");
        test.press("Esc");
        QVERIFY(shareDrawn(test.pixels()) > 0.1);
        test.window.session().changeCamera([](Camera& camera) {
            camera.position = camera.focus() + camera.focusDistance * camera.forward();
            camera.pitch = -camera.pitch;
        });
        QCOMPARE(shareDrawn(test.pixels()), 0.0);
        test.press("B");
        QVERIFY(!test.control<QCheckBox>("Backface culling")->isChecked());
        QVERIFY(shareDrawn(test.pixels()) > 0.1);
        test.press("B");
        QCOMPARE(shareDrawn(test.pixels()), 0.0);
        test.press("Home");
        QVERIFY(shareDrawn(test.pixels()) > 0.05);
    }

    void autoLodFollowsDistance() {
        TestWindow test(samplePath(courtSample));
        showAlone(test, "tie/0");
        test.press("T");
        const auto green = [](const QColor& color) { return color.green() > color.red() + 40; };
        const auto violet = [](const QColor& color) {
            return color.blue() > color.green() + 30 && color.red() > color.green();
        };
        QVERIFY(shareWhere(test.pixels(), green) > 0.02);
        test.window.session().changeCamera([](Camera& camera) { camera.position -= 50 * camera.forward(); });
        QCOMPARE(shareWhere(test.pixels(), green), 0.0);
        QVERIFY(shareWhere(test.pixels(), violet) > 0);
        QCOMPARE(test.stats().triangles, 84U);
    }

    void skippedTieIsMarkedUntilGameView() {
        TestWindow test(samplePath(courtSample));
        showAlone(test, "tie/0");
        test.window.session().perform("skip",
                                      {SetProperty{findAll(test.document(), {"tie/0"}), "draw_distance", 0}});
        QVERIFY(shareWhere(test.pixels(), [](const QColor& color) {
                    return color.red() > color.green() + 80 && color.blue() > color.green() + 60;
                }) > 0.01);
        QVERIFY(pixelOn(test.editor(), findAll(test.document(), {"tie/0"}).front()));
        test.press("V");
        QVERIFY(shareDrawn(test.pixels()) < 0.001);
    }

    void sceneryAndItsSwitchesAreInTheDisplayPanel() {
        TestWindow test(samplePath(courtSample));
        const QImage whole = test.pixels();
        const std::size_t triangles = test.stats().triangles;
        test.control<QCheckBox>("Terrain")->click();
        QVERIFY(shareChanged(whole, test.pixels()) > 0.05);
        QCOMPARE(triangles - test.stats().triangles, 2048U);
        test.press("Shift+V");
        QVERIFY(test.control<QCheckBox>("Occlusion view")->isChecked());
        test.control<QCheckBox>("Fog")->click();
        QVERIFY(!test.editor().stage().settings.fog);
    }

    void wireframeAddsEdges() {
        TestWindow test(samplePath(courtSample));
        const QImage solid = test.pixels();
        test.press("Z");
        QVERIFY(shareChanged(solid, test.pixels()) > 0.02);
    }

    void editShowsInTheNextFrameAndIdleDrawsNothing() {
        TestWindow test(samplePath(courtSample));
        showAlone(test, "tie/0");
        const QImage before = test.pixels();
        const render::FrameStats earlier = test.stats();
        test.window.session().perform(
            "brighten", {SetProperty{findAll(test.document(), {"tie/0"}), "ambient_colors", "#f80000"}});
        test.window.viewport().viewport()->drawNow();
        const QImage after = test.pixelsNow();
        QVERIFY(shareChanged(before, after) > 0.02);
        QCOMPARE(test.stats().geometryBytesUploaded, earlier.geometryBytesUploaded);
        test.settle();
        const std::size_t frames = test.stats().frames;
        QTest::qWait(500);
        QCOMPARE(test.stats().frames, frames);
    }

    void selectedHeaderShowsItsNodesByDepth() {
        TestWindow test(samplePath(valleySample));
        test.select({"tricoll/20"});
        test.press("F");
        const QImage allBoxes = test.pixels();
        test.control<QSlider>("Depth")->setValue(0);
        const QImage roots = test.pixels();
        test.press("Esc");
        const QImage plain = test.pixels();
        QVERIFY(shareDrawn(plain) > 0.3);
        QVERIFY(shareChanged(plain, roots) > 0.005);
        QVERIFY(shareChanged(roots, allBoxes) > 0.005);
    }

    void displayPanelColoursFiltersAndCuts() {
        TestWindow test(samplePath(valleySample));
        test.press("Alt+5");
        const QImage byHeader = test.pixels();
        test.choose("Colour by", "Slope");
        QVERIFY(shareChanged(byHeader, test.pixels()) > 0.1);
        test.choose("Filter by", "Header");
        test.enter("Maximum value", "3");
        test.settle();
        QCOMPARE(test.stats().triangles, 1U + 2 + 3 + 4);
        test.choose("Filter by", "Nothing");
        const double whole = shareDrawn(test.pixels());
        test.choose("Section axis", "X");
        VERIFY_NEAR(shareDrawn(test.pixels()) / whole, 0.5, 0.2);
    }

    void realMapDraws() {
        const auto map = publicSamplePath("mp_crossfire.bsp");
        if (!map) {
            QSKIP("TRESTLE_PUBLIC_SAMPLES does not hold mp_crossfire.bsp");
        }
        TestWindow test(*map);
        QVERIFY(shareDrawn(test.pixels()) > 0.05);
        QVERIFY(test.stats().triangles > 5000);
    }
};

TRESTLE_SUITE(DrawingTest)

} // namespace trestle::test

#include "drawing_test.moc"
