#include "core/base/orientation.h"
#include "core/document/object_id.h"
#include "formats/titanfall/codec/physics.h"
#include "formats/titanfall/derive/node_fit.h"
#include "tests/formats/titanfall/map_support.h"
#include "tests/formats/titanfall/synthetic/synthetic_map.h"

#include <set>

namespace trestle::titanfall {
namespace {

using BevelPairs = std::set<std::pair<Bevel, Bevel>>;

/// Each triangle with each that it names.
BevelPairs bevelPairsOf(const MapSnapshot& map) {
    const std::shared_ptr<const Collision> collision = map->collision();
    BevelPairs pairs;
    for (std::uint32_t header = 0; header < collision->table.headers.size(); ++header) {
        for (std::uint32_t triangle = 0; triangle < collision->table.headers[header].triangleCount();
             ++triangle) {
            collision->bevels(header).forBevels(triangle, [&](const Bevel& bevel) {
                pairs.emplace(Bevel{header, triangle}, bevel);
            });
        }
    }
    return pairs;
}

std::size_t bevelsBetween(const MapSnapshot& map, std::uint32_t from, std::uint32_t to) {
    return std::ranges::count_if(bevelPairsOf(map), [&](const auto& pair) {
        return pair.first.header == from && pair.second.header == to;
    });
}

/// The rule by brute force: how many (triangle, plane) pairs it asks for that the map does not list.
std::size_t unlistedPlanes(const MapSnapshot& map) {
    const std::shared_ptr<const Collision> collision = map->collision();
    std::vector<std::pair<Bevel, Triangle>> all;
    for (std::uint32_t header = 0; header < collision->table.headers.size(); ++header) {
        collision->table.headers[header].forSoundTriangles(
            [&](std::size_t triangle, const Triangle& corners) {
                all.emplace_back(Bevel{header, static_cast<std::uint32_t>(triangle)}, corners);
            });
    }
    std::size_t unlisted = 0;
    for (const auto& [name, corners] : all) {
        for (const auto& [otherName, other] : all) {
            if (std::ranges::find_first_of(corners, other) == corners.end() ||
                frontNormal(corners).z() < -0.5) {
                continue;
            }
            const Vector3d normal = frontNormal(other);
            const Vector3d heights(normal.dot((corners[0] - other[0]).cast<double>()),
                                   normal.dot((corners[1] - other[0]).cast<double>()),
                                   normal.dot((corners[2] - other[0]).cast<double>()));
            const bool listed = std::ranges::any_of(
                collision->bevels(name.header).list(name.triangle), [&](const Bevel& bevel) {
                    return frontNormal(collision->corners(bevel).value_or(
                                           Triangle{Vector3::Zero(), Vector3::Zero(), Vector3::Zero()}))
                        .isApprox(normal, 1e-5);
                });
            unlisted += heights.maxCoeff() <= 1.0 / 32 && heights.minCoeff() < -1.0 / 32 && !listed ? 1 : 0;
        }
    }
    return unlisted;
}

GeometryTotals layerTotals(const MapSnapshot& map, std::string_view layerName) {
    GeometryTotals totals;
    totals.add(sceneOf(*map), layerName);
    return totals;
}

MapSnapshot moved(const MapSnapshot& map, Handle object, const Vector3d& by) {
    return edited(map, Transform{{object}, translationBy(by)});
}

/// Header n has a hull of n % 3 bytes of value n, and header 5 has a clip entry.
MapSnapshot withPhysicsTables() {
    return withLumps(openSample("valley_v29.bsp"), [](Lumps& lumps) {
        Bytes hulls{24, 0};
        Bytes blobs;
        for (std::uint8_t header = 0; header < 24; ++header) {
            append<std::uint16_t>(hulls, header % 3 == 0 ? 0xFFFF : header % 3);
            blobs.resize(blobs.size() + header % 3, header);
        }
        append(hulls, blobs);
        lumps.replace(lump::physicsHulls, hulls);
        const std::string text =
            std::string("solid {\n}\nvtric {\n\"index\" \"5\"\n\"contents\" \"65536\"\n}\n") + '\0';
        Bytes models;
        for (const int word : {0, 4, static_cast<int>(text.size()), 1, 77}) {
            append<std::int32_t>(models, word);
        }
        append(models, asBytes(text));
        append<std::int32_t>(models, -1);
        lumps.replace(lump::physicsModels, models);
    });
}

class MapEditsTest : public QObject {
    Q_OBJECT

private slots:
    void aMoveChangesCollisionAlone_data() { addSoundSamples(); }
    void aMoveChangesCollisionAlone() {
        QFETCH(QString, sample);
        const MapSnapshot before = openSample(sample.toStdString());
        const Handle header = headerAt(before, 12);
        const MapSnapshot after = reopened(moved(before, header, {-4000, 8, 700}));
        QCOMPARE(brokenRules(after), "");
        QCOMPARE(difference(after->data(header).vertex(3),
                            before->data(header).vertex(3) + Vector3(-4000, 8, 700)),
                 "");
        QCOMPARE(layerTotals(after, "world").area, layerTotals(before, "world").area);
        QVERIFY(layerTotals(after, "world").bounds.isApprox(layerTotals(before, "world").bounds));
        QVERIFY(after->data(header).nodes == before->data(header).nodes);
        QCOMPARE(integerOf(after, header, "contents"), integerOf(before, header, "contents"));
        QVERIFY(after->collision()->grid.layout.firstColumn < before->collision()->grid.layout.firstColumn);
        QVERIFY(after->opened().brushFilings == before->opened().brushFilings);
        QVERIFY(bevelsBetween(before, 13, 12) + bevelsBetween(before, 11, 12) > 0);
        QCOMPARE(bevelsBetween(after, 13, 12) + bevelsBetween(after, 11, 12), 0);
        for (const std::size_t untouched : {0, 2, 6, 7, 10}) {
            const TriColl& old = before->data(headerAt(before, untouched));
            const TriColl& now = after->data(headerAt(after, untouched));
            QVERIFY(old.triangles == now.triangles && old.nodes == now.nodes &&
                    old.bevelWords == now.bevelWords);
        }
    }

