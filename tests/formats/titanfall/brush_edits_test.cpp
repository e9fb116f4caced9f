#include "core/base/orientation.h"
#include "core/document/object_id.h"
#include "core/editing/adding.h"
#include "core/editing/changes.h"
#include "core/editing/diff.h"
#include "formats/titanfall/document/scene_nodes.h"
#include "tests/formats/titanfall/map_support.h"

namespace trestle::titanfall {
namespace {

Handle brushNumber(std::size_t number) {
    return handleOf(kind::brush, number);
}

Edit boxAt(const MapSnapshot& map, const char* centre, const char* extents = "64,32,16") {
    return editToAdd(*map, kind::brush, {{"centre", centre}, {"extents", extents}});
}

/// "brush/6 at 84", and what is wrong on the way.
QString metBelow(const MapSnapshot& map, const Vector3& point) {
    const Trace trace = map->traceAllShapes({point, -Vector3::UnitZ()});
    return trace.hit ? QString::fromStdString(fmt::format("{} at {:.1f}{}", idOf(*map, trace.hit->object),
                                                          trace.hit->distance, trace.hole))
                     : "nothing";
}

class BrushEditsTest : public QObject {
    Q_OBJECT

private slots:
    void aNewBoxIsSolidAndGrowsTheGrid_data() { addSoundSamples(); }
    void aNewBoxIsSolidAndGrowsTheGrid() {
        QFETCH(QString, sample);
        const MapSnapshot opened = openSample(sample.toStdString());
        const MapSnapshot added = edited(opened, boxAt(opened, "9000,0,900"));
        for (const MapSnapshot& map : {added, reopened(added)}) {
            QCOMPARE(metBelow(map, {9063, 31, 1000}), "brush/6 at 84.0");
            QCOMPARE(metBelow(map, {9065, 31, 1000}), "nothing");
            QCOMPARE(brokenRules(map), "");
        }
        const Lumps& lumps = added->collision()->lumps;
        QCOMPARE(lumps.count(lump::brushSides), 49);
        QCOMPARE(lumps[lump::brushTextureVectors].size(), 49 * textureVectorsSize);
        QVERIFY(savedBytes(edited(added, Delete{{brushNumber(6)}})) == savedBytes(opened));
    }

    void deletingOneKeepsTheOthersAsTheyWere() {
        const MapSnapshot opened = openSample("valley_v37.bsp");
        const MapSnapshot saved = reopened(edited(opened, Delete{{brushNumber(1)}}));
        QCOMPARE(saved->state().brushes().count(), 5);
        for (std::size_t number = 0; number < 5; ++number) {
            QVERIFY(saved->state().brushes()[number] ==
                    opened->state().brushes()[number == 0 ? 0 : number + 1]);
        }
        // The planes before the brushes' belong to other lumps.
        QVERIFY(saved->opened().lumps()[lump::planes].part(0, 32) ==
                opened->opened().lumps()[lump::planes].part(0, 32));
        QCOMPARE(brokenRules(saved), "");
        const std::vector<Difference> differences =
            differencesBetween(*opened, *saved, Progress::unwatched());
        QCOMPARE(differences.size(), 1);
        QCOMPARE(differences.front().id, "brush/1");
    }

    void contentsChangeOnlyTheGrid() {
        const MapSnapshot opened = openSample("valley_v37.bsp");
        const MapSnapshot saved =
            reopened(edited(opened, SetProperty{{brushNumber(2)}, "contents", 0x10000}));
        QCOMPARE(integerOf(saved, brushNumber(2), "contents"), 0x10000);
        for (const std::size_t index :
             {lump::planes, lump::brushes, lump::brushPlaneOffsets, lump::brushSides}) {
            QVERIFY(saved->opened().lumps()[index] == opened->opened().lumps()[index]);
        }
    }

    void aModelsBrushMovesInTheWorld() {
        const MapSnapshot map = reopened(
            edited(openSample("valley_v37.bsp"), Transform{{brushNumber(5)}, translationBy({300, 0, 800})}));
        QCOMPARE(metBelow(map, {-774.875F, 654.625F, 980}), "brush/5 at 10.0");
        QCOMPARE(integerOf(map, brushNumber(5), "model"), 1);
    }

