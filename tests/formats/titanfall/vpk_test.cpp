#include "core/document/object_id.h"
#include "core/sources/unpacking.h"
#include "formats/titanfall/archive/lzham.h"
#include "formats/titanfall/archive/vpk_source.h"
#include "formats/titanfall/format.h"
#include "tests/formats/titanfall/map_support.h"
#include "tests/support/vpk_writer.h"

#include <random>

namespace trestle::titanfall {
namespace {

constexpr std::size_t mixedSize = 404871;

Bytes lzhamSample(const QString& name) {
    return contentOf(mapSample("lzham/" + name.toStdString() + ".bin"));
}

Bytes decodedLzham(ByteView stream, std::size_t size) {
    Bytes output(size);
    decodeLzham(stream, output);
    return output;
}

Path writeHollowVpk(const Path& folder, const std::string& name) {
    std::vector<VpkFile> files = mapFilesForVpk(mapSample("external/hollow.bsp"), name);
    files.push_back({"depot/maps/mp_copy.bsp", files.front().content});
    return writeVpk(folder, name, files);
}

/// An export ports a Titanfall map, and so writes it whole.
Path writePortedVpk(const Scratch& scratch) {
    const Path ported = scratch.path("ported/hollow.bsp");
    std::filesystem::create_directory(ported.parent_path());
    openSample("external/hollow.bsp")->convert({"port", ported}, Progress::unwatched());
    return writeVpk(scratch.path("vpk"), "mp_one", mapFilesForVpk(ported, "mp_one"));
}

MapSnapshot openPacked(const Path& path) {
    return std::static_pointer_cast<const MapDocument>(FormatList({&format()}, {}).open(path));
}

void changeFile(const Path& path, const std::function<void(Bytes&)>& change) {
    Bytes bytes = contentOf(path);
    change(bytes);
    writeFile(path, bytes);
}

class VpkTest : public QObject {
    Q_OBJECT

private slots:
    void streamsOfTheReferenceCompressorDecode() {
        for (const char* name : {"huffman", "polar", "polar_seldom"}) {
            QCOMPARE(checksum(decodedLzham(lzhamSample(name), mixedSize)), 0x50A5019CU);
        }
        QCOMPARE(checksum(decodedLzham(lzhamSample("stored"), 600)), 0x4BA6F98FU);
        VERIFY_CONTAINS(errorOf([] { decodedLzham(lzhamSample("polar"), mixedSize + 1); }), "it ends after");
        QVERIFY(!errorOf([] { decodedLzham(lzhamSample("polar"), mixedSize - 1); }).isEmpty());
    }

    void aDamagedStreamIsNeverMisread() {
        std::mt19937 random(7);
        for (const char* name : {"huffman", "polar_seldom"}) {
            const Bytes sound = lzhamSample(name);
            const Bytes content = decodedLzham(sound, mixedSize);
            for (int round = 0; round < 150; ++round) {
                Bytes stream = sound;
                if (round % 3 == 0) {
                    stream.resize(random() % stream.size());
                } else {
                    stream[random() % stream.size()] ^= 1 << random() % 8;
                }
                Bytes read;
                QVERIFY(!errorOf([&] { read = decodedLzham(stream, mixedSize); }).isEmpty() ||
                        read == content);
            }
        }
    }

    void everyFileOfTheRealVpkMatchesItsCrc() {
        const auto path =
            publicSamplePath("mods/mp_mirror_city/vpk/englishclient_mp_mirror_city.bsp.pak000_dir.vpk");
        if (!path) {
            QSKIP("TRESTLE_PUBLIC_SAMPLES lacks the VPK");
        }
        const VpkSource source(*path);
        const std::vector<ListedFile> files = allFilesOf(source);
        QCOMPARE(files.size(), 29U);
        for (const ListedFile& file : files) {
            const Bytes content = readAll(source.open(file.name), 1 << 20);
            QCOMPARE(asText(content).starts_with("VTF"), extensionOf(file.name) == ".vtf");
        }
    }

    void filesAreReadWholeOrInPart() {
        const Scratch scratch;
        const Bytes content = decodedLzham(lzhamSample("huffman"), mixedSize);
        const VpkSource source(writeVpk(scratch.path(), "a",
                                        {{"a/packed.bin", content, lzhamSample("huffman")},
                                         {"a/b/stored.bin", content},
                                         {"a/empty.txt", {}}}));
        for (const char* name : {"a/packed.bin", "a/b/stored.bin"}) {
            QVERIFY(readAll(source.open(name), 1 << 20) == content);
            QVERIFY(sameBytes(source.open(name).read(4990, 10020, "part"),
                              ByteView(content).subspan(4990, 10020)));
        }
        QCOMPARE(readAll(source.open("a/empty.txt"), 1).size(), 0U);
    }

