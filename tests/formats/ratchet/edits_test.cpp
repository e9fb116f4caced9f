#include "core/base/orientation.h"
#include "formats/ratchet/tables/handles.h"
#include "tests/formats/ratchet/fixtures.h"

namespace trestle::ratchet {

class EditsTest : public QObject {
    Q_OBJECT

    Snapshot level_ = openSample();
    Handle first_ = tieAt(level_, 0);
    Handle last_ = tieAt(level_, 39);

    Snapshot with(Handle object, const char* name, const Value& value) const {
        return edited(level_, SetProperty{{object}, name, value});
    }

    QString refusal(const Edit& edit) const {
        return test::errorOf([&] { edited(level_, edit); });
    }

    std::size_t instancesOf(std::int32_t number) const {
        return valueOf(level_, classHandle(number), "instances").as<std::int64_t>();
    }

private slots:
    void propertiesReadBack() {
        const std::vector<Field> settings{{"position", Vector3(1.5F, -2, 3)},
                                          {"rotation", Vector3(10, -20, 30)},
                                          {"scale", Vector3(-2, 0.5F, 3)},
                                          {"draw_distance", 5},
                                          {"occlusion_index", 9000},
                                          {"lights", 0x8021},
                                          {"uid", 77777},
                                          {"class", 483},
                                          {"ambient_colors", Colors(64, {8, 16, 248})}};
        Snapshot level = level_;
        for (const Field& setting : settings) {
            level = edited(level, SetProperty{{first_}, setting.name, setting.value});
        }
        const Snapshot reopened = openBytes(savedBytes(level));
        for (const Field& setting : settings) {
            QCOMPARE(valueOf(reopened, findObject(*reopened, idOf(*level, first_)), setting.name),
                     setting.value);
        }
        QCOMPARE(level->changedSince(*level_), std::vector{first_});
        QCOMPARE(rulesOf(reopened), "");
    }

    void anAmbientColourIsRoundedAndKeepsItsAlphaBit() {
        const Snapshot level = with(first_, "ambient_colors.3", "255,13,0");
        QCOMPARE(tiesOf(level)[0].ambient[3], 0x8000 | 2 << 5 | 31);
        QCOMPARE(tiesOf(level)[0].ambient[4], tiesOf(level_)[0].ambient[4]);
    }

    void aMirroredShearedMatrixSurvivesMoving() {
        const Snapshot sheared = with(first_, "matrix", "-1,0.25,0,0, 0.3,1.7,0.1,0, 0,0.6,0.9,0, 1,2,3,0");
        const Snapshot moved =
            edited(edited(sheared, moveBy(first_, 0.1, 0.2, 0.3)), SetProperty{{first_}, "position.z", 9});
        StoredMatrix expected = tiesOf(sheared)[0].matrix;
        expected.setPosition({1.1F, 2.2F, 9});
        QVERIFY(tiesOf(openBytes(savedBytes(moved)))[0].matrix == expected);
    }

    void aTransformIsInWorldSpace() {
        const Eigen::Affine3d change = aboutPivot(2 * rotationFromDegrees({0, 30, 90}), {100, 100, 0});
        const Affine before = sceneOf(*level_).nodes[first_.key].transform;
        QVERIFY(sceneOf(*edited(level_, Transform{{first_}, change}))
                    .nodes[first_.key]
                    .transform.isApprox(change.cast<float>() * before));
    }

    void badValuesAreRefused() {
        VERIFY_CONTAINS(refusal(SetProperty{{first_}, "scale.y", 0}), "never zero");
        VERIFY_CONTAINS(refusal(SetProperty{{first_}, "class", 1}), "no class 1");
        VERIFY_CONTAINS(refusal(SetProperty{{first_}, "uid", valueOf(level_, last_, "uid")}),
                        "tie/39 has the uid");
        VERIFY_CONTAINS(
            refusal(SetProperty{{first_}, "occlusion_index", valueOf(level_, last_, "occlusion_index")}),
            "tie/39 has");
        VERIFY_CONTAINS(refusal(SetProperty{{first_}, "occlusion_index", 0x8000}), "outside the range");
        VERIFY_CONTAINS(refusal(SetProperty{{first_}, "occlusion_bit", 1}), "read-only");
        VERIFY_CONTAINS(refusal(SetProperty{{first_}, "matrix", "1,0,0,0,1,0,0,0,0,0,1,0,0,0,0,0"}), "flat");
        VERIFY_CONTAINS(refusal(moveBy(first_, 3e38)), "further than");
        VERIFY_CONTAINS(refusal(Transform{{first_}, Eigen::Affine3d(Eigen::Scaling(1e-30))}), "flat");
    }

