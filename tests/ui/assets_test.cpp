#include "tests/formats/titanfall/synthetic/synthetic_assets.h"
#include "tests/support/programs.h"
#include "tests/ui/test_window.h"
#include "ui/widgets/labels.h"

#include <QFileDialog>
#include <QJsonArray>

namespace trestle::test {
namespace {

constexpr Color loudTexture{0, 230, 0};

double shareOfLoudTexture(const QImage& image) {
    return shareWhere(image,
                      [](QColor pixel) { return pixel.green() > 50 && pixel.red() + pixel.blue() < 12; });
}

void showOnlyLayer(TestWindow& test, std::string_view name) {
    test.window.session().changeView([&](ViewSettings& view) {
        const std::vector<Layer>& layers = test.editor().stage().scene().layers;
        for (std::size_t layer = 0; layer < layers.size(); ++layer) {
            view.layerShown[layer] = layers[layer].name == name;
        }
    });
}

Path writeValleyAssets(const Path& folder) {
    writeAssets(folder, modelFiles("models/sample/crate", 53));
    writeAssets(folder, materialFiles({"models/sample/wood"}, plainVtf(loudTexture)));
    return writeAssets(folder, valleyMaterials(loudTexture));
}

} // namespace

class AssetsTest : public QObject {
    Q_OBJECT

private slots:
    void anAddedFolderTexturesTheWorld() {
        TestWindow test(samplePath(valleySample));
        showOnlyLayer(test, "world");
        QCOMPARE(shareOfLoudTexture(test.pixels()), 0);
        const std::size_t triangles = test.stats().triangles;
        const Path folder = writeValleyAssets(test.scratch.path("assets"));
        onNextDialog([&](QWidget& dialog) {
            auto& chooser = dynamic_cast<QFileDialog&>(dialog);
            chooser.setDirectory(ui::displayPath(folder));
            static_cast<QDialog&>(chooser).accept();
        });
        test.window.actionTable().action("file.assets")->trigger();
        const double textured = shareOfLoudTexture(test.pixels());
        QVERIFY(textured > 0.05);
        QCOMPARE(test.stats().triangles, triangles);
        QCOMPARE(std::ranges::count(test.window.session().problems(), "model-missing", &Problem::rule), 1);

        test.choose("Colour by", "Has collision");
        QCOMPARE(shareOfLoudTexture(test.pixels()), 0);
        test.choose("Colour by", "Default");
        showOnlyLayer(test, "world");
        VERIFY_NEAR(shareOfLoudTexture(test.pixels()), textured, 0.01);
        test.window.viewport().viewport()->setGreying(render::Viewport::Greying::All);
        test.window.viewport().viewport()->redraw();
        QCOMPARE(shareOfLoudTexture(test.pixels()), 0);

        // A piece of the ground by itself, from below.
        test.select({"mesh/8"});
        test.window.session().changeCamera([&](Camera& camera) {
            camera.pitch = 1.5F;
            camera.frame(test.editor().stage().boundsOf(test.editor().selection()));
        });
        test.press("Shift+H");
        test.select({});
        QCOMPARE(shareOfLoudTexture(test.pixels()), 0);
        test.window.session().changeView([](ViewSettings& view) { view.backfaceCulling = false; });
        QVERIFY(shareOfLoudTexture(test.pixels()) > 0.05);
    }

    void aPropIsDrawnWithItsModelAndGreysWithTheScene() {
        TestWindow test(samplePath(valleySample));
        test.window.session().addAssetPlace(writeValleyAssets(test.scratch.path("assets")));
        test.settle();
        showOnlyLayer(test, "props");
        test.select({"prop/4"});
        test.window.session().frameSelection();
        test.select({});
        QVERIFY(shareOfLoudTexture(test.pixels()) > 0.01);
        test.window.viewport().viewport()->setGreying(render::Viewport::Greying::All);
        test.window.viewport().viewport()->redraw();
        QCOMPARE(shareOfLoudTexture(test.pixels()), 0);
        test.choose("Colour by", "Slope");
        QCOMPARE(shareOfLoudTexture(test.pixels()), 0);
    }

    void bothProgramsTakeAssets() {
        const Scratch scratch;
        const QString map = argumentOf(samplePath(valleySample));
        const QString folder = argumentOf(writeValleyAssets(scratch.path("assets")));
        const ProgramRun check = runProgram("trestle-cli", {"check", "--assets", folder, map});
        QCOMPARE(check.status, 0);
        QCOMPARE(check.out.count("fern.mdl"), 1);
        const QJsonValue props =
            runProgram("trestle-cli", {"export", map, "--assets", folder, "--layer", "props", "--json", "-o",
                                       argumentOf(scratch.path("a.obj"))})
                .json();
        QCOMPARE(props["triangles"].toInt(), 3 * 1 + 2 * 12);
        QVERIFY(props["files"].toArray().last().toString().endsWith(".png"));
        const QString picture = argumentOf(scratch.path("a.png"));
        QCOMPARE(
            runProgram("trestle", {map, "--assets", folder, "--select", "prop/4", "--screenshot", picture})
                .status,
            0);
        QVERIFY(shareWhere(QImage(picture),
                           [](QColor pixel) { return pixel.green() > 4 * pixel.blue() + 40; }) > 0.001);
        for (const ProgramRun& run : {runProgram("trestle-cli", {"check", map, "--assets", folder + "s"}),
                                      runProgram("trestle", {map, "--assets", map})}) {
            QCOMPARE(run.status, 2);
            QCOMPARE(run.err.count('\n'), 1);
        }
    }
};

TRESTLE_SUITE(AssetsTest)

} // namespace trestle::test

#include "assets_test.moc"
