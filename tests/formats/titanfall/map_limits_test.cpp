#include "core/base/orientation.h"
#include "core/document/object_id.h"
#include "formats/titanfall/derive/refile.h"
#include "tests/formats/titanfall/map_support.h"
#include "tests/formats/titanfall/synthetic/synthetic_map.h"

namespace trestle::titanfall {
namespace {

QString refusalOf(const MapSnapshot& map, const Edit& edit) {
    return errorOf([&] { edited(map, edit); });
}

/// A header with that many triangles, for the bevel codec alone.
TriColl blankHeader(std::size_t triangles) {
    return {.triangles = SharedBytes(Bytes(4 * triangles))};
}

class MapLimitsTest : public QObject {
    Q_OBJECT

private slots:
    void coordinatesAndNodeSpaces() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const Handle header = headerAt(map, 12);
        VERIFY_CONTAINS(refusalOf(map, Transform{{header}, translationBy({40000, 0, 0})}), "32,767");
        VERIFY_CONTAINS(
            refusalOf(map, SetProperty{{findObject(*map, "tricoll/12/vertex/0")}, "position.x", 1e30F}),
            "32,767");
        VERIFY_CONTAINS(refusalOf(map, SetProperty{{header}, "scale", 1000.0F}), "32,767");
        VERIFY_CONTAINS(refusalOf(map, SetProperty{{header}, "scale", 0.0F}), "above 0");
        VERIFY_CONTAINS(refusalOf(map, SetProperty{{header}, "origin.x", 1e6F}), "32,767");
        VERIFY_CONTAINS(refusalOf(map, SetProperty{{header}, "texture", 6}), "no texture");
    }

    void theNumberOfHeaders() {
        const MapSnapshot map = openBytes(syntheticMap(29, 8191, 8191));
        const MapSnapshot full = edited(map, Duplicate{{headerAt(map, 0)}});
        VERIFY_CONTAINS(refusalOf(full, Duplicate{{headerAt(map, 0)}}), "8192");
        VERIFY_CONTAINS(refusalOf(full, Insert{kind::tricoll, map->pack(headerAt(map, 0))}), "8192");
    }

    void theNumberOfContents() {
        MapSnapshot map = openBytes(syntheticMap(29, 300, 300));
        for (int header = 0; header < 255; ++header) {
            map = edited(map, SetProperty{{headerAt(map, header)}, "contents", 1000 + header});
        }
        VERIFY_CONTAINS(refusalOf(map, SetProperty{{headerAt(map, 299)}, "contents", 7}), "256");
        QCOMPARE(brokenRules(reopened(map)), "");
    }

    void geoSetsAreSharedBeforeTheyRunOut() {
        const auto shapes = [](int count) {
            return std::vector<NewShape>(
                count, {.contents = 1, .bounds = Box(Vector3(2, 2, 0), Vector3(1598, 1598, 9))});
        };
        const Grid grid = refiled({.layout = {16}}, 1, {}, shapes(7));
        std::size_t listings = 0;
        grid.forListings([&](std::size_t, const GeoSet&, const Primitive&) { ++listings; });
        QCOMPARE(listings, 70000);
        QVERIFY(grid.geoSets.size() <= 65535);
        VERIFY_CONTAINS(errorOf([&] { refiled({.layout = {16}}, 1, {}, shapes(210)); }),
                        "2097152 primitives");
    }

    void theMapsOwnGeoSetsAreMergedToo() {
        const auto listingsOf = [](const Grid& grid) {
            std::set<std::pair<std::size_t, std::uint32_t>> listings;
            grid.forListings([&](std::size_t cell, const GeoSet& set, const Primitive& member) {
                const TurnedBox own = unpackBox(member.box);
                if (unpackBox(set.primitive.box).distanceOutside((own.centre + own.extents).cast<float>()) <=
                    0) {
                    listings.emplace(cell, member.index);
                }
            });
            return listings;
        };
        std::vector<NewShape> shapes;
        for (std::uint16_t index = 0; index < 7; ++index) {
            shapes.push_back({.index = index,
                              .contents = 1U << index,
                              .bounds = Box(Vector3(2, 2, 0), Vector3(1598, 1598, 100.0F * index))});
        }
        Grid full = refiled({.layout = {16}}, 1, {}, std::span(shapes).first(6));
        for (GeoSet& set : full.geoSets) {
            set.straddleGroup = set.primitive.index % 2 + 1;
        }
        const Grid grid = refiled(
            full, 1, [](const Primitive& shape) { return shape.index; }, std::span(shapes).last(1));
        QVERIFY(grid.geoSets.size() <= 65535);
        QCOMPARE(listingsOf(grid).size(), 70000);
        QVERIFY(inconsistentGroups(grid).empty());
        QCOMPARE(grid.primitives.size(), 7);
        QCOMPARE(grid.contents.at(grid.geoSets.front().primitive.contents), 0x7F);
    }

    void aPrimitiveIndexHas21Bits() {
        Lumps lumps = openSample("valley_v37.bsp")->opened().lumps();
        patch<std::uint32_t>(lumps, lump::geoSets, 4, 0x7F'2345'01);
        const Grid grid = readGrid(lumps);
        QVERIFY(grid.geoSets[0].primitive.kind == Primitive::Kind::Prop);
        QCOMPARE(grid.geoSets[0].primitive.fullIndex(), 0x1F2345);
        Lumps written = lumps;
        writeGrid(written, grid);
        QVERIFY(written[lump::geoSets] == lumps[lump::geoSets]);
    }

