#include "core/document/object_id.h"
#include "tests/formats/titanfall/map_support.h"
#include "tests/formats/titanfall/synthetic/synthetic_map.h"

namespace trestle::titanfall {
namespace {

struct Damage {
    const char* name;
    const char* rules;
    std::function<void(Lumps&)> apply;
    /// What is left after every fix.
    const char* unmended = "";
};

/// The offset of a field of header 17, which in the hollow samples is ground with nodes and chains.
std::size_t groundField(std::size_t offset) {
    return 17 * recordSize(lump::headers) + offset;
}

void resizeLump(Lumps& lumps, std::size_t index, int by) {
    Bytes bytes = lumps[index].copy();
    bytes.resize(bytes.size() + by);
    lumps.replace(index, bytes);
}

void setFirstGroundBevel(Lumps& lumps, const Bevel& bevel) {
    TriCollTable table = readTriColl(lumps);
    std::vector<BevelList> lists(table.headers[17].triangleCount());
    lists[0] = {bevel};
    writeBevels(table.headers[17], 17, table.bevelWidth, lists);
    writeTriColl(lumps, table, false);
}

void changeGroundGeoSets(Lumps& lumps, const std::function<void(GeoSet&)>& change) {
    Grid grid = readGrid(lumps);
    for (GeoSet& set : grid.geoSets) {
        if (set.primitive.kind == Primitive::Kind::TriColl && set.primitive.index == 17) {
            change(set);
        }
    }
    writeGrid(lumps, grid);
}

std::vector<Damage> headerDamages() {
    const auto ground = [](const Lumps& lumps) { return readTriColl(lumps).headers[17]; };
    return {
        {"vertices outside", "header-range",
         [](Lumps& lumps) { patch<std::uint32_t>(lumps, lump::headers, groundField(12), 380); }},
        {"triangles outside", "header-range",
         [](Lumps& lumps) { patch<std::uint32_t>(lumps, lump::headers, groundField(16), UINT32_MAX); }},
        {"nodes outside", "header-range",
         [](Lumps& lumps) { patch<std::uint32_t>(lumps, lump::headers, groundField(20), 1 << 30); }},
        {"bevels outside", "header-range",
         [](Lumps& lumps) { patch<std::uint32_t>(lumps, lump::headers, groundField(24), 5000); }},
        {"no triangles", "header-range",
         [](Lumps& lumps) { patch<std::uint16_t>(lumps, lump::headers, 8, 0); }},
        {"no such texture", "header-range",
         [](Lumps& lumps) { patch<std::uint16_t>(lumps, lump::headers, groundField(4), 6); }},
        {"a NaN corner", "mesh-range vertex-value",
         [=](Lumps& lumps) {
             patch<float>(lumps, lump::vertices, 12 * ground(lumps).record.firstVertex, NAN);
         },
         "mesh-range"},
        {"height bits", "height-bits",
         [](Lumps& lumps) { patch<std::uint8_t>(lumps, lump::triangles, 3, 0x30); }},
        {"scale 0", "node-scale",
         [](Lumps& lumps) { patch<float>(lumps, lump::headers, groundField(40), 0); }},
        {"NaN origin", "node-scale",
         [](Lumps& lumps) { patch<float>(lumps, lump::headers, groundField(28), NAN); }},
        {"a turned node too small", "node-bounds",
         [](Lumps& lumps) {
             patch<std::int16_t>(lumps, lump::nodes, 16 * readTriColl(lumps).headers[10].record.firstNode + 8,
                                 1);
         }},
        {"a chain overruns", "bevel-stream",
         [=](Lumps& lumps) {
             patch<std::uint16_t>(lumps, lump::bevelStarts, 2 * ground(lumps).record.firstTriangle, 60000);
         }},
        {"no such triangle", "bevel-triangle",
         [](Lumps& lumps) {
             setFirstGroundBevel(lumps, {3, 4});
         }},
        {"a wrong plane", "bevel-plane",
         [](Lumps& lumps) {
             const TriCollTable table = readTriColl(lumps);
             const Vector3 corner = table.headers[17].vertex(0);
             table.headers[7].forSoundTriangles([&](std::size_t triangle, const Triangle& other) {
                 if (frontNormal(other).cast<float>().dot(corner - other[0]) > 300) {
                     setFirstGroundBevel(lumps, {7, static_cast<std::uint32_t>(triangle)});
                 }
             });
         }},
    };
}

std::vector<Damage> tableDamages() {
    return {
        {"a part record", "lump-size", [](Lumps& lumps) { resizeLump(lumps, lump::headers, 7); }},
        {"few bevel starts", "lump-size", [](Lumps& lumps) { resizeLump(lumps, lump::bevelStarts, -4); }},
        {"many bevel starts", "lump-size", [](Lumps& lumps) { resizeLump(lumps, lump::bevelStarts, 4); }},
        {"few geo set boxes", "lump-size", [](Lumps& lumps) { resizeLump(lumps, lump::geoSetBoxes, -16); }},
        {"no primitive boxes", "lump-size", [](Lumps& lumps) { lumps.replace(lump::primitiveBoxes, {}); }},
        {"a model's cell is missing", "grid-range", [](Lumps& lumps) { resizeLump(lumps, lump::cells, -4); }},
        {"cell size 0", "grid-range", [](Lumps& lumps) { patch<float>(lumps, lump::grid, 0, 0); },
         "grid-range"},
        {"no such header", "grid-missing grid-range",
         [](Lumps& lumps) { changeGroundGeoSets(lumps, [](GeoSet& set) { set.primitive.index = 18; }); }},
        {"no such contents", "grid-missing grid-range",
         [](Lumps& lumps) { changeGroundGeoSets(lumps, [](GeoSet& set) { set.primitive.contents = 9; }); }},
        {"a small box", "grid-bounds",
         [](Lumps& lumps) { changeGroundGeoSets(lumps, [](GeoSet& set) { set.primitive.box[4] -= 4; }); }},
        {"a mixed group", "grid-straddle",
         [](Lumps& lumps) { changeGroundGeoSets(lumps, [](GeoSet& set) { set.straddleGroup = 1; }); }},
        {"a stray game lump offset", "game-lump",
         [](Lumps& lumps) { patch<std::uint32_t>(lumps, lump::game, 12, 20); }, "game-lump"},
        {"a brush's planes outside", "brush-range",
         [](Lumps& lumps) { patch<std::int32_t>(lumps, lump::brushes, 32 + 28, -5); }, "brush-range"},
        {"unclosed entity text", "entity-text", [](Lumps& lumps) { resizeLump(lumps, lump::entities, -8); },
         "entity-text"},
    };
}

class MapChecksTest : public QObject {
    Q_OBJECT

private slots:
    void aSoundMapHasNoProblems_data() { addSoundSamples(); }
    void aSoundMapHasNoProblems() {
        QFETCH(QString, sample);
        QCOMPARE(brokenRules(openSample(sample.toStdString())), "");
    }

