#include "core/base/orientation.h"
#include "core/editing/changes.h"
#include "formats/totem/codec/material.h"
#include "formats/totem/shape/topology.h"
#include "tests/formats/totem/stored_rules.h"
#include "tests/formats/totem/synthetic/synthetic_archive.h"
#include "tests/support/geometry_totals.h"
#include "tests/support/suite.h"

#include <random>

namespace trestle::totem {
namespace {

Eigen::Matrix3d stretch(double x, double y, double z) {
    return Eigen::Vector3d(x, y, z).asDiagonal();
}

Edit randomEdit(const Document& level, std::mt19937& dice) {
    const auto number = [&](double reach) { return (static_cast<double>(dice() % 2001) / 1000 - 1) * reach; };
    const auto any = [&](const char* kind) {
        const std::vector<Handle> all = allOfKind(level, findKind(level, kind));
        return all[dice() % all.size()];
    };
    const Eigen::Vector3d vector{number(1), number(1), number(1)};
    switch (dice() % 8) {
    case 0:
        return Transform{{any("point"), any("point")}, translationBy(40 * vector)};
    case 1:
        return Transform{{any("grip"), any("grip"), any("node")}, translationBy(6 * vector)};
    case 2:
        return Transform{{any("grip")}, aboutPivot(rotationFromDegrees(30 * vector), vector)};
    case 3:
        return SetProperty{{any("node")}, "rotation", Vector3(180 * vector.cast<float>())};
    case 4:
        return SetProperty{{any("node")}, "scale", Vector3(Vector3::Ones() + vector.cast<float>() / 2)};
    case 5:
        return SetProperty{{any("point")}, "position", Vector3(20 * vector.cast<float>())};
    case 6:
        return SetProperty{{any("face")}, "material", valueOf(level, any("patch"), "material")};
    default:
        return Transform{{any("node"), any("node")}, translationBy(10 * vector)};
    }
}

std::size_t changedPayloads(const RawArchive& before, const RawArchive& after) {
    std::map<Id, ByteView> payloads;
    for (std::uint32_t file = 0; file < before.archive.entries.size(); ++file) {
        payloads[before.archive.entries[file].name] = before.payload(file);
    }
    std::size_t count = 0;
    for (std::uint32_t file = 0; file < after.archive.entries.size(); ++file) {
        count += sameBytes(payloads.at(after.archive.entries[file].name), after.payload(file)) ? 0 : 1;
    }
    return count;
}

} // namespace

class EditsTest : public QObject {
    Q_OBJECT

private slots:
    void aPointMovesAloneAndOnlyItsPatchesAreRefreshed() {
        const Handle hills = named(*level_, "surface", "HILLS0.TSURFACE");
        const Surface before = raw_.surface("HILLS0.TSURFACE");
        const std::uint16_t corner = before.curves[before.walls[0].curve].start;
        const RawArchive saved(
            savedBytes(*edited(level_, {moveBy({partOf(*level_, hills, "point", corner)}, 0, 60, 0)})));
        const Surface after = saved.surface("HILLS0.TSURFACE");
        QCOMPARE(brokenRule(saved), "");
        std::vector<Vector3> vertices = before.vertices;
        vertices[corner].y() += 60;
        QVERIFY(after.vertices == vertices);
        std::vector<Eigen::Vector3d> sums(after.normals.size(), Eigen::Vector3d::Zero());
        for (std::size_t patch = 0; patch < after.patches.size(); ++patch) {
            const Rim rim = *rimOf(after, after.patches[patch]);
            const bool touched = std::ranges::count(rim, corner) > 0;
            QCOMPARE(after.patches[patch].coneDistance,
                     touched ? coneOff : before.patches[patch].coneDistance);
            QCOMPARE(after.tail->bounds[patch].box.toCube != before.tail->bounds[patch].box.toCube, touched);
            QVERIFY(after.tail->bounds[patch].unknown == before.tail->bounds[patch].unknown);
            for (std::size_t i = 0; i < 4; ++i) {
                sums[after.patches[patch].normals[i]] += cornerNormal(rim, i, after.vertices);
            }
        }
        int renewed = 0;
        for (std::size_t normal = 0; normal < sums.size(); ++normal) {
            if (after.normals[normal] != before.normals[normal]) {
                QCOMPARE(test::difference(after.normals[normal], sums[normal].normalized().cast<float>()),
                         "");
                ++renewed;
            }
        }
        QCOMPARE(renewed, 1);
        QCOMPARE(saved.node("HILLS0.T3DNODE").flags, 0x40050U);
        QCOMPARE(saved.node("ROOT.T3DNODE").flags, 0x40041U);
        QCOMPARE(changedPayloads(raw_, saved), 4U);
    }

