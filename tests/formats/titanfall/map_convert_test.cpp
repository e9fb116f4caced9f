#include "core/io/safe_save.h"
#include "formats/titanfall/codec/model_file.h"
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
Bytes standInModel(std::uint32_t version = 52) {
    Bytes bytes(600);
    std::ranges::copy(asBytes("IDST"), bytes.begin());
    store<std::uint32_t>(bytes, 4, version);
    if (version == 53) {
        store<std::uint32_t>(bytes, 336, 8);
        store<std::uint32_t>(bytes, 408, 520);
    } else {
        store<std::uint32_t>(bytes, 332, 1);
        store<std::uint32_t>(bytes, 400, 420);
        store<std::uint32_t>(bytes, 420 + 32, 100);
    }
    store<std::uint32_t>(bytes, 520, 2);
    storeVector(bytes, 524, {-40, -10, 0});
    storeVector(bytes, 536, {40, 10, 30});
    return bytes;
}

Bytes objectReferences(std::initializer_list<std::uint16_t> objects) {
    Bytes bytes;
    for (const std::uint16_t object : objects) {
        append<std::uint16_t>(bytes, object);
    }
    return bytes;
}

Report exportMod(const MapSnapshot& map, const Path& folder, const char* name = "",
                 const char* version = "") {
    return map->convert({"northstar-mod", folder, {}, {{"name", name}, {"version", version}}},
                        Progress::unwatched());
}

