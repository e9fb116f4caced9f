#include "app/editor_services.h"
#include "core/document/object_id.h"
#include "core/tools/grips.h"
#include "formats/all_formats.h"
#include "tests/support/geometry_totals.h"
#include "tests/ui/test_window.h"
#include "ui/play/play_profiles.h"
#include "ui/widgets/labels.h"

#include <QAbstractItemView>
#include <QSlider>

namespace trestle::test {
namespace {

constexpr const char* hillsSample = "totem/LVL_1.DGC";

/// A copy of the archive with its names, open in the window.
struct ArchiveWindow : TestWindow {
    ArchiveWindow() : TestWindow({}) {
        file = scratch.copy(samplePath(hillsSample));
        window.files().load(scratch.copy(samplePath("totem/LVL_1.NGC")), {});
        settle();
    }

    /// The corner or handle of the selection that is nearest to the middle of the view.
    Grip middleGrip(bool isHandle) {
        std::vector<Grip> grips = gripsOfSelection(editor());
        std::erase_if(grips, [&](const Grip& grip) { return grip.isHandle != isHandle; });
        return std::ranges::min(grips, {}, [&](const Grip& grip) {
            return (pixelOf(grip) - editor().camera.viewSize / 2).norm();
        });
    }

    Vector2 pixelOf(const Grip& grip) { return editor().camera.pixelOf(grip.position).value(); }

    std::size_t gripsMovedSince(const std::vector<Grip>& before) {
        return std::ranges::count_if(before, [&](const Grip& grip) {
            return (document().frame(grip.part)->translation() - grip.position).norm() > 1e-4F;
        });
    }
};

} // namespace

class PatchesTest : public QObject {
    Q_OBJECT

private slots:
    void sliderSetsTheStepsAndMorphBlendsThem() {
        ArchiveWindow test;
        test.select({"node/DOME0"});
        test.press("Shift+H");
        test.press("F");
        test.press("Esc");
        test.control<QSlider>("LOD")->setValue(1);
        const QImage coarse = test.pixels();
        QCOMPARE(test.stats().triangles, 48U * 2);
        test.control<QSlider>("LOD")->setValue(2);
        const QImage fine = test.pixels();
        QCOMPARE(test.stats().triangles, 48U * 8);
        const std::size_t uploaded = test.stats().geometryBytesUploaded;
        test.control<QSlider>("Morph")->setValue(100);
        const QImage morphed = test.pixels();
        QVERIFY(shareDrawn(fine) > 0.1);
        QVERIFY(shareChanged(morphed, coarse) < shareChanged(fine, coarse) / 2);
        QCOMPARE(test.stats().geometryBytesUploaded, uploaded);
    }

    void aLevelIsBuiltOnInsideItsDisc() {
        TestWindow test({});
        const Path image = writeSampleGameCubeDisc(test.scratch.path("disc.gcm"));
        const Bytes original = contentOf(image);
        test.window.files().load(image, {});
        test.settle();
        test.select({"node/DOME0"});
        test.press("Ctrl+D");
        test.press("Enter");
        const auto pixelAt = [&](float x, float z) {
            return test.editor()
                .camera.pixelOf(test.document().trace({{x, 99, z}, -Vector3::UnitY()}).hit.value().point)
                .value();
        };
        test.mouse(QTest::MouseClick, pixelAt(-12, 8));
        test.mouse(QTest::MouseClick, pixelAt(-8, -20), Qt::LeftButton, Qt::ShiftModifier);
        QCOMPARE(test.editor().selected(&Kind::isPatch).size(), 2);
        test.choose("Material", "STONE");
        const Handle valley = findObject(test.document(), "node/HILLS0");
        test.editor().select({findObject(test.document(), "node/HILLS0/face/1")});
        const std::uint32_t patches = test.document().partCount(valley, findKind(test.document(), "face"));
        test.window.actionTable().action("build.extrude")->trigger();
        QVERIFY(test.window.files().save());

        const Snapshot saved = allFormats().open(image);
        QVERIFY(saved->findByKey(0, "DB:>LEVELS>LVL_1>3DNODEFAMILY>DOME0_1.T3DNODE"));
        QCOMPARE(saved->partCount(findObject(*saved, "node/HILLS0"), findKind(*saved, "face")), patches + 1);
        QVERIFY(propertyOf(*saved, "node/HILLS0/face/17", "material") ==
                propertyOf(test.document(), "node/HILLS0/face/17", "material"));
        QVERIFY(propertyOf(*saved, "node/HILLS0/face/17", "material") !=
                propertyOf(*openSample(hillsSample), "node/HILLS0/face/17", "material"));
        QCOMPARE(ui::placeholdersFor(test.window.session().file().path, {})["file"], ui::displayPath(image));
        answerNextDialog(QDialogButtonBox::Yes);
        test.window.files().restoreOriginal();
        QVERIFY(contentOf(image) == original);
    }