    void syntheticMapsAreSound() {
        for (const auto& [version, headers, triangles] :
             {std::tuple(29, 30, 7777), std::tuple(37, 5, 5000), std::tuple(37, 9, 12)}) {
            const MapSnapshot map = openBytes(syntheticMap(version, headers, triangles));
            QCOMPARE(brokenRules(map), "");
            QCOMPARE(map->objects(kind::tricoll).size(), headers);
            QCOMPARE(map->opened().lumps().count(lump::triangles), triangles);
        }
    }

    void eachFaultSampleGivesItsErrorAndIsMended() {
        const QJsonObject expected = readJson(mapSample("expected.json"));
        const QStringList samples = expected.keys().filter("fault_");
        QCOMPARE(samples.size(), 5);
        for (const QString& sample : samples) {
            const MapSnapshot map = openSample(sample.toStdString());
            const std::vector<Problem> problems = map->problems(Progress::unwatched());
            const QString text = expected[sample]["problems"][0].toString();
            QCOMPARE(brokenRules(map), text.section(':', 0, 0));
            QCOMPARE(problems.size(), 1);
            QCOMPARE(problems[0].severity, Problem::Severity::Error);
            QCOMPARE(idOf(*map, problems[0].object), text.contains("header 17") ? "tricoll/17" : "lump/97");
            QCOMPARE(brokenRules(reopened(withAllFixes(map))), "");
        }
        VERIFY_CONTAINS(
            openSample("fault_not_in_grid.bsp")->problems(Progress::unwatched())[0].message.c_str(),
            "from 9 of");
    }

