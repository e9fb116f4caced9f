#include "tests/formats/titanfall/map_support.h"

namespace trestle::titanfall {
namespace {

Report convertMap(const MapSnapshot& map, const char* name, const Path& target,
                  const std::vector<Path>& folders = {}) {
    return map->convert({name, target, folders}, Progress::unwatched());
}

QString sectionOf(const Report& report, std::string_view name) {
    const auto section = std::ranges::find(report.sections, name, &Report::Section::name);
    return section == report.sections.end() ? "" : fmt::format("{}", fmt::join(section->lines, "\n")).c_str();
}

/// Only the fields that a port reads.
Bytes standInModel() {
    Bytes bytes(600);
    store<std::uint32_t>(bytes, 332, 1);
    store<std::uint32_t>(bytes, 400, 420);
    store<std::uint32_t>(bytes, 420 + 32, 100);
    storeVector(bytes, 524, {-40, -10, 0});
    storeVector(bytes, 536, {40, 10, 30});
    return bytes;
}

class MapConvertTest : public QObject {
    Q_OBJECT

private slots:
    void theValleyPortsToItsTwin() {
        const Scratch scratch;
        const MapSnapshot source = openSample("valley_v29.bsp");
        const Report report = convertMap(source, "port", scratch.path("ported.bsp"));
        const MapSnapshot ported = openMap(scratch.path("ported.bsp"));
        const MapSnapshot twin = openSample("valley_v37.bsp");
        const Lumps& lumps = ported->opened().lumps();
        QCOMPARE(lumps.version, 37);
        QCOMPARE(differingLumps(source, ported), "23 45 61 68 69");
        for (const std::size_t index : {lump::triangles, lump::nodes, lump::headers, lump::bevelStarts,
                                        lump::bevelWords, lump::probeReferences}) {
            QVERIFY2(lumps[index] == twin->opened().lumps()[index], lumpTitle(index).c_str());
        }
        QVERIFY(sameBytes(lumps[lump::game].view().subspan(16),
                          twin->opened().lumps()[lump::game].view().subspan(16)));
        QVERIFY(lumps[lump::realTimeLights].copy() ==
                Bytes(source->opened().lumps()[lump::realTimeLights].size() / 4 * 9));
        QCOMPARE(brokenRules(ported), "");
        VERIFY_CONTAINS(sectionOf(report, "converted"), "24 TriColl headers");
        VERIFY_CONTAINS(sectionOf(report, "dropped"), "real-time lights");
        VERIFY_CONTAINS(sectionOf(report, "not_done"), "will not be solid");
        VERIFY_CONTAINS(sectionOf(report, "materials"), "WORLD\\SAMPLE\\GRASS");
        VERIFY_CONTAINS(sectionOf(report, "models"), "models/sample/fern.mdl");
    }

    void aPortFoldsInItsExternalLumps() {
        const Scratch scratch;
        const Path path = copyExternalSample(scratch);
        convertMap(openMap(path), "port", path);
        QCOMPARE(contentOfFolder(scratch.path()).size(), 3);
        const MapSnapshot ported = openMap(path);
        QCOMPARE(brokenRules(ported), "");
        QVERIFY(ported->opened().lumps()[lump::vertices] ==
                openSample("hollow_v37.bsp")->opened().lumps()[lump::vertices]);
    }

    void aPortRefitsFailingNodes() {
        const Scratch scratch;
        const MapSnapshot map = withLumps(openSample("valley_v29.bsp"), [](Lumps& lumps) {
            patch<std::int16_t>(lumps, lump::nodes, 8, 1);
        });
        VERIFY_CONTAINS(sectionOf(convertMap(map, "port", scratch.path("ported.bsp")), "converted"),
                        "tricoll/3: mended node-bounds");
        QCOMPARE(brokenRules(openMap(scratch.path("ported.bsp"))), "");
    }

    void propsAreFiledFromTheirModels() {
        const Scratch scratch;
        createFolder(scratch.path("empty"));
        createFolder(scratch.path("game/models/sample"));
        scratch.write("game/models/sample/crate.mdl", standInModel());
        const Report report = convertMap(openSample("valley_v29.bsp"), "port", scratch.path("ported.bsp"),
                                         {scratch.path("empty"), scratch.path("game")});
        QVERIFY(!sectionOf(report, "not_done").contains("crate.mdl"));
        const MapSnapshot ported = openMap(scratch.path("ported.bsp"));
        QCOMPARE(brokenRules(ported), "");
        const Grid& grid = ported->opened().collision->grid;
        const std::vector<Filing> filings = filingsOf(grid, Primitive::Kind::Prop, 5);
        QCOMPARE(filings[0].contents.value_or(0),
                 0xEB0280 & ~ported->opened().props.props[0].contentsToRemove());
        QVERIFY(!filings[1].contents);
        // Prop 0 is at (-607.875, 654.625, 50.625) with a yaw of 113 degrees.
        const auto set = std::ranges::find_if(grid.geoSets, [](const GeoSet& some) {
            return some.primitive.kind == Primitive::Kind::Prop && some.primitive.index == 0;
        });
        QVERIFY((set->primitive.box == PackedBox{-608, 655, 66, -32768, 26, 43, 17, 0}));

        scratch.write("game/models/sample/crate.mdl", Bytes(100));
        VERIFY_CONTAINS(sectionOf(convertMap(openSample("valley_v29.bsp"), "port", scratch.path("ported.bsp"),
                                             {scratch.path("game")}),
                                  "not_done"),
                        "crate.mdl");
    }

    void whatCannotBePortedIsRefused() {
        const Scratch scratch;
        const auto refusal = [&](const MapSnapshot& map, const std::vector<Path>& folders) {
            return errorOf([&] { convertMap(map, "port", scratch.path("out.bsp"), folders); });
        };
        const MapSnapshot old = openSample("valley_v29.bsp");
        VERIFY_CONTAINS(refusal(openSample("valley_v37.bsp"), {}), "already");
        VERIFY_CONTAINS(refusal(old, {scratch.path("nowhere")}), "no such folder");
        VERIFY_CONTAINS(
            refusal(
                withLumps(old, [](Lumps& lumps) { patch<std::uint32_t>(lumps, lump::game, 20, 1 << 30); }),
                {}),
            "static props");
        QVERIFY(contentOfFolder(scratch.path()).empty());
    }

    void aNorthstarModHasEveryLumpAsAFile() {
        const Scratch scratch;
        convertMap(openSample("external/hollow.bsp"), "northstar-mod", scratch.path("Me.\"Hollow\""));
        const Path folder = scratch.path("Me.\"Hollow\"");
        QCOMPARE(readJson(folder / "mod.json")["Name"].toString(), "Me.\"Hollow\"");
        const MapSnapshot map = openMap(folder / "mod/maps/hollow.bsp");
        QCOMPARE(map->opened().lumps().version, 37);
        QCOMPARE(brokenRules(map), "");
        for (const Handle object : map->objects(kind::lump)) {
            QVERIFY(map->opened().files.externalLumps.at(object.key) ==
                    map->opened().files.innerLump(object.key));
        }
        writeFile(folder / "mod.json", asBytes("mine"));
        convertMap(openSample("hollow_v37.bsp"), "northstar-mod", folder);
        QCOMPARE(asText(contentOf(folder / "mod.json")), "mine");
    }
};

TRESTLE_SUITE(MapConvertTest)

} // namespace

} // namespace trestle::titanfall

#include "map_convert_test.moc"
