#include "core/base/orientation.h"
#include "core/document/object_id.h"
#include "core/editing/adding.h"
#include "core/editing/changes.h"
#include "core/editing/command.h"
#include "core/editing/query.h"
#include "tests/formats/titanfall/map_support.h"

namespace trestle::titanfall {
namespace {

using namespace std::string_literals;

const std::string handWritten =
    "ENTITIES01\r\n// the first\r\n{\r\n\t\"classname\" \"info_target\" // why\r\n"
    "\t\"origin\"   \"1 2 3\"\r\n\t\"tag\" \"caf\xE9\"\r\n\t\"tag\" \"again\"\r\n"
    "\t\"link_guid\" \"0000aaaa\"\r\n}\r\n"
    "{ \"classname\" \"script_ref\" \"origin\" \"9 9 9\" \"link_to_guid_0\" \"0000AAAA\" }\r\n\0"s;

/// The external sample, with `text` as its spawn file.
struct SpawnFile {
    explicit SpawnFile(const std::string& text = handWritten) : path(copyExternalSample(scratch)) {
        scratch.write("hollow_spawn.ent", asBytes(text));
        map = openMap(path);
        for (const Handle object : map->objects(kind::entity)) {
            if (valueOf(map, object, "partition") == Value("spawn")) {
                own.push_back(object);
            }
        }
    }

    std::string textAfter(const std::vector<Edit>& edits) const {
        saveMap(std::static_pointer_cast<const MapDocument>(applyEdits(map, edits).snapshot), path);
        return std::string(asText(contentOf(scratch.path("hollow_spawn.ent"))));
    }

    Scratch scratch;
    Path path;
    MapSnapshot map;
    std::vector<Handle> own;
};

std::string handWrittenWith(std::string_view before, std::string_view after) {
    std::string text = handWritten;
    return text.replace(text.find(before), before.size(), after);
}

const Node& nodeOfEntity(const Scene& scene, Handle object) {
    return *std::ranges::find(scene.nodes, object, &Node::object);
}

class EntityEditsTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheEditedBytesChange() {
        const SpawnFile file;
        const Handle first = file.own.at(0);
        QCOMPARE(file.textAfter({Transform{{first}, translationBy({0.5, 0, -3})}}),
                 handWrittenWith("1 2 3", "1.5 2 0"));
        QCOMPARE(file.textAfter({SetProperty{{first}, "keys.new", "a b"}}),
                 handWrittenWith("aaaa\"\r\n", "aaaa\"\r\n\t\"new\" \"a b\"\r\n"));
        QCOMPARE(file.textAfter({SetProperty{{file.own.at(1)}, "keys.x", "1"}}),
                 handWrittenWith(" }", " \"x\" \"1\" }"));
        QCOMPARE(file.textAfter({SetProperty{{first}, "keys.TAG", {}}}),
                 handWrittenWith("\t\"tag\" \"caf\xE9\"\r\n", ""));
        QCOMPARE(file.textAfter(editsToUnset(*file.map, {first}, std::array{"tag"s})),
                 handWrittenWith("\t\"tag\" \"caf\xE9\"\r\n\t\"tag\" \"again\"\r\n", ""));
        QCOMPARE(file.textAfter({Delete{{file.own.at(1)}}}),
                 handWritten.substr(0, handWritten.find("{ ")) + '\0');
        QCOMPARE(file.textAfter({}), handWritten);
        QVERIFY(contentOf(file.path) == contentOf(mapSample("external/hollow.bsp")));
    }

    void aValueCannotLeaveItsQuotes() {
        const SpawnFile file;
        for (const std::string& value :
             {"a\" \"b\" \"c"s, "a\n}\n{"s, "a\0b"s, "}"s, "a\\"s, std::string(3000, 'a')}) {
            QVERIFY(!errorOf([&] {
                         edited(file.map, SetProperty{{file.own.at(0)}, "keys.k", value});
                     }).isEmpty());
            QVERIFY(!errorOf([&] {
                         edited(file.map, SetProperty{{file.own.at(0)}, "keys." + value, "v"});
                     }).isEmpty());
            QVERIFY(!errorOf([&] { editToAdd(*file.map, kind::entity, {{"classname", value}}); }).isEmpty());
        }
    }

    void turningWritesAnglesAndScalingIsRefused() {
        const SpawnFile file;
        const Handle first = file.own.at(0);
        const MapSnapshot turned =
            edited(file.map, Transform{{first}, aboutPivot(rotationFromDegrees({0, 0, 90}), {0, 0, 0})});
        QCOMPARE(turned->state().entities[first.key].entity.value("origin"), "-2 1 3");
        QCOMPARE(turned->state().entities[first.key].entity.value("angles"), "0 90 0");
        VERIFY_CONTAINS(errorOf([&] {
                            edited(file.map, Transform{{first}, Eigen::Affine3d(Eigen::Scaling(2.0))});
                        }),
                        "not scaled");
        VERIFY_CONTAINS(errorOf([&] { edited(file.map, Delete{{findObject(*file.map, "entity/0")}}); }),
                        "worldspawn");
    }

