#include "core/document/object_id.h"
#include "core/editing/adding.h"
#include "core/editing/changes.h"
#include "core/editing/command.h"
#include "core/editing/outline.h"
#include "formats/totem/codec/names.h"
#include "formats/totem/codec/world.h"
#include "formats/totem/level/handles.h"
#include "formats/totem/shape/topology.h"
#include "tests/formats/totem/stored_rules.h"
#include "tests/robustness/dice.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

namespace trestle::totem {
namespace {

Snapshot withEdit(const Snapshot& level, const Edit& edit) {
    return applyEdits(level, {&edit, 1}).snapshot;
}

Snapshot withSet(const Snapshot& level, std::string_view id, const char* property, const char* value) {
    return withEdit(level, SetProperty{{findObject(*level, id)}, property, value});
}

Snapshot withPatchAdded(const Snapshot& level, const Record& fields) {
    return withEdit(level, editToAdd(*level, patchKind, fields));
}

QString anyBrokenRule(const Document& level) {
    const RawArchive saved(savedBytes(level));
    return brokenRule(saved) + brokenTreeRule(saved) + rulesOf(level);
}

Matrix4 worldOf(const Document& level, std::string_view id) {
    return level.frame(findObject(level, id))->matrix();
}

std::size_t borderCurves(const Surface& surface) {
    const Topology topology(surface);
    std::size_t count = 0;
    for (std::size_t curve = 0; curve < surface.curves.size(); ++curve) {
        count += topology.patchesOfCurve[curve].size() == 1 ? 1 : 0;
    }
    return count;
}

std::vector<Edit> randomStructureEdit(const Document& level, test::Dice& dice) {
    const auto anyOf = [&](std::uint32_t kind) {
        const std::vector<Handle> all = allOfKind(level, kind);
        return all.at(dice.below(all.size()));
    };
    const auto offset = [&] {
        return Eigen::Vector3d(static_cast<double>(dice.below(60)) - 30, 1,
                               static_cast<double>(dice.below(60)) - 30);
    };
    switch (dice.below(10)) {
    case 0:
        return {Duplicate{{anyOf(nodeKind), anyOf(nodeKind)}, offset()}};
    case 1:
        return {Delete{{anyOf(nodeKind)}}};
    case 2:
        return {SetProperty{{anyOf(nodeKind)}, "parent", anyOf(nodeKind)}};
    case 3:
        return {
            SetProperty{{anyOf(nodeKind)}, "resource", dice.oneIn(2) ? anyOf(surfaceKind) : anyOf(fileKind)}};
    case 4:
        return {SetProperty{{anyOf(nodeKind)}, "name", fmt::format("named {}", dice.below(5))}};
    case 5:
        return {Delete{{anyOf(patchKind), anyOf(patchKind)}}};
    case 6:
        return {Transform{{anyOf(dice.oneIn(2) ? nodeKind : pointKind)}, translationBy(offset() / 8)}};
    case 7:
        return level.copyEdits(std::array{anyOf(nodeKind)});
    default:
        return level.extrusionEdits(std::array{anyOf(patchKind), anyOf(patchKind)});
    }
}

class StructureTest : public QObject {
    Q_OBJECT

private slots:
    void theCheckerPassesTheSamplesAndSeesABrokenLink() {
        const RawArchive raw(sampleBytes(gameCubeSample));
        QCOMPARE(brokenTreeRule(raw) + brokenTreeRule(RawArchive(sampleBytes(ps2Sample))), "");
        NodeRecord node = raw.node("DOME0.T3DNODE");
        node.previousSibling = 0;
        QCOMPARE(brokenTreeRule(raw.with("DOME0.T3DNODE", node)), "a child names the one before");
        const ByteView world = raw.payload(raw.find(".TWORLD"));
        QVERIFY(sameBytes(writeWorld(readWorld(world, gameCubeOrder), gameCubeOrder), world));
    }