    void aCopyGoesLastInItsClass() {
        const auto level = level_->clone();
        const Handle copy = level->apply(Duplicate{{first_}, {0, 0, 1}}).at(0);
        QCOMPARE(level->keyText(copy), std::to_string(instancesOf(259)));
        QCOMPARE(level->keyText(last_), "40");
        QCOMPARE(level->parent(copy), classHandle(259));
        QCOMPARE(level_->changedSince(*level), std::vector{copy});
        QVERIFY(!level_->contains(copy));
    }

    void changingClassRegroups() {
        const Snapshot level = with(last_, "class", 259);
        QCOMPARE(level->keyText(last_), std::to_string(instancesOf(259)));
        QCOMPARE(valueOf(level, last_, "occlusion_bit"), Value(1023));
        QCOMPARE(rulesOf(level), "");
    }

    void editsThatCancelOutLeaveTheBytes() {
        const Bytes original = savedBytes(level_);
        // Tie 5 has negative zeros in its matrix.
        const Handle tie = tieAt(level_, 5);
        for (const Field& away : {Field{"position", Vector3(1, 2, 3)},
                                  {"class", 483},
                                  {"uid", 999},
                                  {"occlusion_index", 999},
                                  {"matrix", "1,1,1,0,1,2,1,0,1,1,3,0,0,0,0,1"}}) {
            const Snapshot back = edited(with(tie, away.name.c_str(), away.value),
                                         SetProperty{{tie}, away.name, valueOf(level_, tie, away.name)});
            QVERIFY2(back->changedSince(*level_).empty() && savedBytes(back) == original, away.name.c_str());
        }
    }

    void revertingGivesTheOldBytes() {
        const Handle middle = tieAt(level_, 2);
        Snapshot level = edited(withCopies(with(first_, "class", 483), 1), Delete{{middle}});
        level = edited(edited(level, moveBy(last_, 1)), SetProperty{{classHandle(259)}, "far", 99});
        QCOMPARE(level->changedSince(*level_).size(), 5U);
        for (const Handle object : level->changedSince(*level_)) {
            level = edited(level, level_->contains(object)
                                      ? Edit(Insert{object.kind, level_->pack(object), object})
                                      : Delete{{object}});
        }
        QVERIFY(level->changedSince(*level_).empty());
        QVERIFY(savedBytes(level) == savedBytes(level_));
    }

    void aTieThatComesBackYieldsItsUid() {
        const Snapshot taken = edited(edited(level_, Delete{{first_}}),
                                      SetProperty{{last_}, "uid", valueOf(level_, first_, "uid")});
        const Snapshot back = edited(taken, Insert{tieKind, level_->pack(first_), first_});
        QCOMPARE(back->keyText(first_), "0");
        QCOMPARE(rulesOf(back), "");
    }

    void identifiersAreFoundWhenCountingRunsOut() {
        const Snapshot level =
            edited(with(first_, "occlusion_index", 0x7FFF), SetProperty{{first_}, "uid", INT32_MAX});
        const Snapshot grown = withCopies(level, 50);
        QCOMPARE(rulesOf(grown), "");
        for (const TieInstance& tie : tiesOf(grown)) {
            QVERIFY(tie.occlusionKey >= 0 && tie.occlusionKey < 0x8000 && tie.uid >= 0);
        }
    }

    void pastingNeedsTheClass() {
        const Insert paste{tieKind, level_->pack(first_)};
        const Snapshot pasted = edited(openSample(), paste);
        QVERIFY(tiesOf(pasted)[instancesOf(259)].matrix == tiesOf(level_)[0].matrix);
        QCOMPARE(rulesOf(pasted), "");
        VERIFY_CONTAINS(test::errorOf([&] { edited(ratchetOnly().open(sample("rac1_disc.iso"), 0), paste); }),
                        "no tie class 259");
        VERIFY_CONTAINS(refusal(Insert{tieKind, level_->pack(classHandle(259))}), "another game or kind");
        VERIFY_CONTAINS(refusal(Insert{tieClassKind, {}}), "RAC1 tie class");
        Bytes notANumber = paste.packed;
        store<float>(notANumber, notANumber.size() - tieInstanceSize() + 0x10, NAN);
        VERIFY_CONTAINS(refusal(Insert{tieKind, notANumber}), "scale");
    }

