#include "core/tools/gizmo.h"
#include "core/view/guides.h"
#include "tests/ui/test_window.h"
#include "ui/properties/readable_value.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/notice_bar.h"

#include <QDockWidget>
#include <QLineEdit>
#include <QTextBlock>
#include <QTextBrowser>
#include <QToolButton>

namespace trestle::test {
namespace {

double shareNear(const QImage& image, Color wanted) {
    return shareWhere(image, [&](const QColor& color) {
        return std::abs(color.red() - wanted.r) + std::abs(color.green() - wanted.g) +
                   std::abs(color.blue() - wanted.b) <
               24;
    });
}

QString writtenInViewport(TestWindow& test) {
    test.settle();
    const Overlay written = test.window.viewport().viewport()->annotations();
    QStringList rows;
    for (const LegendEntry& entry : written.legend) {
        rows << "legend: " + ui::qtText(entry.text);
    }
    for (const Overlay::Label& label : written.labels) {
        rows << "label: " + ui::qtText(label.text);
    }
    return rows.join('\n');
}

/// Of a grid of pixels.
int pixelsShowing(Editor& editor, Handle object) {
    constexpr int steps = 20;
    int count = 0;
    for (int cell = 0; cell < steps * steps; ++cell) {
        const int row = cell / steps;
        const Vector2 pixel = editor.camera.viewSize.cwiseProduct(Vector2(cell % steps, row) / steps);
        const auto hit = editor.picker().pick(editor.camera.rayThrough(pixel), editor.camera);
        count += hit && hit->object == object ? 1 : 0;
    }
    return count;
}

} // namespace

/// The layout, what is drawn over the scene, and the Properties panel.
class LookTest : public QObject {
    Q_OBJECT

private slots:
    void theViewportHasMostOfTheWindow() {
        for (const char* sample : {courtSample, valleySample}) {
            TestWindow test({});
            test.window.resize(1600, 900);
            test.window.files().load(test.scratch.copy(samplePath(sample)), {});
            test.settle();
            QCOMPARE(test.window.size(), QSize(1600, 900));
            QVERIFY(test.window.viewport().width() * test.window.viewport().height() >= 0.6 * 1600 * 900);
        }
    }

    void problemsOpenOnlyForALevelThatHasSome() {
        TestWindow test(samplePath("titanfall/fault_node_too_small.bsp"));
        const auto* panel = test.window.findChild<QDockWidget*>("problems");
        auto* button = test.control<QToolButton>("Show Problems");
        QVERIFY(panel->isVisible() && button->isChecked());
        VERIFY_CONTAINS(button->text(), "Problems (");
        button->click();
        QVERIFY(!panel->isVisible());
        test.window.files().load(test.scratch.copy(samplePath(valleySample)), {});
        test.settle();
        QVERIFY(!panel->isVisible());
        button->click();
        QVERIFY(panel->isVisible());
    }

    void theSelectionIsOutlinedAndKeepsItsTexture() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/10"});
        test.press("Shift+H");
        test.press("F");
        test.window.session().changeOverlays([&](OverlayOptions& options) {
            for (const OverlayChoice& choice : test.document().overlayChoices()) {
                options.switchedOff.push_back(choice.name);
            }
        });
        const QImage selected = test.pixels();
        test.press("Esc");
        const QImage plain = test.pixels();
        QVERIFY(shareNear(selected, selectionColor) > shareNear(plain, selectionColor) + 0.002);
        int onTie = 0;
        int unchanged = 0;
        for (int y = 0; y < plain.height(); y += 8) {
            for (int x = 0; x < plain.width(); x += 8) {
                const Camera& camera = test.editor().camera;
                if (test.editor().picker().pick(camera.rayThrough(Vector2(x, y)), camera)) {
                    ++onTie;
                    unchanged += plain.pixel(x, y) == selected.pixel(x, y) ? 1 : 0;
                }
            }
        }
        QVERIFY(onTie > 200);
        QVERIFY(unchanged > onTie / 2);
    }

    void aHighlightedClassIsOutlinedAndExplained() {
        TestWindow test(samplePath(courtSample));
        const double before = shareNear(test.pixels(), highlightColor);
        test.window.session().changeView([&](ViewSettings& view) {
            view.highlightedClass = test.document().parent(findAll(test.document(), {"tie/0"}).front());
        });
        QVERIFY(shareNear(test.pixels(), highlightColor) > before + 0.001);
        QVERIFY(writtenInViewport(test).contains("legend: Placements of tie-class/"));
    }

