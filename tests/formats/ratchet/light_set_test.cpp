#include "formats/ratchet/scenery/level_scene.h"
#include "tests/formats/ratchet/fixtures.h"

namespace trestle::ratchet {

class LightSetTest : public QObject {
    Q_OBJECT

    static Snapshot reddened(const Snapshot& level) {
        return edited(level, SetProperty{level->objects(findKind(*level, "light-set")), "color_a", "2,0,0"});
    }

private slots:
    void anEditChangesOnlyItsWordsInBothCopies() {
        const Snapshot level = openSample();
        Dissected expected = dissectedSample();
        expected.poke<float>(Section::Lights, 0x10 + 0x40 + 0x34, 0.25F);
        const Dissected saved(savedBytes(
            edited(level, SetProperty{{findObject(*level, "light-set/1")}, "direction_b.y", 0.25F})));
        QVERIFY(saved.gameplay == expected.gameplay && saved.gameplay != dissectedSample().gameplay);
        QVERIFY(saved.core == expected.core);
    }

    void everyEditableGameSavesIt() {
        for (const char* name : {"rac1_level.wad", "rac2_level.wad", "rac3_level.wad"}) {
            const Snapshot saved = openBytes(savedBytes(reddened(ratchetOnly().open(sample(name)))));
            QVERIFY(valueOf(saved, findObject(*saved, "light-set/0"), "color_a") == Value(Vector3(2, 0, 0)));
        }
    }

    void theSceneIsLitAsTheSavedLevelIs() {
        const Snapshot level = openSample();
        const Snapshot red = reddened(level);
        const Scene before = sceneOf(*level);
        Scene updated = before;
        red->updateScene(updated, level.get());
        const Scene saved = sceneOf(*openBytes(savedBytes(red)));
        QCOMPARE(updated.nodes.size(), saved.nodes.size());
        std::set<std::size_t> relit;
        for (std::size_t index = 0; index < updated.nodes.size(); ++index) {
            if (const Node& node = updated.nodes[index]; node.palette) {
                QVERIFY(*node.palette == *saved.nodes[index].palette);
                relit.insert(*node.palette != *before.nodes[index].palette ? node.layer : SIZE_MAX);
            }
        }
        QVERIFY(relit.contains(tiesLayer));
    }

    void itCanBeRevertedButNotAddedOrRemoved() {
        const Snapshot level = openSample();
        const Handle set = findObject(*level, "light-set/0");
        const Snapshot changed = edited(level, SetProperty{{set}, "back_factor_a", -0.125F});
        QVERIFY(changed->changedSince(*level) == std::vector{set});
        QVERIFY(savedBytes(edited(changed, Insert{set.kind, level->pack(set), set})) == savedBytes(level));
        VERIFY_CONTAINS(test::errorOf([&] {
                            edited(level, Insert{set.kind, level->pack(set), {}});
                        }),
                        "cannot be added");
        VERIFY_CONTAINS(test::errorOf([&] { edited(level, Delete{{set}}); }), "cannot be deleted");
        VERIFY_CONTAINS(test::errorOf([&] {
                            edited(level, SetProperty{{set}, "color_a", "-1,0,0"});
                        }),
                        "color_a");
    }
};

TRESTLE_SUITE(LightSetTest)

} // namespace trestle::ratchet

#include "light_set_test.moc"