    void aNodeDropsOntoAMesh() {
        ArchiveWindow test;
        const Vector3 crate = test.document().frame(findObject(test.document(), "node/TOP"))->translation();
        const Handle dome = findObject(test.document(), "node/DOME0_SMALL");
        test.editor().perform({"Prepare",
                               {Delete{{findObject(test.document(), "node/TUBE0")}},
                                SetProperty{{dome}, "world_position", Vector3(crate + Vector3(0, 20, 0))}}});
        const float lid =
            test.document().trace({crate + Vector3(0, 10, 0), -Vector3::UnitY()}).hit.value().point.y();
        test.editor().select({dome});
        test.window.actionTable().action("transform.drop")->trigger();
        QVERIFY(lid > crate.y() + 0.5F);
        VERIFY_NEAR(test.editor().stage().boundsOf({&dome, 1}).min().y(), lid, 0.05);
    }

    void autoStepsFollowTheSizeOnScreen() {
        ArchiveWindow test;
        const int framed = test.editor().stage().scene().builtSteps;
        test.window.session().changeCamera([](Camera& camera) { camera.zoom(camera.focus(), 10); });
        test.settle();
        QVERIFY(test.editor().stage().scene().builtSteps < framed);
    }

    void hillIsRaisedDomeMovedAndBothSaved() {
        ArchiveWindow test;
        test.select({"node/HILLS0"});
        test.type("f74");
        const std::vector<Grip> before = gripsOfSelection(test.editor());
        const Grip corner = test.middleGrip(false);
        test.mouse(QTest::MouseClick, test.pixelOf(corner));
        test.type("gy3");
        test.press("Return");
        QCOMPARE(test.gripsMovedSince(before), 5U);
        const std::string cornerId = idOf(test.document(), corner.part);

        test.type("4");
        test.select({"node/DOME0"});
        const Vector3 dome = propertyOf(test.document(), "node/DOME0", "world_position").as<Vector3>();
        test.type("gx-4");
        test.press("Return");
        test.press("Ctrl+S");
        const Snapshot saved = allFormats().open(test.file);
        QCOMPARE(difference(saved->frame(findObject(*saved, cornerId))->translation(),
                            corner.position + Vector3(0, 3, 0)),
                 "");
        QCOMPARE(difference(propertyOf(*saved, "node/DOME0", "world_position").as<Vector3>(),
                            dome - Vector3(4, 0, 0)),
                 "");
        QCOMPARE(std::ranges::count(saved->problems(Progress::unwatched()), Problem::Severity::Error,
                                    &Problem::severity),
                 0);
        QCOMPARE(test.window.session().file().path, test.file);
    }

    void dragUploadsOnlyItsPatchesAndDrawsThemRight() {
        ArchiveWindow test;
        test.control<QSlider>("LOD")->setValue(8);
        test.select({"node/HILLS0"});
        test.editor().select({test.middleGrip(false).part});
        const QImage flat = test.pixels();
        const std::size_t before = test.stats().geometryBytesUploaded;
        test.type("gy25");
        test.press("Return");
        const QImage patched = test.pixels();
        // Two typed digits are two steps, each of at most four patches of 81 vertices of 36 bytes.
        QVERIFY(test.stats().geometryBytesUploaded > before);
        QVERIFY(test.stats().geometryBytesUploaded - before <= 2U * 4 * 81 * 36);
        test.control<QSlider>("LOD")->setValue(7);
        test.settle();
        test.control<QSlider>("LOD")->setValue(8);
        QVERIFY(shareChanged(flat, patched) > 0.005);
        QCOMPARE(shareChanged(patched, test.pixels()), 0.0);
    }

    void oppositeHandleFollowsOnRequest() {
        ArchiveWindow test;
        test.select({"node/HILLS0"});
        test.type("f74");
        const std::vector<Grip> before = gripsOfSelection(test.editor());
        const Vector2 handle = test.pixelOf(test.middleGrip(true));
        test.drag(handle, handle + Vector2(9, 9));
        QCOMPARE(test.gripsMovedSince(before), 1U);
        test.press("Ctrl+Z");
        test.press("K");
        test.drag(handle, handle + Vector2(9, 9));
        QCOMPARE(test.gripsMovedSince(before), 2U);
    }

    void clickedPatchTakesAMaterial() {
        ArchiveWindow test;
        test.mouse(QTest::MouseClick,
                   pixelOn(test.editor(), findObject(test.document(), "node/HILLS0")).value());
        test.settle();
        const std::string patch = idOf(test.document(), test.editor().inspected());
        const Value before = propertyOf(test.document(), patch, "material");
        test.choose("Material", "WOOD");
        QVERIFY(propertyOf(test.document(), patch, "material") != before);
    }

    void bitmapIsPreviewed() {
        ArchiveWindow test;
        test.press("Alt+9");
        const QAbstractItemModel* files = test.control<QAbstractItemView>("File records")->model();
        test.clickRow("File records",
                      files->match(files->index(0, 1), Qt::DisplayRole, "BITMAP").value(0).row());
        QVERIFY(test.control<QLabel>("Picture")->isVisible());
        QVERIFY(shareDrawn(test.control<QLabel>("Picture")->pixmap().toImage()) > 0.5);
    }

    void playFindsTheExtractedDisc() {
        const Scratch scratch;
        createFolder(scratch.path("disc/sys"));
        const auto values =
            ui::placeholdersFor(scratch.path("disc/files/DATA/{name}.DGC"), editorServices().discFolders);
        QCOMPARE(ui::fillPlaceholders("{tree}/sys {name}", values),
                 ui::displayPath(scratch.path("disc")) + "/sys {name}");
    }
};

TRESTLE_SUITE(PatchesTest)

} // namespace trestle::test

#include "patches_test.moc"