    void aCopyHasDescendantsNamesAndCellsOfItsOwn() {
        const Snapshot level = openSample(gameCubeSample);
        const Snapshot copied =
            withEdit(level, Duplicate{{findObject(*level, "node/TOP"), findObject(*level, "node/CRATE")},
                                      {-50, 0, 0}});
        QCOMPARE(copied->objects(nodeKind).size(), 12);
        QCOMPARE(copied->changedSince(*level).size(), 2);
        QCOMPARE(anyBrokenRule(*copied), "");

        const test::Scratch scratch;
        copied->save(scratch.path("A.DGC"), {}, Progress::unwatched());
        const Snapshot again = openPath(scratch.path("A.DGC"));
        QVERIFY(again->parent(findObject(*again, "node/TOP_1")) == findObject(*again, "node/CRATE_1"));
        VERIFY_NEAR(worldOf(*again, "node/TOP_1")(0, 3), worldOf(*level, "node/TOP")(0, 3) - 50, 1e-3);
        const std::string before(asText(sampleBytes("totem/LVL_1.NGC")));
        const std::string after(asText(test::contentOf(scratch.path("A.NGC"))));
        QVERIFY(after.starts_with(before.substr(0, before.size() - 1)) &&
                after.ends_with(std::string("\"\r\n\0", 4)));
        VERIFY_CONTAINS(QString::fromStdString(after), "3DNODEFAMILY>TOP_1.LODDATA");
        // The grid has 8 cells over 180 units, from -90.
        const RawArchive raw(test::contentOf(scratch.path("A.DGC")));
        const World world = readWorld(raw.payload(raw.find(".TWORLD")), gameCubeOrder);
        const auto entry = std::ranges::find(world.display.entries,
                                             hashName(again->keyText(findObject(*again, "node/CRATE_1"))),
                                             &NodeGrid::Entry::node);
        QVERIFY(entry != world.display.entries.end());
        QCOMPARE(entry->cell % 8,
                 static_cast<int>((worldOf(*again, "node/CRATE_1")(0, 3) - 1.8F + 90) * 8 / 180));
    }

    void deletingTakesDescendantsAndCanBeReverted() {
        const Snapshot level = openSample(gameCubeSample);
        const Snapshot fewer = withEdit(level, Delete{{findObject(*level, "node/PROPS0")}});
        QCOMPARE(fewer->objects(nodeKind).size(), 6);
        QCOMPARE(anyBrokenRule(*fewer), "");
        QVERIFY(savedBytes(*edited(fewer, editsToMatch(*fewer, *level, fewer->changedSince(*level)))) ==
                sampleBytes(gameCubeSample));
        const Snapshot more = withEdit(level, Duplicate{{findObject(*level, "node/PROPS0")}});
        QVERIFY(savedBytes(*edited(more, editsToMatch(*more, *level, more->changedSince(*level)))) ==
                sampleBytes(gameCubeSample));
    }

    void anotherParentKeepsThePlaceInTheWorld() {
        const Snapshot level = openSample(ps2Sample);
        const Snapshot moved = withSet(level, "node/CRATE", "parent", "dome0");
        QVERIFY(moved->parent(findObject(*moved, "node/CRATE")) == findObject(*moved, "node/DOME0"));
        QVERIFY(worldOf(*moved, "node/TOP").isApprox(worldOf(*level, "node/TOP"), 1e-4F));
        QCOMPARE(anyBrokenRule(*moved), "");

        Outline outline;
        outline.show(moved);
        const Outline::Group& nodes = outline.groups().front();
        const auto place =
            std::ranges::find(nodes.members, findObject(*moved, "node/TOP")) - nodes.members.begin();
        QCOMPARE(nodes.depths.at(place), 5);
        QVERIFY(nodes.members.at(place - 1) == findObject(*moved, "node/CRATE"));
    }

    void anotherResourceBringsItsInstanceData() {
        const Snapshot level = withSet(withSet(openSample(gameCubeSample), "node/CRATE", "resource", "TUBE0"),
                                       "node/DOME0", "resource", "CRATE.TMESH");
        const RawArchive raw(savedBytes(*level));
        QCOMPARE(raw.node(">CRATE.T3DNODE").surfaceData->bounds.size(),
                 raw.surface("TUBE0.TSURFACE").patches.size());
        QCOMPARE(raw.node("DOME0.T3DNODE").dataType, meshDataType);
        QCOMPARE(anyBrokenRule(*level), "");
    }

    void whatWouldBreakTheTreeIsRefused() {
        const Snapshot level = openSample(gameCubeSample);
        VERIFY_CONTAINS(test::errorOf([&] { withSet(level, "node/DISTRICT0", "parent", "DOME0"); }),
                        "a loop");
        VERIFY_CONTAINS(test::errorOf([&] { withSet(level, "node/DOME0", "parent", "DOME0"); }), "a loop");
        VERIFY_CONTAINS(test::errorOf([&] { withSet(level, "node/DOME0", "name", "tube0"); }), "is taken");
        VERIFY_CONTAINS(test::errorOf([&] { withSet(level, "node/DOME0", "resource", "CRATE"); }),
                        "may mean");
        VERIFY_CONTAINS(test::errorOf([&] { withSet(level, "node/DOME0", "resource", "file/SAND.TGA"); }),
                        "none of these");
        VERIFY_CONTAINS(test::errorOf([&] { withEdit(level, Delete{{findObject(*level, "node/ROOT")}}); }),
                        "the root");
        VERIFY_CONTAINS(test::errorOf([&] {
                            withSet(level, "node/DOME0", "name", "BBCBBBBCBBBCBBCBBCCCBCBBBCBBCCCBBB");
                        }),
                        "the same hash as DB:>LEVELS>LVL_1>3DNODEFAMILY>TUBE0");
        const Snapshot unknown =
            RawArchive(sampleBytes(gameCubeSample)).with(".TWORLD", Bytes(40, 0xFF)).open();
        VERIFY_CONTAINS(test::errorOf([&] { withEdit(unknown, Delete{{findObject(*unknown, "node/TOP")}}); }),
                        "cannot be read");
    }