    void lodRingsAreLabelledAndCanBeSwitchedOff() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/12"});
        QVERIFY(writtenInViewport(test).contains("label: LOD 1 takes over at "));
        const QImage ringed = test.pixels();
        test.press("Shift+T");
        QVERIFY(!writtenInViewport(test).contains("LOD"));
        QVERIFY(shareChanged(ringed, test.pixels()) > 0.002);
    }

    void theLegendAxesAndGridAreDrawn() {
        TestWindow test(samplePath(courtSample));
        test.press("T");
        const QImage bare = test.pixels();
        test.window.actionTable().action("view.guides")->trigger();
        const QImage guided = test.pixels();
        QVERIFY(writtenInViewport(test).contains("legend: LOD 2"));
        const QRect legend(0, 0, 90, 70);
        const QRect axes(bare.width() - 100, bare.height() - 120, 100, 120);
        QVERIFY(shareChanged(bare.copy(legend), guided.copy(legend)) > 0.4);
        QVERIFY(shareNear(guided.copy(legend), lodColors[2]) > 0.01);
        for (const Color color : axisColors) {
            QVERIFY(shareNear(guided.copy(axes), color) > 0.005);
        }
        QVERIFY(!writtenInViewport(test).contains("Grid"));
        test.press("7");
        QVERIFY(writtenInViewport(test).contains("legend: Grid step "));
        const QRect middle = bare.rect().adjusted(200, 120, -200, -120);
        const QImage gridded = test.pixels().copy(middle);
        test.window.actionTable().action("view.guides")->trigger();
        QVERIFY(shareChanged(gridded, test.pixels().copy(middle)) > 0.01);
    }

    void framingLooksAroundAWall() {
        TestWindow test(samplePath(courtSample));
        const Handle pillar = findAll(test.document(), {"tie/0"}).front();
        test.window.session().changeCamera([](Camera& camera) { camera.pitch = -0.1F; });
        test.select({"tie/0"});
        test.press("F");
        const Camera framed = test.editor().camera;
        const int inTheOpen = pixelsShowing(test.editor(), pillar);
        Vector3 between = (framed.position + framed.focus()) / 2;
        between.z() = test.document().frame(pillar)->translation().z();
        test.window.session().perform(
            "block", {SetProperty{findAll(test.document(), {"tie/10"}), "position", between}});
        QCOMPARE(pixelsShowing(test.editor(), pillar), 0);
        test.press("F");
        QVERIFY(inTheOpen > 10);
        QVERIFY(pixelsShowing(test.editor(), pillar) > inTheOpen / 2);
    }

    void propertiesAreGroupedAndRawFieldsFolded() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/12"});
        QStringList shown;
        for (const QLabel* label :
             test.window.findChild<QDockWidget*>("properties")->findChildren<QLabel*>()) {
            shown << (label->isVisible() ? label->text() : QString());
        }
        for (const char* text : {"Transform", "Light", "X", "Y", "Z", "Light set"}) {
            QVERIFY2(shown.contains(text), text);
        }
        QVERIFY(!shown.contains("Matrix") && !shown.contains("Lights"));
        test.enter("Second set", "1");
        test.enter("Light blend", "128");
        test.control<QToolButton>("Raw fields")->click();
        test.settle();
        QVERIFY(test.control<QLineEdit>("Lights")->isVisible());
        QCOMPARE(test.control<QLineEdit>("Lights")->text().toInt(), 0x8012);
        QCOMPARE(test.control<QLineEdit>("Matrix 1")->text(), "0");
    }

    void numbersAreReadable() {
        TestWindow test(samplePath(courtSample));
        for (const auto& [number, text] : {std::pair(6e-17F, "0"),
                                           {-0.0F, "0"},
                                           {-1e-9F, "0"},
                                           {2e-5F, "0.00002"},
                                           {0.1F, "0.1"},
                                           {-33.94856F, "-33.94856"},
                                           {3e7F, "30000000"}}) {
            QCOMPARE(ui::readableText(test.document(), number), text);
        }
    }

    void commandsOfOtherGamesAreHidden() {
        TestWindow test(samplePath(valleySample));
        const auto isOffered = [&](const char* id) {
            return test.window.actionTable().action(id)->isVisible();
        };
        QVERIFY(isOffered("view.culling") && isOffered("panel.nodes"));
        QVERIFY(!isOffered("view.tint") && !isOffered("panel.classes"));
        test.window.files().load(test.scratch.copy(samplePath(courtSample)), {});
        test.settle();
        QVERIFY(isOffered("view.tint") && isOffered("panel.classes") && !isOffered("panel.nodes"));
    }

    void theKeyOfADisabledCommandSaysWhy() {
        TestWindow test(samplePath(courtSample));
        QString said;
        connect(&test.window.session(), &ui::Session::announced, &test.window,
                [&](const QString& text) { said = text; });
        test.press("Ctrl+D");
        QCOMPARE(said, "Duplicate is not available: nothing is selected");
        test.press("Ctrl+Z");
        QCOMPARE(said, "Undo is not available: there is nothing to undo");
    }

    void successDoesNotLookLikeAWarning() {
        ui::NoticeBar bar;
        const auto background = [&] { return bar.grab().toImage().pixelColor(2, 2); };
        bar.showSuccess("Wrote it.");
        QVERIFY(background().green() > background().red());
        bar.showNotice("Take care.");
        QVERIFY(background().red() > background().green());
    }

    void helpOpensTheManual() {
        TestWindow test({});
        test.press("F1");
        auto* manual = test.control<QTextBrowser>("Manual");
        QVERIFY(manual->isVisible());
        QVERIFY(manual->toPlainText().contains("Camera and selection"));
        QVERIFY(!manual->loadResource(QTextDocument::ImageResource, QUrl("images/ties.png"))
                     .value<QImage>()
                     .isNull());
        manual->setSource(QUrl("command-line.md#searches"));
        QCOMPARE(manual->textCursor().block().text(), "Searches");
    }
};

TRESTLE_SUITE(LookTest)

} // namespace trestle::test

#include "look_test.moc"