    void newEntitiesHaveTheirIdsAfterASave() {
        const SpawnFile file;
        const Outcome outcome = applyEdits(
            file.map,
            std::vector<Edit>{editToAdd(*file.map, kind::entity,
                                        {{"classname", "one"}, {"origin", "4,5,6"}, {"partition", "env"}}),
                              editToAdd(*file.map, kind::entity,
                                        {{"classname", "two"}, {"keys.k", "v"}, {"partition", "bsp"}}),
                              Duplicate{{file.own.at(0)}}});
        const auto map = std::static_pointer_cast<const MapDocument>(outcome.snapshot);
        saveMap(map, file.path);
        const MapSnapshot again = openMap(file.path);
        QCOMPARE(again->objects(kind::entity).size(), file.map->objects(kind::entity).size() + 3);
        for (const Handle object : map->objects(kind::entity)) {
            QCOMPARE(valueOf(again, findObject(*again, idOf(*map, object)), "keys"),
                     valueOf(map, object, "keys"));
        }
        QCOMPARE(Query("keys.link_guid=0000aaaa").matches(*again).size(), 1U);
        QCOMPARE(Query("keys.origin~\"4 5 6\"").matches(*again).size(), 1U);
        const Snapshot recovered =
            applyEdits(file.map, editsToMatch(*file.map, *map, map->changedSince(*file.map))).snapshot;
        QVERIFY(recovered->changedSince(*map).empty());
    }

    void aMissingFileIsMadeAndRemovedAgain() {
        SpawnFile file;
        removeFile(file.scratch.path("hollow_spawn.ent"));
        file.map = openMap(file.path);
        QCOMPARE(
            file.textAfter({editToAdd(*file.map, kind::entity, {{"classname", "info_spawnpoint_human"}})}),
            "ENTITIES01\n{\n\"classname\" \"info_spawnpoint_human\"\n}\n\0"s);
        saveMap(file.map, file.path);
        QVERIFY(!fileExists(file.scratch.path("hollow_spawn.ent")));
    }

    void textAfterAFaultIsKeptAndNotAddedTo() {
        const SpawnFile file("{\"classname\" \"a\"}\n{ oops");
        QCOMPARE(file.textAfter({SetProperty{file.own, "classname", "b"}}), "{\"classname\" \"b\"}\n{ oops");
        VERIFY_CONTAINS(errorOf([&] { edited(file.map, Duplicate{file.own}); }), "only be partly read");
    }

    void danglingLinksAndMissingModelsAreWarnedOf() {
        const SpawnFile file;
        const QString before = brokenRules(file.map);
        QVERIFY(!before.contains("entity-link") && !before.contains("entity-model"));
        VERIFY_CONTAINS(brokenRules(edited(file.map, Delete{{file.own.at(0)}})), "entity-link");
        VERIFY_CONTAINS(brokenRules(edited(file.map, SetProperty{file.own, "keys.model", "*900"})),
                        "entity-model");
    }

    void aSpawnInsideSolidCollisionIsWarnedOf() {
        const auto isWarnedOf = [](const std::string& contents, const std::string& classname, int height) {
            const MapSnapshot map = openSample("valley_v37.bsp");
            const MapSnapshot withBox = edited(
                map, editToAdd(*map, kind::brush,
                               {{"centre", "0,0,5000"}, {"extents", "64,64,64"}, {"contents", contents}}));
            const Edit spawn =
                editToAdd(*withBox, kind::entity,
                          {{"classname", classname}, {"origin", fmt::format("0,0,{}", height)}});
            const MapSnapshot result = edited(withBox, spawn);
            return std::ranges::any_of(result->problems(Progress::unwatched()), [&](const Problem& problem) {
                return problem.rule == "spawn-in-solid" && !withBox->contains(problem.object);
            });
        };
        QVERIFY(isWarnedOf("solid", "info_spawnpoint_human", 5000));
        QVERIFY(isWarnedOf("solid", "info_spawnpoint_human", 4900));
        QVERIFY(!isWarnedOf("solid", "info_spawnpoint_human", 5060));
        QVERIFY(!isWarnedOf("solid", "info_spawnpoint_human", 4800));
        QVERIFY(isWarnedOf("solid", "info_spawnpoint_titan", 4800));
        QVERIFY(!isWarnedOf("solid", "info_target", 5000));
        QVERIFY(!isWarnedOf("0x200000", "info_spawnpoint_human", 5000));
        QVERIFY(isWarnedOf("0x200000", "info_spawnpoint_titan", 5000));
    }