    void neighboursThatAreExtrudedShareTheirSeam() {
        const Snapshot level = openSample(gameCubeSample);
        const Surface before = RawArchive(sampleBytes(gameCubeSample)).surface("HILLS0.TSURFACE");
        std::vector<Handle> all = allOfKind(*level, patchKind);
        std::erase_if(all,
                      [&](Handle patch) { return patch.key != findObject(*level, "surface/HILLS0").key; });
        const std::vector<Edit> edits = level->extrusionEdits(all);
        QCOMPARE(edits.size(), borderCurves(before));
        const Snapshot wider = edited(level, edits);
        const Surface after = RawArchive(savedBytes(*wider)).surface("HILLS0.TSURFACE");
        QCOMPARE(after.patches.size(), before.patches.size() + edits.size());
        // Each of the four corners leaves a notch of two sides.
        QCOMPARE(borderCurves(after), borderCurves(before) + 8);
        for (std::size_t patch = before.patches.size(); patch < after.patches.size(); ++patch) {
            QVERIFY(cornerNormal(*rimOf(after, after.patches[patch]), 2, after.vertices).y() > 0);
            QVERIFY(after.normals.at(after.patches[patch].normals[2]).y() > 0);
        }
        QCOMPARE(anyBrokenRule(*wider), "");
        QVERIFY(changesBetween(*level, *wider).at(0).properties ==
                std::vector{fmt::format("{} patches added", edits.size())});
    }

    void aHoleIsClosedByOnePatch() {
        const Snapshot level = openSample(gameCubeSample);
        const Trace::Hit hit = *level->trace({{-12, 100, 8}, -Vector3::UnitY()}).hit;
        const Snapshot holed = withEdit(level, Delete{{hit.face}});
        QVERIFY(!holed->trace({{-12, 100, 8}, -Vector3::UnitY()}).hit);
        const Snapshot mended = withPatchAdded(holed, {{"position", fmt::format("-12,{},8", hit.point.y())}});
        const Trace again = mended->trace({{-12, 100, 8}, -Vector3::UnitY()});
        VERIFY_NEAR(again.hit.value().distance, hit.distance, 1e-3);
        QCOMPARE(again.hole, "");
        QCOMPARE(borderCurves(RawArchive(savedBytes(*mended)).surface("HILLS0.TSURFACE")),
                 borderCurves(RawArchive(sampleBytes(gameCubeSample)).surface("HILLS0.TSURFACE")));
        VERIFY_CONTAINS(test::errorOf([&] {
                            withPatchAdded(level, {{"from", idOf(*level, hit.face)}});
                        }),
                        "a neighbour on every side");
    }

    void aChangeIsNamedByWhatMoved() {
        const Snapshot level = openSample(gameCubeSample);
        const Snapshot moved = edited(withSet(level, "surface/DOME0/patch/2", "material", "SAND"),
                                      {moveBy({findObject(*level, "surface/DOME0/point/7")}, 0, 1, 0)});
        QCOMPARE(fmt::format("{}", fmt::join(changesBetween(*level, *moved).at(0).properties, ", ")),
                 "moved point 7, material of patch 2");
    }

    void anyEditsKeepLinksSeamsAndBounds_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < std::max(qEnvironmentVariableIntValue("TRESTLE_SEEDS"), 12); ++seed) {
            QTest::addRow("%d", seed) << seed;
        }
    }

    void anyEditsKeepLinksSeamsAndBounds() {
        QFETCH(int, seed);
        test::Dice dice(seed);
        const Snapshot opened = openSample(seed % 2 == 0 ? gameCubeSample : ps2Sample);
        Snapshot level = opened;
        Scene scene = sceneOf(*level);
        int made = 0;
        for (int tried = 0; tried < 200 && made < 16; ++tried) {
            const Snapshot before = level;
            test::errorOf([&] { level = applyEdits(level, randomStructureEdit(*level, dice)).snapshot; });
            if (level != before) {
                level->updateScene(scene, before.get());
                QCOMPARE(++made % 4 == 0 ? anyBrokenRule(*level) : "", "");
            }
        }
        QCOMPARE(made, 16);
        QCOMPARE(sceneDifference(scene, sceneOf(*level)), "");
        const Snapshot back = edited(level, editsToMatch(*level, *opened, level->changedSince(*opened)));
        QVERIFY(savedBytes(*back) == savedBytes(*opened));
    }
};

TRESTLE_SUITE(StructureTest)

} // namespace
} // namespace trestle::totem

#include "structure_test.moc"