    void movingBackGivesTheOldBytes() {
        const MapSnapshot map = openSample("valley_v29.bsp");
        const Handle header = headerAt(map, 12);
        QVERIFY(savedBytes(moved(moved(map, header, {64, 0, -8}), header, {-64, 0, 8})) == savedBytes(map));
    }

    void aRunOfItsOwnIsOverwritten() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const Handle header = headerAt(map, 12);
        const MapSnapshot once = reopened(moved(map, header, {0, 0, 50}));
        const MapSnapshot twice = reopened(moved(once, header, {0, 0, 50}));
        QVERIFY(once->opened().lumps().count(lump::vertices) > map->opened().lumps().count(lump::vertices));
        QCOMPARE(twice->opened().lumps().count(lump::vertices), once->opened().lumps().count(lump::vertices));
        QCOMPARE(twice->data(header).vertex(0).z(), map->data(header).vertex(0).z() + 100);
    }

    void neighboursGetTheirBevelsBack() {
        const MapSnapshot map = openBytes(syntheticMap(37, 9, 450));
        QCOMPARE(unlistedPlanes(map), 0);
        const Handle middle = headerAt(map, 4);
        const MapSnapshot apart = reopened(moved(map, middle, {0, 0, 512}));
        QVERIFY(bevelPairsOf(apart).size() < bevelPairsOf(map).size());
        QCOMPARE(unlistedPlanes(apart), 0);
        QVERIFY(bevelPairsOf(reopened(moved(apart, middle, {0, 0, -512}))) == bevelPairsOf(map));
        QCOMPARE(unlistedPlanes(moved(map, findObject(*map, "tricoll/4/vertex/1"), {3, 4, 40})), 0);
    }

    void aMirrorKeepsTheSolidSide() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const Handle triangle = findObject(*map, "tricoll/20/triangle/56");
        const MapSnapshot mirrored = reopened(edited(
            map, Transform{{headerAt(map, 20)}, aboutPivot(Vector3d(-1, 1, 1).asDiagonal(), {0, 0, 0})}));
        QCOMPARE(difference(valueOf(mirrored, triangle, "normal").as<Vector3>(),
                            {-0.201656F, 0.129153F, 0.970904F}),
                 "");
        QCOMPARE(brokenRules(mirrored), "");
    }