    void tenBitBevelsAreConvertedNotReplaced() {
        QVERIFY(savedBytes(withAllFixes(openSample("fault_v29_bevels.bsp"))) ==
                contentOf(mapSample("hollow_v37.bsp")));
    }

    void aRefiledHeaderGetsTheContentsOfItsLike() {
        const MapSnapshot mended = reopened(withAllFixes(openSample("fault_not_in_grid.bsp")));
        const MapSnapshot sound = openSample("hollow_v37.bsp");
        QCOMPARE(integerOf(mended, headerAt(mended, 17), "contents"),
                 integerOf(sound, headerAt(sound, 17), "contents"));
    }

    void eachDamageBreaksItsRuleAlone() {
        const MapSnapshot sound = openSample("hollow_v37.bsp");
        for (const std::vector<Damage>& damages : {headerDamages(), tableDamages()}) {
            for (const Damage& damage : damages) {
                const QString name = QString(damage.name) + ": ";
                const MapSnapshot map = withLumps(sound, damage.apply);
                QCOMPARE(name + brokenRules(map), name + damage.rules);
                QCOMPARE(name +
                             brokenRules(reopened(edited(map, SetProperty{{headerAt(map, 1)}, "flags", 1}))),
                         name + damage.rules);
                QCOMPARE(name + brokenRules(reopened(withAllFixes(map))), name + damage.unmended);
            }
        }
    }

    void damageElsewhereSurvivesAnEdit() {
        const MapSnapshot sound = openSample("hollow_v37.bsp");
        for (const Damage& damage : headerDamages()) {
            const MapSnapshot map = withLumps(sound, damage.apply);
            const MapSnapshot after = reopened(edited(map, Duplicate{{headerAt(map, 8)}, {0, 0, 900}}));
            QCOMPARE(damage.name + brokenRules(after), damage.name + QString(damage.rules));
        }
        const MapSnapshot map = openSample("fault_bevel_missing_header.bsp");
        const std::vector<Handle> headers = map->objects(kind::tricoll);
        QCOMPARE(brokenRules(edited(map, Duplicate{{headers.begin(), headers.begin() + 8}, {0, 0, 900}})),
                 "bevel-header");
    }

    void aStrayDirectoryEntryIsAProblem() {
        const Bytes sound = contentOf(mapSample("hollow_v37.bsp"));
        const std::uint32_t offset = readDirectory(sound).lumps[0x36].offset;
        for (const auto& [field, value, rule] :
             {std::tuple(0, 1U << 30, "lump-size"), std::tuple(4, UINT32_MAX, "lump-size"),
              std::tuple(0, offset - 1, "lump-alignment")}) {
            Bytes bytes = sound;
            store<std::uint32_t>(bytes, 16 + 16 * 0x36 + field, value);
            const MapSnapshot map = openBytes(bytes);
            QCOMPARE(brokenRules(map), rule);
            QVERIFY(savedBytes(map) == bytes);
            QCOMPARE(brokenRules(reopened(edited(map, Delete{{headerAt(map, 3)}}))), rule);
        }
    }

    void version29HasItsOwnRules() {
        const MapSnapshot map = withLumps(openSample("valley_v29.bsp"), [](Lumps& lumps) {
            patch<std::uint16_t>(lumps, lump::physicsHulls, 0, 23);
            patch<std::int16_t>(lumps, lump::nodes, 8, 1);
        });
        QCOMPARE(brokenRules(map), "node-bounds physics-count");
        QCOMPARE(map->problems(Progress::unwatched()).back().severity, Problem::Severity::Warning);
        QCOMPARE(brokenRules(reopened(withAllFixes(map))), "");
    }

    void aFixForNothingChangesNothing() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        for (const char* rule : {"node-bounds", "bevel-plane", "grid-missing", "bevel-width", "lump-size"}) {
            QVERIFY(edited(map, Fix{rule, headerAt(map, 12)})->changedSince(*map).empty());
        }
        VERIFY_CONTAINS(errorOf([&] { edited(map, Fix{"game-lump", {}}); }), "no fix");
    }

    void aCheckCanBeCancelled() {
        const MapSnapshot map = openSample("fault_node_too_small.bsp");
        Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, map->problems(progress));
        QCOMPARE(brokenRules(map), "node-bounds");
    }
};

TRESTLE_SUITE(MapChecksTest)

} // namespace

} // namespace trestle::titanfall

#include "map_checks_test.moc"