std::string textOfFile(const Path& path) {
    return std::string(asText(contentOf(path)));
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
        QCOMPARE(differingLumps(source, ported), "23 45 61 64 68 69 78");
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
                        "tricoll/3: fixed node-bounds");
        QCOMPARE(brokenRules(openMap(scratch.path("ported.bsp"))), "");
    }

    void aPortIsNotPutInPlaceBeforeItIsFixed() {
        const Scratch scratch;
        const MapSnapshot map = withLumps(openSample("valley_v29.bsp"), [](Lumps& lumps) {
            patch<std::int16_t>(lumps, lump::nodes, 8, 1);
        });
        const Path target = scratch.path("ported.bsp");
        int failing = 0;
        while (runWithFault(failing++, Fault::ForGood, [&] { convertMap(map, "port", target); })) {
            QVERIFY(!fileExists(target) || brokenRules(openMap(target)).isEmpty());
        }
        QVERIFY(failing > 6);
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

    void aModelIsReadByItsVersion() {
        const Scratch scratch;
        const auto read = [&](const Bytes& bytes) {
            return readModelCollision(File(scratch.write("a.mdl", bytes)));
        };
        QCOMPARE(read(standInModel(53)).bounds.max(), Vector3(40, 10, 30));
        QCOMPARE(read(standInModel(53)).contents, 8);
        VERIFY_CONTAINS(errorOf([&] { read(standInModel(49)); }), "version 49");
        VERIFY_CONTAINS(errorOf([&] { read(Bytes(600)); }), "not a model file");
        Bytes animated = standInModel();
        store<std::uint32_t>(animated, 520, 0);
        VERIFY_CONTAINS(errorOf([&] { read(animated); }), "no static collision");
    }

    void propsAreNumberedFromAMultipleOf64() {
        const Scratch scratch;
        const auto portedWith = [&](std::uint32_t base, std::uint16_t inShadows) {
            convertMap(withLumps(openSample("valley_v29.bsp"),
                                 [&](Lumps& lumps) {
                                     patch<std::uint32_t>(lumps, 0x7B, 8, base);
                                     lumps.replace(0x78, objectReferences({0, 28, 29, 33, 64}));
                                     lumps.replace(0x64, objectReferences({inShadows, 3}));
                                 }),
                       "port", scratch.path("ported.bsp"));
            return openMap(scratch.path("ported.bsp"))->opened().lumps();
        };
        QVERIFY(portedWith(29, 30)[0x78].copy() == objectReferences({0, 28, 64, 68, 99}));
        QVERIFY(portedWith(29, 30)[0x64].copy() == objectReferences({65, 3}));
        QVERIFY(portedWith(64, 30)[0x78].copy() == objectReferences({0, 28, 29, 33, 64}));
        VERIFY_CONTAINS(errorOf([&] { portedWith(29, 65530); }), "object 65530 would become 65565");
    }

    void aPortReportsBreakables() {
        const Scratch scratch;
        const MapSnapshot map = withLumps(openSample("valley_v29.bsp"), [](Lumps& lumps) {
            const ByteView text = asBytes(R"({ "classname" "func_breakable_surf" })");
            lumps.replace(lump::entities, {text.begin(), text.end()});
        });
        VERIFY_CONTAINS(sectionOf(convertMap(map, "port", scratch.path("out.bsp")), "not_done"),
                        "func_breakable");
    }

    void whatCannotBePortedIsRefused() {
        const Scratch scratch;
        const auto refusal = [&](const MapSnapshot& map, const std::vector<Path>& folders) {
            return errorOf([&] { convertMap(map, "port", scratch.path("out.bsp"), folders); });
        };
        const MapSnapshot old = openSample("valley_v29.bsp");
        VERIFY_CONTAINS(refusal(openSample("valley_v37.bsp"), {}), "already");
        VERIFY_CONTAINS(refusal(old, {scratch.path("nowhere")}), "the model folder does not exist");
        VERIFY_CONTAINS(
            refusal(
                withLumps(old, [](Lumps& lumps) { patch<std::uint32_t>(lumps, lump::game, 20, 1 << 30); }),
                {}),
            "static props");
        QVERIFY(contentOfFolder(scratch.path()).empty());
    }

    void aNorthstarModHasEveryLumpAsAFile() {
        const Scratch scratch;
        const char* name = QSysInfo::productType() == "windows" ? "Me.'Hollow'" : "Me.\"Hollow\"";
        const Path folder = scratch.path(name);
        convertMap(openSample("external/hollow.bsp"), "northstar-mod", folder);
        QCOMPARE(readJson(folder / "mod.json")["Name"].toString(), name);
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
        VERIFY_CONTAINS(sectionOf(exportMod(map, folder), "warnings"),
                        "mod.json: is not a valid JSON object");
        VERIFY_CONTAINS(errorOf([&] { exportMod(map, folder, "", "2.0.0"); }), "version cannot be set");
    }

    void aModHasWhatTheLauncherNeeds() {
        const Scratch scratch;
        const auto aliasFor = [&](const std::string& name) {
            const Path folder = scratch.path(name);
            exportMod(openMap(scratch.write(name + ".bsp", contentOf(mapSample("hollow_v37.bsp")))), folder,
                      " Me.Map ", "1.2.0");
            const Path paks = folder / "paks/rpak.json";
            return fileExists(paks) ? readJson(paks)["Aliases"].toObject() : QJsonObject();
        };
        QCOMPARE(aliasFor("MP_New"), (QJsonObject{{"mp_new.rpak", "mp_forwardbase_kodai.rpak"}}));
        QVERIFY(contentOfFolder(scratch.path("MP_New/mod/maps")).contains("mp_new.bsp"));
        const QJsonObject manifest = readJson(scratch.path("MP_New/mod.json"));
        QCOMPARE(manifest["Name"], "Me.Map");
        QCOMPARE(manifest["Version"], "1.2.0");
        QCOMPARE(manifest["RequiredOnClient"], true);
        QCOMPARE(aliasFor("mp_coliseum_column2"),
                 (QJsonObject{{"mp_coliseum_column2.rpak", "mp_coliseum_column.rpak"}}));
        QVERIFY(aliasFor("mp_glitch").isEmpty() && aliasFor("mp_lobby").isEmpty());
        VERIFY_CONTAINS(
            errorOf([&] { exportMod(openSample("hollow_v37.bsp"), scratch.path("bad"), "a\nb"); }),
            "one line");
        QVERIFY(!fileExists(scratch.path("bad")));
    }

    void aSecondExportKeepsWhatTheUserWrote() {
        const Scratch scratch;
        const MapSnapshot map = openSample("hollow_v37.bsp");
        const Path folder = scratch.path("mod");
        exportMod(map, folder);
        const std::string rest =
            " // \"Version\": \"0\"\n"
            "  \"Scripts\": [{\"Version\": \"x\\\"}\", \"Path\": \"a//b\"},], /* } */ \"Name\": \"Mine\",\n"
            "  \"Version\" : ";
        scratch.write("mod/mod.json", asBytes("{" + rest + "\"0.1\", }"));
        scratch.write("mod/paks/rpak.json", asBytes(R"({"Preload": {"a.rpak": false},})"));
        const MapSnapshot changed = edited(map, Delete{{headerAt(map, 0)}});
        exportMod(changed, folder, "", "0.2");
        QCOMPARE(textOfFile(folder / "mod.json"), "{\n    \"RequiredOnClient\": true," + rest + "\"0.2\", }");
        QCOMPARE(textOfFile(folder / "paks/rpak.json"),
                 "{\n"
                 "    \"Aliases\": {\"hollow_v37.rpak\":\"mp_forwardbase_kodai.rpak\"},\"Preload\": "
                 "{\"a.rpak\": false},}");
        QCOMPARE(openMap(folder / "mod/maps/hollow_v37.bsp")->state().headerCount(),
                 changed->state().headerCount());

        const std::string ownAlias = R"({"Aliases": {"hollow_v37.rpak": "sp_s2s.rpak"}})";
        scratch.write("mod/paks/rpak.json", asBytes(ownAlias));
        VERIFY_CONTAINS(sectionOf(exportMod(map, folder), "mod"), "sp_s2s.rpak");
        QCOMPARE(textOfFile(folder / "paks/rpak.json"), ownAlias);
    }

    void anEntityFileEditedInTheModIsKept() {
        const Scratch scratch;
        const Path source = copyExternalSample(scratch);
        const Path inMod = scratch.path("out/mod/maps/hollow_env.ent");
        exportMod(openMap(source), scratch.path("out"));
        const auto exportAfterEdit = [&](std::chrono::hours later) {
            writeFile(inMod, asBytes("ENTITIES01\n"));
            std::filesystem::last_write_time(
                inMod, std::filesystem::last_write_time(entityFilePath(source, "env")) + later);
            return sectionOf(exportMod(openMap(source), scratch.path("out")), "warnings");
        };
        for (const int hours : {1, -1}) {
            VERIFY_CONTAINS(exportAfterEdit(std::chrono::hours(hours)), "hollow_env.ent was edited there");
            QCOMPARE(textOfFile(inMod), "ENTITIES01\n");
        }
        // A mod from release 0.1 has no record, so the newer file wins.
        removeFile(scratch.path("out.trestle-export"));
        VERIFY_CONTAINS(exportAfterEdit(std::chrono::hours(1)), "hollow_env.ent was edited there");
        removeFile(scratch.path("out.trestle-export"));
        QCOMPARE(exportAfterEdit(std::chrono::hours(-1)), "");
        QVERIFY(contentOf(inMod) == contentOf(entityFilePath(source, "env")));
    }

    void aModIsCompleteWithoutItsRecord() {
        const Scratch scratch;
        createFolder(StagedFile::stagingPath(scratch.path("out.trestle-export")));
        VERIFY_CONTAINS(sectionOf(exportMod(openSample("hollow_v37.bsp"), scratch.path("out")), "warnings"),
                        "the next export cannot tell");
        QVERIFY(fileExists(scratch.path("out/mod.json")));
    }

    void aMapChangedInTheModIsNotReplaced() {
        const Scratch scratch;
        const MapSnapshot map = openSample("hollow_v37.bsp");
        const Path folder = scratch.path("out");
        for (const char* name :
             {"hollow_v37.bsp", "hollow_v37.bsp.0003.bsp_lump", "hollow_v37.bsp.007f.bsp_lump"}) {
            exportMod(map, folder);
            const Path changed = folder / "mod/maps" / name;
            writeFile(changed, asBytes("mine"));
            VERIFY_CONTAINS(errorOf([&] { exportMod(map, folder); }),
                            QString(name) + ": was changed in the mod");
            QCOMPARE(textOfFile(changed), "mine");
            removeFile(folder / "mod/maps/hollow_v37.bsp");
        }
    }
};

TRESTLE_SUITE(MapConvertTest)

} // namespace

} // namespace trestle::titanfall

#include "map_convert_test.moc"