    void aVertexMovesOnceAndAlone() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const Handle vertex = findObject(*map, "tricoll/12/vertex/3");
        const MapSnapshot raised = reopened(edited(map, SetProperty{{vertex}, "position.z", 900.0F}));
        QCOMPARE(valueOf(raised, vertex, "position").as<Vector3>().z(), 900);
        QVERIFY(raised->data(vertex).vertex(4) == map->data(vertex).vertex(4));
        QCOMPARE(brokenRules(raised), "");
        const MapSnapshot both =
            edited(map, Transform{{vertex, headerAt(map, 12)}, translationBy({0, 0, 8})});
        QCOMPARE(both->data(vertex).vertex(3).z(), map->data(vertex).vertex(3).z() + 8);
    }

    void aDeleteRenumbersChainsAndKeepsHandles() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const MapSnapshot after = edited(map, Delete{{headerAt(map, 0), headerAt(map, 1)}});
        QCOMPARE(idOf(*after, headerAt(map, 12)), "tricoll/10");
        QVERIFY(headerAt(after, 10) == headerAt(map, 12) && !after->contains(headerAt(map, 1)));
        BevelPairs expected;
        for (const auto& [from, to] : bevelPairsOf(map)) {
            if (from.header >= 2) {
                expected.emplace(Bevel{from.header - 2, from.triangle}, Bevel{to.header - 2, to.triangle});
            }
        }
        QVERIFY(bevelPairsOf(reopened(after)) == expected);
        QCOMPARE(brokenRules(reopened(after)), "");
        QCOMPARE(brokenRules(reopened(edited(map, Delete{map->objects(kind::tricoll)}))), "");
    }

    void aCopyGoesLastWithTheSameContents() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const MapSnapshot after =
            reopened(edited(map, Duplicate{{headerAt(map, 0), headerAt(map, 7)}, {0, 0, 1000}}));
        QCOMPARE(integerOf(after, headerAt(after, 24), "contents"),
                 integerOf(map, headerAt(map, 0), "contents"));
        QCOMPARE(integerOf(after, headerAt(after, 25), "triangles"), 16);
        QVERIFY(bevelsBetween(after, 25, 25) > 0);
        QCOMPARE(brokenRules(after), "");
    }

    void contentsAreSetByNamedBit() {
        const MapSnapshot map = openSample("valley_v29.bsp");
        const Handle header = headerAt(map, 2);
        const MapSnapshot after = reopened(edited(map, SetProperty{{header}, "contents.titan_clip", true}));
        QCOMPARE(integerOf(after, header, "contents"), integerOf(map, header, "contents") | 0x200000);
        QCOMPARE(integerOf(after, headerAt(map, 3), "contents"),
                 integerOf(map, headerAt(map, 3), "contents"));
        QVERIFY(after->opened().lumps()[lump::bevelWords] == map->opened().lumps()[lump::bevelWords]);
        QCOMPARE(brokenRules(after), "");
    }

    void originAndScaleRefitTheNodes() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const Handle header = headerAt(map, 4);
        const MapSnapshot after = edited(edited(map, SetProperty{{header}, "scale", 2.0F}),
                                         SetProperty{{header}, "origin", "1,2,3"});
        QCOMPARE(differingLumps(map, after), "44 45");
        QVERIFY(valueOf(after, header, "scale") == Value(2.0F));
        QCOMPARE(brokenRules(after), "");
    }

    void aRevertGivesTheOldBytes() {
        const MapSnapshot map = openSample("valley_v29.bsp");
        const Handle header = headerAt(map, 12);
        const Insert revert{kind::tricoll, map->pack(header), header};
        const MapSnapshot turned =
            edited(map, Transform{{header}, aboutPivot(rotationFromDegrees({0, 0, 30}), {0, 0, 0})});
        for (const MapSnapshot& changed : {turned, edited(map, Delete{{header}})}) {
            QVERIFY(changed->changedSince(*map) == std::vector{header});
            QVERIFY(edited(changed, revert)->changedSince(*map).empty());
            QVERIFY(savedBytes(edited(changed, revert)) == savedBytes(map));
        }
        QVERIFY(savedBytes(edited(edited(map, Duplicate{{header}}), Delete{{handleOf(kind::tricoll, 24)}})) ==
                savedBytes(map));
    }

    void aHeaderIsPastedIntoAnotherMap() {
        const MapSnapshot source = openSample("valley_v29.bsp");
        const Bytes packed = source->pack(headerAt(source, 10));
        const MapSnapshot target = openSample("hollow_v37.bsp");
        for (const Handle replaces : {Handle(), headerAt(target, 12)}) {
            const MapSnapshot after = reopened(edited(target, Insert{kind::tricoll, packed, replaces}));
            QVERIFY(after->data(replaces ? replaces : headerAt(after, 18)).vertices ==
                    source->data(headerAt(source, 10)).vertices);
            QCOMPARE(brokenRules(after), "");
        }
        VERIFY_CONTAINS(errorOf([&] {
                            edited(openBytes(syntheticMap(37, 1, 8)), Insert{kind::tricoll, packed});
                        }),
                        "does not have the texture");
    }

    void aModelsHeaderMovesInTheWorld() {
        const MapSnapshot map = withLumps(openSample("valley_v37.bsp"), [](Lumps& lumps) {
            const std::string_view door = R"({ "model" "*1" "origin" "100 0 900" "angles" "0 90 0" })";
            lumps.replace(lump::entities, Bytes(door.begin(), door.end()));
        });
        Bytes packed = map->pack(headerAt(map, 20));
        packed[4] |= 2;
        store<std::uint32_t>(packed, 12, 1);
        const Handle header = handleOf(kind::tricoll, 24);
        const MapSnapshot after =
            reopened(moved(edited(map, Insert{kind::tricoll, packed}), header, {7, 0, 0}));
        QCOMPARE(integerOf(after, header, "model"), 1);
        QCOMPARE(brokenRules(after), "");
        const Trace trace = after->trace({{107 - 20.7F, 10.3F, 4000}, -Vector3::UnitZ()});
        QVERIFY(trace.hit && trace.hit->face == handleOf(kind::triangle, 24, 56) && trace.hole.empty());
        VERIFY_NEAR(trace.hit.value_or(Trace::Hit()).point.z(), 981.0838, 0.01);
    }

    void thePhysicsTablesFollowTheirHeaders() {
        const MapSnapshot map = withPhysicsTables();
        MapSnapshot after = edited(map, Duplicate{{headerAt(map, 5)}, {0, 0, 500}});
        after = edited(after, SetProperty{{headerAt(map, 9)}, "contents", 0x200000});
        after = reopened(edited(after, Delete{{headerAt(map, 1)}}));
        const Lumps& lumps = after->opened().lumps();
        const std::vector<PhysicsHull> hulls = readPhysicsHulls(lumps[lump::physicsHulls].view());
        QCOMPARE(hulls.size(), 24);
        QVERIFY(sameBytes(hulls[1].blob, Bytes{2, 2}) && hulls[2].size == 0xFFFF &&
                sameBytes(hulls[23].blob, Bytes{5, 5}));
        const PhysicsModel model = readPhysicsModels(lumps[lump::physicsModels].view()).models.at(0);
        QVERIFY((model.clips == std::vector<ClipEntry>{{4, 65536}, {23, 65536}, {8, 0x200000}}));
        QVERIFY(model.textBefore == "solid {\n}\n" && model.textAfter == std::string(1, '\0') &&
                model.data[0] == 77);

        QVERIFY(!differingLumps(map, moved(map, headerAt(map, 5), {1, 2, 3})).contains("46"));
        QVERIFY(moved(map, findObject(*map, "tricoll/5/vertex/0"), {1, 2, 3})
                    ->collision()
                    ->lumps[lump::physicsHulls]
                    .empty());
    }

    void aPhysicsLumpThatDoesNotParseIsReported() {
        const MapSnapshot map = openSample("valley_v29.bsp");
        const Scratch scratch;
        const Report report =
            edited(map, Delete{{headerAt(map, 1)}})->save(scratch.path("out.bsp"), {}, Progress::unwatched());
        VERIFY_CONTAINS(report.sections.at(0).lines.at(0).c_str(), "0x1D");
    }

    void aRebuildKeepsTheShapeAndTightensTheNodes() {
        const MapSnapshot map = openSample("hollow_v37.bsp");
        const MapSnapshot rebuilt = reopened(map, true);
        QCOMPARE(brokenRules(rebuilt), "");
        QCOMPARE(unlistedPlanes(rebuilt), 0);
        VERIFY_NEAR(layerTotals(rebuilt, "tricoll").area, layerTotals(map, "tricoll").area, 1);
        QVERIFY(rebuilt->opened().lumps()[lump::vertices] == map->opened().lumps()[lump::vertices]);
        for (const Handle node : allOfKind(*rebuilt, kind::node)) {
            QVERIFY(tightnessOf(rebuilt->data(node), node.part) > 0.99F);
        }
        for (const char* fault : {"fault_v29_bevels.bsp", "fault_node_too_small.bsp", "fault_not_in_grid.bsp",
                                  "fault_bevel_missing_header.bsp"}) {
            QCOMPARE(brokenRules(reopened(openSample(fault), true)), "");
        }
        // Ordered for the tree, four roots take about a quarter of a square tile each.
        const MapSnapshot tile = openBytes(syntheticMap(37, 1, 512));
        double covered = 0;
        for (std::size_t root = 0; root < 4; ++root) {
            covered += 4 * tile->data(headerAt(tile, 0)).nodeBox(root).extents.head<2>().prod();
        }
        QVERIFY(covered < 1.3 * 512 * 512);
    }

    void theSceneIsRebuiltOnlyWhereItChanged() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const Scene before = sceneOf(*map);
        const MapSnapshot after =
            edited(moved(map, headerAt(map, 12), {9000, 0, 0}), Delete{{headerAt(map, 3)}});
        Scene scene = before;
        after->updateScene(scene, map.get());
        std::vector<std::string> rebuilt;
        for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
            if (scene.nodes[node].model != before.nodes[node].model) {
                rebuilt.push_back(scene.layers[scene.nodes[node].layer].name);
                QVERIFY(!scene.nodes[node].model || scene.nodes[node].bounds().max().x() > 7000);
            }
        }
        QVERIFY((rebuilt == std::vector<std::string>{"grid", "tricoll", "tricoll"}));
    }
};

TRESTLE_SUITE(MapEditsTest)

} // namespace

} // namespace trestle::titanfall

#include "map_edits_test.moc"
