#include "tests/formats/titanfall/map_support.h"

namespace trestle::titanfall {
namespace {

QString joinedLines(const std::vector<std::string>& lines) {
    return QString::fromStdString(fmt::format("{}", fmt::join(lines, "\n")));
}

QString disagreementsOf(const MapSnapshot& map) {
    return joinedLines(map->verify(Progress::unwatched()).disagreements);
}

class MapVerifyTest : public QObject {
    Q_OBJECT

private slots:
    void anotherCompilersChoicesAreNotes_data() { addSoundSamples(); }
    void anotherCompilersChoicesAreNotes() {
        QFETCH(QString, sample);
        const MapSnapshot map = openSample(sample.toStdString());
        const Verification result = map->verify(Progress::unwatched());
        QCOMPARE(joinedLines(result.disagreements), "");
        VERIFY_CONTAINS(joinedLines(result.notes), "different nodes");
        QCOMPARE(findField(result.totals, "triangles")->as<std::int64_t>(),
                 expectedOf(sample)["counts"].toObject()["triangles"].toInt());
        const Verification rebuilt = reopened(map, true)->verify(Progress::unwatched());
        QCOMPARE(joinedLines(rebuilt.disagreements), "");
        QVERIFY2(!joinedLines(rebuilt.notes).contains("would"), qPrintable(joinedLines(rebuilt.notes)));
    }

    void theRealMapAgrees() {
        const std::optional<Path> path = publicSamplePath("mp_crossfire.bsp");
        if (!path) {
            QSKIP("TRESTLE_PUBLIC_SAMPLES does not name a folder with mp_crossfire.bsp");
        }
        QCOMPARE(disagreementsOf(openMap(*path)), "");
    }

    void eachFaultDisagrees() {
        for (const auto& [sample, rule] : {std::pair("fault_bevel_missing_header.bsp", "bevel-header"),
                                           std::pair("fault_node_too_small.bsp", "node-bounds"),
                                           std::pair("fault_not_in_grid.bsp", "grid-missing"),
                                           std::pair("fault_v29_bevels.bsp", "bevel-width"),
                                           std::pair("fault_vertex_out_of_range.bsp", "vertex-range")}) {
            VERIFY_CONTAINS(disagreementsOf(openSample(sample)), rule);
        }
    }

    void bytesThatAreNotUnderstoodDisagree() {
        const MapSnapshot map = withLumps(openSample("valley_v29.bsp"), [](Lumps& lumps) {
            Bytes hulls = lumps[lump::physicsHulls].copy();
            append(hulls, asBytes("SECRET"));
            lumps.replace(lump::physicsHulls, hulls);
        });
        QCOMPARE(disagreementsOf(map),
                 "lump 0x46 (PHYSICS_TRIANGLES): 56 bytes are written as 50, which differ from 0x32");
    }

    void noNameOfTheMapIsTold() {
        const MapSnapshot map = withLumps(openSample("valley_v29.bsp"), [](Lumps& lumps) {
            const std::string_view partitions = "01* secret secret/too";
            lumps.replace(lump::entityPartitions, Bytes(partitions.begin(), partitions.end()));
        });
        const Verification result = map->verify(Progress::unwatched());
        const QString text = joinedLines(result.disagreements) + joinedLines(result.notes);
        VERIFY_CONTAINS(text, "entity-file gives 2 warnings");
        QVERIFY(!text.contains("secret"));
    }
};

TRESTLE_SUITE(MapVerifyTest)

} // namespace

} // namespace trestle::titanfall

#include "map_verify_test.moc"
