#include "core/editing/adding.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/missions.h"
#include "formats/ratchet/codec/place_grids.h"
#include "formats/ratchet/codec/wad.h"
#include "tests/formats/ratchet/gameplay/populated.h"
#include "tests/formats/ratchet/gameplay/stored_mobys.h"
#include "tests/support/geometry_totals.h"
#include "tests/support/test_files.h"

namespace trestle::ratchet {
namespace {

Snapshot withNewObject(const Snapshot& level, const char* kind, const Record& fields) {
    return edited(level, editToAdd(*level, findKind(*level, kind), fields));
}

/// Of the last copy of the gameplay, which is not the one that is shown if there are two.
ByteReader lastStored(const Snapshot& level, Section section) {
    const OpenedLevel& opened = stateOf(*level).opened();
    return readSection(opened.gameplay.back().fileOf(section), section, opened.game).value();
}

class ObjectEditsTest : public QObject {
    Q_OBJECT

private slots:
    void everyKindMovesAndIsCopied_data() { addPopulatedRows(); }
    void everyKindMovesAndIsCopied() {
        for (const char* kind :
             {"path", "cuboid", "sphere", "cylinder", "camera", "sound", "point-light", "tie", "shrub"}) {
            Snapshot level = populatedLevel();
            const std::vector<Handle> all = everyOne(level, kind);
            const Vector3 before = valueOf(level, all.front(), "position").as<Vector3>();
            level = edited(level, moveBy(all.front(), 1, 2, 3));
            level = savedAndOpened(edited(level, Duplicate{{all.front()}, {0, 0, 4}}));
            QCOMPARE(everyOne(level, kind).size(), all.size() + 1);
            for (const float height : {3.0F, 7.0F}) {
                QVERIFY2(std::ranges::any_of(everyOne(level, kind),
                                             [&](Handle object) {
                                                 return test::difference(
                                                            valueOf(level, object, "position").as<Vector3>(),
                                                            before + Vector3(1, 2, height), 0.02F)
                                                     .isEmpty();
                                             }),
                         kind);
            }
            QCOMPARE(faultsOf(level), "");
            QVERIFY(storedMobysOf(savedBytes(level)).mobys ==
                    storedMobysOf(savedBytes(populatedLevel())).mobys);
        }
    }

    void whatPvarsNameByNumberIsOnlyAppended() {
        const Snapshot level = openPopulated("populated_rac1.wad");
        for (const std::string kind : {"path", "cuboid", "sphere", "cylinder"}) {
            VERIFY_CONTAINS(test::errorOf([&] { without(level, kind + "/0"); }), "by number");
            const Snapshot added = withNewObject(level, kind.c_str(), {{"position", "90,91,40"}});
            const std::string last = fmt::format("{}/{}", kind, everyOne(level, kind).size());
            QCOMPARE(valueAt(savedAndOpened(added), last, "position"), Value(Vector3(90, 91, 40)));
            QVERIFY(savedBytes(without(added, last)) == savedBytes(level));
        }
    }

    void aVolumesInverseAndAnglesFollowItsMatrix_data() { addPopulatedRows(); }
    void aVolumesInverseAndAnglesFollowItsMatrix() {
        const Snapshot level = savedAndOpened(withValue(
            withValue(populatedLevel(), "cuboid/0", "rotation", "0,0,90"), "cuboid/0", "scale", "2,4,8"));
        const ByteReader stored = lastStored(level, Section::Cuboids);
        QCOMPARE(test::difference(stored.readVector(0x10, "column"), {0, 2, 0}), "");
        QCOMPARE(test::difference(stored.readVector(0x50, "column"), {0, -0.25, 0}), "");
        QCOMPARE(test::difference(stored.readVector(0x60, "column"), {0.5, 0, 0}), "");
        QCOMPARE(test::difference(stored.readVector(0x80, "angles"), {0, 0, 1.5708F}), "");
    }