    void aRunOfPrimitivesMayStartPast65535() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const MapSnapshot far = withLumps(map, [](Lumps& lumps) {
            Grid grid = readGrid(lumps);
            grid.primitives.insert(grid.primitives.begin(), 140000, Primitive());
            for (GeoSet& set : grid.geoSets) {
                set.primitive = set.primitive.withIndex(set.primitive.index + (set.count > 1 ? 140000 : 0));
            }
            writeGrid(lumps, grid);
        });
        QCOMPARE(brokenRules(far), "");
        const Delete edit{{headerAt(map, 3)}};
        QCOMPARE(differingLumps(edited(map, edit), edited(far, edit)), "");
    }

    void aLimitThatOnlyASaveMeetsLeavesNoFile() {
        MapSnapshot map = openBytes(syntheticMap(29, 1, 2));
        const Handle header = headerAt(map, 0);
        map = edited(map, Transform{{header},
                                    translationBy({-32700, -32700, 0}) *
                                        aboutPivot(Vector3d(2044, 2044, 1).asDiagonal(), {0, 0, 0})});
        QCOMPARE(brokenRules(map), "format-limit");
        const Scratch scratch;
        VERIFY_CONTAINS(errorOf([&] { saveMap(map, scratch.path("out.bsp")); }), "65,535 geo sets");
        QVERIFY(contentOfFolder(scratch.path()).empty());
    }

    void bevelListsOfEveryFormReadBack() {
        std::vector<BevelList> lists(5);
        for (std::uint32_t triangle = 0; triangle < 300; ++triangle) {
            lists[0].push_back({8191, 1023 - 299 + triangle});
        }
        for (std::uint32_t triangle = 0; triangle < 15; ++triangle) {
            lists[1].push_back({7, triangle});
        }
        lists[2] = {lists[1].begin(), lists[1].end() - 1};
        lists[4] = {{2, 1}, {9, 1}, {7, 3}};
        for (const int width : {10, 11}) {
            TriColl header = blankHeader(5);
            writeBevels(header, 7, width, lists);
            QCOMPARE(header.word(1).bevelCount(), TriangleWord::chain);
            QCOMPARE(header.word(2).bevelCount(), 14);
            for (std::size_t triangle = 0; triangle < lists.size(); ++triangle) {
                QVERIFY(BevelReader(header, 7, width).list(triangle) == lists[triangle]);
            }
        }
    }

    void bevelListsPastTheFormat() {
        const auto refusal = [](std::size_t triangles, const BevelList& list) {
            TriColl header = blankHeader(triangles);
            return errorOf([&] { writeBevels(header, 0, 10, std::vector<BevelList>(triangles, list)); });
        };
        VERIFY_CONTAINS(refusal(1, {{0, 1024}}), "1024 triangles");
        VERIFY_CONTAINS(refusal(1, {{8192, 0}}), "8192 headers");
        VERIFY_CONTAINS(refusal(1, BevelList(128)), "limit is 127");
        VERIFY_CONTAINS(refusal(700, BevelList(100)), "65,535");
    }

    void aValueThatIsAlsoAChainsHeadKeepsBothMeanings() {
        TriColl header = blankHeader(2);
        writeBevels(header, 12, 10, {{{13, 54}}, {}});
        Bytes words = header.triangles.copy();
        store<std::uint32_t>(words, 4, header.word(1).withBevelCount(1).bits);
        header.triangles = SharedBytes(words);
        recodeBevels(header, 12, 10, 11, [](std::uint32_t number) { return number; });
        QVERIFY((BevelReader(header, 12, 11).list(0) == BevelList{{13, 54}}));
        QVERIFY((BevelReader(header, 12, 11).list(1) == BevelList{{12, 641}}));
    }

    void aMapPastALimitIsRefusedByItsSizes() {
        const Scratch scratch;
        const Path map = copyExternalSample(scratch);
        const auto refusalWith = [&](const Path& file, std::uint64_t size) {
            const Bytes before = contentOf(file);
            std::filesystem::resize_file(file, size);
            QString refusal = errorOf([&] { openMap(map); });
            writeFile(file, before);
            return refusal;
        };
        VERIFY_CONTAINS(refusalWith(map, largestMap + 1), "the limit is 2 GiB");
        VERIFY_CONTAINS(
            refusalWith(externalLumpPath(map, lump::headers), 44 * 65537),
            "0045.bsp_lump: lump 0x45 (TRICOLL_HEADERS): it has 65537 records; the limit is 65536");
        VERIFY_CONTAINS(refusalWith(externalLumpPath(map, 0x62), largestMap), ".bsp_lump files have");
        VERIFY_CONTAINS(refusalWith(entityFilePath(map, "env"), 1 << 30), "hollow_env.ent");

        Directory directory = readDirectory(contentOf(map));
        directory.lumps[lump::meshes] = {directorySize, 1 << 30};
        const Path lone = scratch.write("lone.bsp", writeDirectory(directory));
        std::filesystem::resize_file(lone, directorySize + (1 << 30));
        VERIFY_CONTAINS(errorOf([&] { openMap(lone); }), "the limit is 262144");
    }

    void headersThatAllClaimOneRunAreCutShort() {
        const MapSnapshot map = withLumps(openBytes(syntheticMap(37, 1, 1000)), [](Lumps& lumps) {
            Bytes records;
            for (int copy = 0; copy < 500; ++copy) {
                append(records, lumps[lump::headers].view());
            }
            lumps.replace(lump::headers, records);
        });
        QVERIFY(map->data(headerAt(map, 0)).hasGeometry() && !map->data(headerAt(map, 499)).hasGeometry());
        VERIFY_CONTAINS(brokenRules(map), "header-range");
    }
};

TRESTLE_SUITE(MapLimitsTest)

} // namespace

} // namespace trestle::titanfall

#include "map_limits_test.moc"