    void aPlacedTieIsLitLikeItsNeighbour() {
        // Upside down, red above and blue below in the world.
        const SlotNormals& normals = stateOf(*level_).findClass(259)->normals;
        Colors colors;
        for (int slot = 0; slot < 64; ++slot) {
            colors.push_back(normals(slot, 2) < 0 ? Color{200, 0, 0} : Color{0, 0, 200});
        }
        const auto level = level_->clone();
        for (const Field& setting : {Field{"position", "500,500,0"},
                                     {"rotation", "180,0,0"},
                                     {"lights", 0x1234},
                                     {"ambient_colors", colors}}) {
            level->apply(SetProperty{{first_}, setting.name, setting.value});
        }
        const Handle placed = level->apply(Place{classHandle(483), {501, 500, 0}}).at(0);
        const TieInstance& tie = stateOf(*level).ties()[placed.key];
        QCOMPARE(tie.lightSelector, 0x1234);
        QCOMPARE(tie.matrix.position(), Vector3(501, 500, 0));
        Eigen::Index up = 0;
        stateOf(*level).findClass(483)->normals.col(2).maxCoeff(&up);
        QCOMPARE(ambientColor(tie.ambient[up]), (Color{200, 0, 0}));
    }

    void anEmptiedLevelTakesATie() {
        const Snapshot empty = openBytes(savedBytes(edited(level_, Delete{level_->objects(tieKind)})));
        QVERIFY(empty->summary().bounds.isEmpty());
        const Snapshot level = openBytes(savedBytes(edited(empty, Place{classHandle(483), {1, 2, 3}})));
        QCOMPARE(tiesOf(level).size(), 1U);
        QCOMPARE(rulesOf(level), "");
    }

    void aSceneUpdateTouchesOnlyWhatChanged() {
        const Scene before = sceneOf(*level_);
        Scene scene = before;
        scene.nodes[1].color = {1, 2, 3};
        const Snapshot level = withCopies(edited(with(last_, "rotation.x", 45), moveBy(first_, 5)), 1);
        level->updateScene(scene, level_.get());
        QCOMPARE(scene.nodes[1].color, (Color{1, 2, 3}));
        QCOMPARE(scene.nodes[first_.key].palette, before.nodes[first_.key].palette);
        VERIFY_NEAR(scene.nodes[first_.key].sphere.centre.x(), before.nodes[first_.key].sphere.centre.x() + 5,
                    1e-4);
        QVERIFY(*scene.nodes[last_.key].palette != *before.nodes[last_.key].palette);
        const auto added = std::ranges::find(scene.nodes, Handle{0, 40}, &Node::object) - scene.nodes.begin();
        QCOMPARE(scene.nodes.at(added).model, scene.nodes[first_.key].model);
        level_->updateScene(scene, level.get());
        QVERIFY(!scene.nodes.at(added).model);
        QVERIFY(*scene.nodes[last_.key].palette == *before.nodes[last_.key].palette);
    }

    void nodesFollowDistances() {
        Scene scene = sceneOf(*level_);
        with(classHandle(259), "mid", 45)->updateScene(scene, level_.get());
        QCOMPARE(scene.nodes[first_.key].lodDistances.value_or(LodDistances()).midDistance, 45);
        QCOMPARE(sceneOf(*with(first_, "draw_distance", 5000)).nodes[first_.key].drawDistance, 720);
        QVERIFY(!scene.nodes[first_.key].skippedByGame);
        QVERIFY(sceneOf(*with(first_, "draw_distance", 0)).nodes[first_.key].skippedByGame);
        QCOMPARE(rulesOf(with(classHandle(259), "near", 1000)), "distances-order");
    }
};

TRESTLE_SUITE(EditsTest)

} // namespace trestle::ratchet

#include "edits_test.moc"