    void pointsAreAddedAndRemoved_data() { addPopulatedRows(); }
    void pointsAreAddedAndRemoved() {
        const Snapshot level = populatedLevel();
        const auto pointOf = [](const Snapshot& state, int path, int point) {
            return valueAt(state, fmt::format("path/{}/point/{}", path, point), "position").as<Vector3>();
        };
        const Vector3 between = (pointOf(level, 0, 0) + pointOf(level, 0, 1)) / 2;
        const Snapshot added = savedAndOpened(edited(level, Place{findObject(*level, "path/0"), between}));
        QCOMPARE(pointOf(added, 0, 1), between);
        QCOMPARE(pointOf(added, 0, 2), pointOf(level, 0, 1));
        QCOMPARE(pointOf(added, 1, 0), pointOf(level, 1, 0));
        const Snapshot removed = savedAndOpened(without(added, "path/0/point/0"));
        QCOMPARE(pointOf(removed, 0, 0), between);
        QCOMPARE(valueAt(removed, "path/0", "points"), valueAt(level, "path/0", "points"));
    }

    void theCellsOfPointLightsFollowThem() {
        const auto moved = [](const char* name) {
            return savedAndOpened(withValue(withValue(openPopulated(name), "point-light/1", "radius", 2),
                                            "point-light/1", "position", "328,168,40"));
        };
        const Snapshot first = moved("populated_rac1.wad");
        const ByteReader grid = lastStored(first, Section::LightGrid);
        const int list = grid.read<std::int32_t>(0x10 + 4 * (64 * 10 + 20), "cell");
        QCOMPARE(grid.read<std::int32_t>(0x10 + list, "count"), 1);
        QCOMPARE(grid.read<std::int32_t>(0x14 + list, "light"), 1);
        const Snapshot sequel = moved("populated_rac3.wad");
        const ByteReader masks = lastStored(sequel, Section::PointLights);
        QCOMPARE(masks.read<std::uint8_t>(0x10 + 16 * 20, "column"), 2);
        QCOMPARE(masks.read<std::uint8_t>(0x10 + 16 * (64 + 10), "row"), 2);
        QCOMPARE(masks.read<std::uint8_t>(0x10 + 16 * 21, "column"), 0);
    }

    void theLimitOfPointLightsIsNamed() {
        Snapshot level = openPopulated("populated_rac3.wad");
        VERIFY_CONTAINS(test::errorOf([&] {
                            for (int light = 0; light < 128; ++light) {
                                level = withNewObject(level, "point-light", {{"position", "90,90,40"}});
                            }
                        }),
                        "room for 127 point lights");
    }

    void settingsAreSavedAndShown_data() { addPopulatedRows(); }
    void settingsAreSavedAndShown() {
        const Snapshot level = populatedLevel();
        const Snapshot foggy = withValue(withValue(level, "settings/0", "fog_color", "#102030"), "settings/0",
                                         "death_height", -4);
        QCOMPARE(allRulesOf(withValue(foggy, "settings/0", "ship_path", 2)), "");
        QCOMPARE(allRulesOf(withValue(level, "settings/0", "ship_path", 3)), "settings-invalid");
        QCOMPARE(allRulesOf(withValue(level, "settings/0", "fog_far", 1)), "settings-invalid");
        Scene scene = sceneOf(*level);
        foggy->updateScene(scene, level.get());
        QCOMPARE(scene.fog.value().color, (Color{0x10, 0x20, 0x30}));
        const Snapshot saved = savedAndOpened(foggy);
        QCOMPARE(lastStored(saved, Section::Settings).read<std::int32_t>(0x10, "green"), 0x20);
        QCOMPARE(lastStored(saved, Section::Settings).read<float>(0x28, "death height"), -4.0F);
    }

    void bothCopiesOfDeadlockedsArtAreWritten() {
        const Snapshot level = openPopulated("populated_rac4.wad");
        const Bytes file =
            savedBytes(edited(level, Duplicate{{tieAt(level, 0)}, {0, 0, 3}}, BakedCollision::Follows));
        const Snapshot saved = openBytes(file);
        const ByteView second =
            ByteView(file).subspan(sectorSize * loadUnchecked<std::int32_t>(&file[deadlockedArtField]));
        QVERIFY(decompressWad({second, "art"}, maxGameplayBytes) ==
                stateOf(*saved).opened().shownGameplay().bytes);
        QCOMPARE(everyOne(saved, "tie").size(), everyOne(level, "tie").size() + 1);
        QVERIFY(storedMobysOf(file) == storedMobysOf(savedBytes(level)));
        QCOMPARE(faultsOf(saved), "");
    }
};

} // namespace

TRESTLE_SUITE(ObjectEditsTest)

} // namespace trestle::ratchet

#include "object_edits_test.moc"