    void aGripMovesInTheWorldWithItsHandles() {
        const Handle dome = node("DOME0_SMALL");
        const std::vector<Grip> before = level_->grips(dome);
        const Surface surface = raw_.surface("DOME0.TSURFACE");
        const Curve curve = surface.curves[20];
        const Snapshot moved =
            edited(level_, {moveBy({before[curve.start].part, before[curve.startHandle].part}, 1, 2, 3)});
        const std::vector<Grip> after = moved->grips(dome);
        std::size_t count = 0;
        for (std::size_t i = 0; i < after.size(); ++i) {
            if (after[i].position != before[i].position) {
                QCOMPARE(test::difference(after[i].position - before[i].position, {1, 2, 3}), "");
                QCOMPARE(test::difference(moved->frame(after[i].part)->translation(), after[i].position), "");
                QCOMPARE(after[i].isHandle, i != curve.start);
                ++count;
            }
        }
        QCOMPARE(count, 1 + Topology(surface).curvesOfPoint[curve.start].size());
    }

    void smoothingKeepsOppositeHandlesInLine() {
        const Snapshot level = openBytes(syntheticArchive(2));
        const std::vector<Grip> before = level->grips(level->objects(0)[0]);
        const auto near = [&](float x) {
            return std::ranges::min(before, {}, [x](const Grip& grip) {
                return std::hypot(grip.position.x() - x, grip.position.z() - 4);
            });
        };
        const Edit drag = moveBy({near(5.3F).part}, 0, 1, 0.5);
        std::vector<Edit> edits = level->smoothingEdits(std::get<Transform>(drag));
        edits.insert(edits.begin(), drag);
        const Snapshot moved = edited(level, edits);
        const auto arm = [&](float x) -> Vector3 {
            return moved->frame(near(x).part)->translation() - near(4).position;
        };
        QCOMPARE(test::difference(arm(2.7F).normalized(), -arm(5.3F).normalized()), "");
        VERIFY_NEAR(arm(2.7F).norm(), (near(2.7F).position - near(4).position).norm(), 1e-4);
        QVERIFY(level->smoothingEdits(std::get<Transform>(moveBy({near(4).part}, 0, 1, 0))).empty());
        QVERIFY(level->smoothingEdits(std::get<Transform>(moveBy({near(6.7F).part}, 0, 1, 0))).empty());
    }

    void descendantsFollowOnce() {
        const Eigen::Affine3d change = aboutPivot(2 * rotationFromDegrees({10, 20, 30}), {1, 2, 3});
        const Snapshot moved = edited(level_, {Transform{{node("DOME0"), node("PROPS0")}, change}});
        for (const char* name : {"PROPS0", "DOME0", "DOME0_SMALL", "TUBE0"}) {
            QVERIFY(
                moved->frame(node(name))->isApprox(change.cast<float>() * *level_->frame(node(name)), 1e-5F));
        }
        const RawArchive saved(savedBytes(*moved));
        QCOMPARE(brokenRule(saved), "");
        QVERIFY(saved.node("DOME0.T3DNODE").pose == raw_.node("DOME0.T3DNODE").pose);
        QCOMPARE(saved.node("PROPS0.T3DNODE").flags, 0x40045U);
        QCOMPARE(changedPayloads(raw_, saved), 6U);
    }