    void damageIsNamedAndTheRestIsUnpacked() {
        const Scratch scratch;
        const Bytes content = decodedLzham(lzhamSample("stored"), 600);
        const Path path = writeVpk(scratch.path(), "a",
                                   {{"x/one.bin", content},
                                    {"x/two.bin", content, lzhamSample("stored")},
                                    {"x/three.bin", content}});
        const Path archive = scratch.path("client_a.bsp.pak000_000.vpk");
        changeFile(archive, [](Bytes& bytes) { bytes[10] ^= 1, bytes[700] ^= 1; });
        const VpkSource source(path);
        const std::vector<std::string> faults =
            unpackFiles(source, allFilesOf(source), scratch.path("out"), Progress::unwatched());
        QCOMPARE(faults.size(), 2U);
        VERIFY_CONTAINS(faults[0].c_str(), "x/one.bin: is damaged: its CRC-32");
        VERIFY_CONTAINS(faults[1].c_str(), "x/two.bin: chunk 0 in client_a.bsp.pak000_000.vpk at 0x258");
        QVERIFY(contentOfFolder(scratch.path("out/x")) == (FolderContent{{"three.bin", content}}));

        changeFile(scratch.path("out/x/three.bin"), [](Bytes& bytes) { bytes[0] ^= 1; });
        VERIFY_CONTAINS(errorOf([&] {
                            unpackFiles(source,
                                        filesNamed(source, std::array<std::string, 1>{"X\\Three.bin"}),
                                        scratch.path("out"), Progress::unwatched());
                        }),
                        "exists and differs");
        changeFile(archive, [](Bytes& bytes) { bytes.resize(1500); });
        VERIFY_CONTAINS(errorOf([&] { source.open("x/three.bin"); }), "cut off");
        removeFile(archive);
        QCOMPARE(allFilesOf(VpkSource(path)).size(), 3U);
        VERIFY_CONTAINS(errorOf([&] { source.open("x/three.bin"); }),
                        "client_a.bsp.pak000_000.vpk, which is missing");
    }

    void aBadDirectoryIsRefused() {
        const Scratch scratch;
        for (const char* name : {"../up/a.bin", "/root/a.bin", "a\\..\\../a.bin"}) {
            VERIFY_CONTAINS(errorOf([&] {
                                VpkSource(writeVpk(scratch.path(), "a", {{name, {1}}}));
                            }),
                            "not a valid file name");
        }
        const Path path = writeVpk(scratch.path(), "a", {{"a/b.c", {1}}});
        const Bytes sound = contentOf(path);
        const auto errorWith = [&](std::size_t offset, std::uint32_t word) {
            Bytes bytes = sound;
            store<std::uint32_t>(bytes, offset, word);
            writeFile(path, bytes);
            return errorOf([&] { allFilesOf(VpkSource(path)); });
        };
        VERIFY_CONTAINS(errorWith(4, 2), "version 2.0");
        VERIFY_CONTAINS(errorWith(8, UINT32_MAX), "the limit is");
        VERIFY_CONTAINS(errorWith(8, 20), "chunk's offset");
        VERIFY_CONTAINS(errorWith(16 + 6 + 8 + 22, 1 << 30), "a chunk claims");
    }

    void aMapOpensFromItsVpkOrTheGamesFolder() {
        const Scratch scratch;
        const FormatList formats({&format()}, {});
        const Path first = writeHollowVpk(scratch.path("vpk"), "mp_one");
        QCOMPARE(formats.chooseEntry(scratch.path(), {}), first / "maps/mp_one.bsp");
        const Path second = writeHollowVpk(scratch.path("vpk"), "mp_two");
        writeFile(scratch.path("vpk/frenchclient_mp_two.bsp.pak000_dir.vpk"), contentOf(second));
        QCOMPARE(formats.entries(scratch.path()).value().size(), 2U);
        VERIFY_CONTAINS(errorOf([&] { formats.open(scratch.path()); }), "--entry: mp_one, mp_two");
        for (const char* name : {"MP_Two", "maps/mp_two.bsp"}) {
            QCOMPARE(formats.chooseEntry(scratch.path(), name), second / "maps/mp_two.bsp");
        }
        const FolderContent before = contentOfFolder(scratch.path("vpk"));
        const MapSnapshot map = openPacked(second);
        createFolder(scratch.path("loose"));
        saveMap(map, scratch.path("loose/hollow.bsp"));
        QVERIFY(contentOfFolder(scratch.path("loose")) == contentOfFolder(mapSample("external")));
        for (const Path& target : {second, second / "maps/mp_two.bsp", first,
                                   scratch.path("vpk/client_mp_one.bsp.pak000_000.vpk")}) {
            QVERIFY(!errorOf([&] { saveMap(map, target); }).isEmpty());
        }
        QVERIFY(contentOfFolder(scratch.path("vpk")) == before);
    }