    void aTurnMakesPlanesAndTurningBackRemovesThem() {
        const MapSnapshot opened = openSample("valley_v37.bsp");
        const auto turned = [](const MapSnapshot& map, double degrees) {
            return reopened(
                edited(map, Transform{{brushNumber(6)},
                                      aboutPivot(rotationFromDegrees({0, 0, degrees}), {9000, 0, 0})}));
        };
        const MapSnapshot slanted = turned(edited(opened, boxAt(opened, "9000,0,900")), 45);
        QCOMPARE(slanted->opened().brushes[6].cuttingPlanes, 4);
        QCOMPARE(metBelow(slanted, {9044, 44, 1000}), "brush/6 at 84.0");
        QCOMPARE(metBelow(slanted, {9044, -44, 1000}), "nothing");
        const Brush across = turned(slanted, 45)->opened().brushes[6];
        QCOMPARE(across.planes.size(), 0);
        QCOMPARE(difference(across.extents, {32, 64, 16}, 0.01F), "");
    }

    void extentsStretchThePlanesToo() {
        const MapSnapshot opened = openSample("valley_v37.bsp");
        const Brush& before = opened->opened().brushes[2];
        const MapSnapshot map =
            edited(opened, SetProperty{{brushNumber(2)}, "extents", Vector3(2 * before.extents)});
        GeometryTotals small;
        GeometryTotals large;
        small.add(editedBrushNode(opened->state(), 2));
        large.add(editedBrushNode(map->state(), 2));
        VERIFY_NEAR(large.area / small.area, 4, 1e-3);
    }

    void aRevertGivesTheOpenedBytes() {
        const MapSnapshot opened = openSample("valley_v29.bsp");
        MapSnapshot map = edited(opened, Duplicate{{brushNumber(2)}, {0, 0, 500}});
        map = edited(edited(map, Delete{{brushNumber(0)}}),
                     Transform{{brushNumber(3)}, translationBy({1, 2, 3})});
        QVERIFY(savedBytes(map) != savedBytes(opened));
        for (const Edit& edit : editsToMatch(*map, *opened, map->changedSince(*opened))) {
            map = edited(map, edit);
        }
        QVERIFY(savedBytes(map) == savedBytes(opened));
    }

    void aPortKeepsTheEdit() {
        const MapSnapshot opened = openSample("valley_v29.bsp");
        const Scratch scratch;
        edited(opened, boxAt(opened, "9000,0,900"))
            ->convert({"port", scratch.path("out.bsp")}, Progress::unwatched());
        QCOMPARE(metBelow(openMap(scratch.path("out.bsp")), {9000, 0, 1000}), "brush/6 at 84.0");
    }

    void badRequestsAreRefused() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        VERIFY_CONTAINS(errorOf([&] { boxAt(map, "0,0,0", "1,0,1"); }), "at least");
        VERIFY_CONTAINS(errorOf([&] { boxAt(map, "0,0"); }), "centre");
        VERIFY_CONTAINS(errorOf([&] {
                            editToAdd(*map, kind::brush, {{"centre", "0,0,0"}});
                        }),
                        "extents=X,Y,Z");
        VERIFY_CONTAINS(errorOf([&] { editToAdd(*map, kind::brush, {{"size", "1"}}); }), "\"size\"");
        VERIFY_CONTAINS(errorOf([&] { edited(map, boxAt(map, "32760,0,0")); }), "32,767");
        VERIFY_CONTAINS(errorOf([&] {
                            edited(map, Insert{kind::brush, map->pack(headerAt(map, 0))});
                        }),
                        "another");
    }

    void aDamagedBrushMustGoFirst() {
        const MapSnapshot map = withLumps(openSample("valley_v37.bsp"), [](Lumps& lumps) {
            patch<std::int32_t>(lumps, lump::brushes, 32 + 28, -5);
        });
        VERIFY_CONTAINS(errorOf([&] { savedBytes(edited(map, Delete{{brushNumber(2)}})); }),
                        "brush/1 is damaged");
        QCOMPARE(brokenRules(reopened(edited(map, Delete{{brushNumber(1)}}))), "");
    }

    void mutatedPastesAreRefusedOrSound() {
        const MapSnapshot map = openSample("hollow_v37.bsp");
        const Bytes packed = map->pack(brushNumber(1));
        for (std::size_t place = 0; place < packed.size(); ++place) {
            QVERIFY(!errorOf([&] {
                         edited(map, Insert{kind::brush, Bytes(packed.begin(), packed.begin() + place)});
                     }).isEmpty());
            Bytes mutated = packed;
            mutated[place] ^= 0xFF;
            MapSnapshot after = map;
            errorOf([&] { after = edited(map, Insert{kind::brush, mutated}); });
            QCOMPARE(QString::number(place) + brokenRules(place < 80 ? reopened(after) : after),
                     QString::number(place));
        }
    }
};

TRESTLE_SUITE(BrushEditsTest)

} // namespace

} // namespace trestle::titanfall

#include "brush_edits_test.moc"