    void aSpawnUnderATriangleIsWarnedOf() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const Trace ground = map->trace({{100, 100, 5000}, -Vector3::UnitZ()});
        QVERIFY(ground.hit);
        const auto warnings = [&](float depth) {
            const Vector3 place = ground.hit.value_or(Trace::Hit()).point - depth * Vector3::UnitZ();
            const Edit spawn =
                editToAdd(*map, kind::entity,
                          {{"classname", "info_spawnpoint_human"},
                           {"origin", fmt::format("{},{},{}", place.x(), place.y(), place.z())}});
            return std::ranges::count(edited(map, spawn)->problems(Progress::unwatched()), "spawn-in-solid",
                                      &Problem::rule);
        };
        QCOMPARE(warnings(30), warnings(0) + 1);
    }

    void theSceneShowsHullsTriggersAndLinks() {
        const SpawnFile file(
            "{\"classname\" \"info_spawnpoint_titan\" \"origin\" \"0 0 0\" \"teamnumber\" \"2\" "
            "\"targetname\" \"t\"}"
            "{\"classname\" \"info_spawnpoint_human\" \"origin\" \"9 0 0\" \"teamnumber\" \"3\" \"target\" "
            "\"t\"}"
            "{\"classname\" \"trigger_hurt\" \"origin\" \"100 0 0\" \"*trigger_bounds_mins\" \"-8 -8 -8\""
            "\"*trigger_bounds_maxs\" \"8 8 8\" \"*trigger_brush_0_plane_0\" \"0 0 1 2\"}");
        Scene scene = sceneOf(*file.map);
        QCOMPARE(nodeOfEntity(scene, file.own.at(0)).model->bounds.max().z(), 235);
        QCOMPARE(nodeOfEntity(scene, file.own.at(1)).model->bounds.max().z(), 72);
        QVERIFY(nodeOfEntity(scene, file.own.at(0)).color != nodeOfEntity(scene, file.own.at(1)).color);
        Box edges;
        for (const Line& line : nodeOfEntity(scene, file.own.at(2)).model->lines) {
            edges.extend(line.from);
        }
        QVERIFY(edges.isApprox(Box(Vector3(-8, -8, -8), Vector3(8, 8, 2))));
        edited(file.map, Transform{{file.own.at(0)}, translationBy({0, 0, 50})})
            ->updateScene(scene, file.map.get());
        const auto links = std::ranges::find_if(
            scene.nodes, [](const Node& node) { return node.model && node.model->name == "links"; });
        QCOMPARE(links->model->lines.at(0).to, Vector3(0, 0, 50));
    }

    void aBrushModelFollowsItsEntity() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const std::vector<Handle> owners = Query("keys.model=*1").matches(*map);
        const Handle door = findObject(*map, "brush/5");
        const MapSnapshot moved = edited(map, Transform{owners, translationBy({0, 0, 64})});
        const auto depthOfDoor = [&](const MapSnapshot& level) {
            const Vector3 above = map->frame(door).value_or(Affine::Identity()) * Vector3(0, 0, 200);
            const Trace trace = level->traceAllShapes({above, -Vector3::UnitZ()});
            return trace.hit && trace.hit->object == door && trace.hole.empty() ? trace.hit->distance : -1;
        };
        VERIFY_NEAR(depthOfDoor(map), 136, 0.01);
        VERIFY_NEAR(depthOfDoor(moved), 72, 0.01);
        Scene scene = sceneOf(*map);
        const Vector3 before = nodeOfEntity(scene, door).transform.translation();
        moved->updateScene(scene, map.get());
        for (const Scene& each : {scene, sceneOf(*moved), sceneOf(*reopened(moved))}) {
            QCOMPARE(Vector3(nodeOfEntity(each, door).transform.translation()),
                     Vector3(before + Vector3(0, 0, 64)));
        }
    }

    void aLumpIsExtractedAndReplaced() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const Handle vertices = handleOf(kind::lump, lump::vertices);
        const Bytes before = map->pack(vertices);
        QVERIFY(sameBytes(before, map->opened().lumps()[lump::vertices].view()));
        Bytes raised = before;
        for (std::size_t offset = 8; offset < raised.size(); offset += 12) {
            store<float>(raised, offset, loadUnchecked<float>(&raised[offset]) + 10);
        }
        const Handle entity = map->objects(kind::entity).back();
        const MapSnapshot replaced =
            edited(edited(map, SetProperty{{entity}, "keys.k", "v"}), Insert{kind::lump, raised, vertices});
        Scene scene = sceneOf(*map);
        const float top = nodeOfEntity(scene, headerAt(map, 0)).bounds().max().z();
        replaced->updateScene(scene, map.get());
        VERIFY_NEAR(nodeOfEntity(scene, headerAt(map, 0)).bounds().max().z(), top + 10, 0.01);
        // The game lump holds its own offset in the file.
        QCOMPARE(differingLumps(map, reopened(replaced)), "00 03 23");
        QVERIFY(savedBytes(edited(edited(map, Insert{kind::lump, raised, vertices}),
                                  Insert{kind::lump, before, vertices})) == savedBytes(map));
    }
};

} // namespace

TRESTLE_SUITE(EntityEditsTest)

} // namespace trestle::titanfall

#include "entity_edits_test.moc"