    void setsThePose() {
        const Snapshot set = edited(level_, {SetProperty{{node("DOME0")}, "rotation", "10,20,30"},
                                             SetProperty{{node("DOME0")}, "scale.x", "-2"},
                                             SetProperty{{node("DOME0")}, "world_position", "1,2,3"}});
        const Snapshot again = RawArchive(savedBytes(*set)).open();
        QCOMPARE(test::difference(valueOf(*again, node("DOME0"), "rotation").as<Vector3>(), {10, 20, 30}),
                 "");
        QVERIFY(valueOf(*again, node("DOME0"), "scale") == Vector3(-2, 1, 1));
        QCOMPARE(test::difference(again->frame(node("DOME0"))->translation(), {1, 2, 3}), "");
    }

    void refusesWhatTheGameCannotStore() {
        const auto refusal = [&](const Edit& edit) { return test::errorOf([&] { edited(level_, {edit}); }); };
        VERIFY_CONTAINS(refusal(Transform{{node("CRATE")}, aboutPivot(stretch(2, 1, 1), {0, 0, 0})}),
                        "shear");
        QCOMPARE(refusal(Transform{{node("CRATE")}, aboutPivot(stretch(1, -2, 1), {0, 0, 0})}), "");
        VERIFY_CONTAINS(refusal(SetProperty{{node("CRATE")}, "scale.y", "0"}), "flatten");
        VERIFY_CONTAINS(refusal(moveBy({node("CRATE")}, 1e30, 0, 0)), "past");
        VERIFY_CONTAINS(refusal(moveBy({partOf(*level_, node("DOME0"), "grip", 0)}, 1e30, 0, 0)), "further");
        const Snapshot loose = openSample(looseSample);
        VERIFY_CONTAINS(test::errorOf([&] { edited(loose, {moveBy(loose->objects(0), 1, 0, 0)}); }), "loose");
    }

    void keepsTheQuaternionOrderOfTheFile() {
        RawArchive raw = raw_;
        for (const Handle object : level_->objects(0)) {
            NodeRecord record = raw.node(level_->keyText(object));
            std::rotate(record.pose.rotation.begin(), record.pose.rotation.begin() + 1,
                        record.pose.rotation.end());
            raw = raw.with(level_->keyText(object), record);
        }
        QCOMPARE(rulesOf(*raw.open()), "");
        const RawArchive saved(
            savedBytes(*edited(raw.open(), {SetProperty{{node("CRATE")}, "rotation", "90,0,0"}})));
        QVERIFY(saved.node("CRATE.T3DNODE").pose.rotation.isApprox(Eigen::Vector4f(1, 0, 0, 1).normalized()));
    }

    void setsAMaterialAndTextureCoordinates() {
        const Handle face = partOf(*level_, node("HILLS0"), "face", 5);
        const RawArchive saved(
            savedBytes(*edited(level_, {SetProperty{{face}, "material", "DB:>LEVELS>LVL_1>GLASS.TMATANIM"},
                                        SetProperty{{face}, "texcoords.3", "7.5"}})));
        Surface wanted = raw_.surface("HILLS0.TSURFACE");
        wanted.patches[5].materialAnim = raw_.id("GLASS.TMATANIM");
        wanted.patches[5].texcoords[1].y() = 7.5F;
        QVERIFY(saved.bytes == raw_.with("HILLS0.TSURFACE", wanted).bytes);
    }

    void patchesThatOnlyCollideHaveALayerOfTheirOwn() {
        MaterialRecord glass = readMaterial(raw_.payload(raw_.find("GLASS.TMATERIAL")), gameCubeOrder);
        glass.flags |= collisionOnlyFlag;
        const Snapshot level = raw_.with("GLASS.TMATERIAL", writeMaterial(glass, gameCubeOrder)).open();
        const Handle face = partOf(*level, node("HILLS0"), "face", 5);
        const Snapshot hidden = edited(level, {SetProperty{{face}, "material", raw_.id("GLASS.TMATANIM")}});
        Scene scene = sceneOf(*level);
        hidden->updateScene(scene, level.get());
        QCOMPARE(sceneDifference(scene, sceneOf(*hidden)), "");
        const auto drawn = std::ranges::find(scene.nodes, node("HILLS0"), &Node::object);
        QCOMPARE(drawn[0].model->lods[0].triangleCount(), 47U * 128);
        QCOMPARE(drawn[1].model->lods[0].triangleCount(), 128U);
        QVERIFY(!scene.layers[drawn[1].layer].shownAtFirst);
        QVERIFY(hidden->facePart(node("HILLS0"), 47) == face);
        QVERIFY(!hidden->facePart(node("HILLS0"), 48));
    }