    void aModsEditsAreNotReplacedAndCanBeContinued() {
        const Scratch scratch;
        const Path vpk = writePortedVpk(scratch);
        const Path mod = scratch.path("R2Northstar/mods/Mine");
        const Path file = mod / "mod/maps/mp_one_spawn.ent";
        std::filesystem::create_directories(mod.parent_path());
        const auto withKey = [](const MapSnapshot& map, const char* key) {
            return edited(map, SetProperty{{map->objects(kind::entity).back()}, key, "1"});
        };
        const auto exportMod = [&](const MapSnapshot& map) {
            map->convert({"northstar-mod", mod}, Progress::unwatched());
        };
        const auto holds = [&](const char* key) {
            return asText(contentOf(file)).find(key) != std::string::npos;
        };
        exportMod(withKey(openPacked(vpk), "keys.first"));
        VERIFY_CONTAINS(errorOf([&] { exportMod(withKey(openPacked(vpk), "keys.second")); }),
                        "open it to go on editing");
        VERIFY_CONTAINS(
            errorOf([&] { withKey(openPacked(vpk), "keys.second")->save(file, {}, Progress::unwatched()); }),
            "holds other edits");

        const MapSnapshot again = openPacked(file);
        withKey(again, "keys.undone")->save(file, {}, Progress::unwatched());
        withKey(again, "keys.second")->save(file, {}, Progress::unwatched());
        QVERIFY(holds("first") && holds("second") && !holds("undone"));
        QCOMPARE(contentOfFolder(file.parent_path()).size(), 1U);
        VERIFY_CONTAINS(
            errorOf(
                [&] { edited(again, Delete{{headerAt(again, 0)}})->save(file, {}, Progress::unwatched()); }),
            "only entities");
        const Path stray = scratch.path("maps") / file.filename();
        std::filesystem::copy(file.parent_path(), stray.parent_path());
        VERIFY_CONTAINS(errorOf([&] { openPacked(stray); }), "put the mod in the game's");

        const auto withoutHeader = [&](int header) {
            const MapSnapshot map = openPacked(vpk);
            return edited(map, Delete{{headerAt(map, header)}});
        };
        exportMod(withoutHeader(0));
        QVERIFY(holds("second"));
        VERIFY_CONTAINS(errorOf([&] { exportMod(withoutHeader(1)); }), "holds other edits");
    }

    void aModOfEntityEditsHoldsOnlyTheirFiles() {
        const Scratch scratch;
        const MapSnapshot map = openPacked(writePortedVpk(scratch));
        const Handle spawn = map->objects(kind::entity).back();
        QCOMPARE(valueOf(map, spawn, "partition"), Value("spawn"));
        const auto exported = [&](const MapSnapshot& state) {
            state->convert({"northstar-mod", scratch.path("mod")}, Progress::unwatched());
            return contentOfFolder(scratch.path("mod/mod/maps"));
        };
        for (const char* team : {"2", "3"}) {
            const FolderContent files = exported(edited(map, SetProperty{{spawn}, "keys.side", team}));
            QCOMPARE(files.size(), 1U);
            QVERIFY(asText(files.at("mp_one_spawn.ent")).find(fmt::format(R"("side" "{}")", team)) !=
                    std::string::npos);
        }
        QVERIFY(fileExists(scratch.path("mod/mod.json")));
        const FolderContent whole = exported(edited(map, Delete{{headerAt(map, 0)}}));
        QVERIFY(whole.contains("mp_one.bsp"));
        QVERIFY(whole.at("mp_one_spawn.ent") == contentOf(mapSample("external/hollow_spawn.ent")));
    }
};

} // namespace

TRESTLE_SUITE(VpkTest)

} // namespace trestle::titanfall

#include "vpk_test.moc"