    void aDragReplacesOnlyTheChunksThatItTouches() {
        const Snapshot level = openBytes(syntheticArchive(32));
        QCOMPARE(rulesOf(*level), "");
        const Scene before = sceneOf(*level);
        const Snapshot moved =
            edited(level, {moveBy({partOf(*level, level->objects(0)[0], "grip", 4 * 33 + 9)}, 0, 3, 0)});
        Scene scene = before;
        moved->updateScene(scene, level.get());
        QCOMPARE(sceneDifference(scene, sceneOf(*moved)), "");
        for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
            QCOMPARE(scene.nodes[i].model != before.nodes[i].model, i == 0 || i == 2);
        }
    }

    void tracesOntoTheFaceThatIsLit() {
        const Ray ray{{-20, 50, 7}, -Vector3::UnitY()};
        const Trace trace = level_->trace(ray);
        QVERIFY(trace.hit && trace.hit->object == node("HILLS0") && trace.hit->normal.y() > 0 &&
                trace.hole.empty());
        const Overlay lit = level_->overlay(trace.hit->face, {});
        QVERIFY(std::ranges::any_of(lit.faces, [&](const auto& face) {
            return intersect(ray, face.corners) == trace.hit->distance;
        }));
        const Snapshot raised = edited(level_, {moveBy({node("DISTRICT0")}, 0, 5, 0)});
        VERIFY_NEAR(raised->trace(ray).hit->distance, trace.hit->distance - 5, 1e-3);
        QVERIFY(!level_->trace({ray.origin, Vector3::UnitY()}).hit);
    }

    void eachOverlayCanBeShownAlone() {
        OverlayOptions none;
        for (const OverlayChoice& choice : level_->overlayChoices()) {
            none.switchedOff.push_back(choice.name);
        }
        QVERIFY(level_->overlay(node("HILLS0"), none).bounds().isEmpty());
        for (const std::string& name : none.switchedOff) {
            OverlayOptions one = none;
            std::erase(one.switchedOff, name);
            const Box shown = level_->overlay(named(*level_, "surface", "HILLS0.TSURFACE"), one).bounds();
            QVERIFY2(!shown.isEmpty() && shown.exteriorDistance(level_->summary().bounds) == 0, name.c_str());
        }
    }

    void anyEditsLeaveNothingStale() {
        for (unsigned seed = 0; seed < 40; ++seed) {
            std::mt19937 dice(seed);
            const char* sample = seed % 2 == 0 ? gameCubeSample : ps2Sample;
            const Snapshot opened = openSample(sample);
            Snapshot level = opened;
            Scene scene = sceneOf(*level);
            for (int step = 0; step < 8; ++step) {
                const Snapshot next = edited(level, {randomEdit(*level, dice)});
                next->updateScene(scene, level.get());
                level = next;
            }
            const RawArchive saved(savedBytes(*level));
            QCOMPARE(QString::number(seed) + brokenRule(saved) + rulesOf(*level) + rulesOf(*saved.open()),
                     QString::number(seed));
            QCOMPARE(sceneDifference(scene, sceneOf(*level)), "");
            const std::vector<Handle> changed = level->changedSince(*opened);
            const Snapshot reverted = edited(level, editsToMatch(*level, *opened, changed));
            QVERIFY(reverted->changedSince(*opened).empty());
            QVERIFY(savedBytes(*reverted) == sampleBytes(sample));
            QVERIFY(savedBytes(*edited(opened, editsToMatch(*opened, *level, changed))) == saved.bytes);
        }
    }

private:
    Handle node(const std::string& name) const { return named(*level_, "node", ">" + name + ".T3DNODE"); }

    Snapshot level_ = openSample(gameCubeSample);
    RawArchive raw_{sampleBytes(gameCubeSample)};
};

TRESTLE_SUITE(EditsTest)

} // namespace trestle::totem

#include "edits_test.moc"
