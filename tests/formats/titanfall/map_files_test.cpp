#include "core/document/object_id.h"
#include "core/io/original_files.h"
#include "tests/formats/titanfall/map_support.h"

namespace trestle::titanfall {
namespace {

MapSnapshot withOtherTexture(const MapSnapshot& map) {
    return edited(map, SetProperty{{headerAt(map, 2)}, "texture", "world\\sample\\glass"});
}

QString errorOnOpening(ByteView bytes) {
    return errorOf([&] { openBytes(bytes); });
}

class MapFilesTest : public QObject {
    Q_OBJECT

private slots:
    void anUneditedSaveIsIdentical() {
        const QJsonObject expected = readJson(mapSample("expected.json"));
        QCOMPARE(expected.size(), 9);
        for (const QString& sample : expected.keys()) {
            const Bytes saved = savedBytes(openSample(sample.toStdString()));
            QCOMPARE(saved.size(), expected[sample]["bytes"].toInt());
            QCOMPARE(sha256(saved), expected[sample]["sha256"].toString());
        }
    }

    void sidecarsFollowANewName() {
        const Scratch scratch;
        scratch.write("other.bsp.0010.bsp_lump", asBytes("stale"));
        saveMap(openSample("external/hollow.bsp"), scratch.path("other.bsp"));
        FolderContent renamed;
        for (const auto& [name, bytes] : contentOfFolder(mapSample("external"))) {
            renamed.emplace("other" + name.substr(std::strlen("hollow")), bytes);
        }
        QVERIFY(contentOfFolder(scratch.path()) == renamed);
    }

    void aChangedLumpGoesToBothPlaces() {
        const Scratch scratch;
        const MapSnapshot before = openMap(copyExternalSample(scratch));
        saveMap(withOtherTexture(before), scratch.path("hollow.bsp"));
        const MapSnapshot after = openMap(scratch.path("hollow.bsp"));
        QCOMPARE(differingLumps(before, after), "45");
        QCOMPARE(integerOf(after, headerAt(after, 2), "texture"), 3);
        QCOMPARE(integerOf(after, headerAt(after, 2), "texture_flags"), 1552);
        QVERIFY(valueOf(after, findObject(*after, "lump/0x45"), "source") == Value("bsp_lump"));
        QVERIFY(after->opened().files.innerLump(lump::headers) == after->opened().lumps()[lump::headers]);

        restoreOriginalFiles(scratch.path("hollow.bsp"));
        QVERIFY(contentOfFolder(scratch.path()) == contentOfFolder(mapSample("external")));
    }

    void theGameLumpIsPatchedWhenItMoves() {
        const MapSnapshot before = openSample("external/hollow.bsp");
        Lumps lumps = before->opened().lumps();
        lumps.replace(0x36, Bytes(1001));
        lumps.replace(0x10, Bytes(5));
        const Scratch scratch;
        writeMapFiles(before->opened().files, lumps, scratch.path("moved.bsp"), ExternalLumps::AsOpened);
        const MapSnapshot after = openMap(scratch.path("moved.bsp"));
        QCOMPARE(differingLumps(before, after), "10 23 36");
        QCOMPARE(brokenRules(after), "");
        QCOMPARE(after->objects(kind::prop).size(), 5);
        QVERIFY(after->opened().files.innerLump(lump::game) == after->opened().lumps()[lump::game]);
    }

    void aFaultAtAnyWriteLeavesAllOldOrAllNew() {
        for (const Fault fault : {Fault::Once, Fault::ForGood}) {
            bool faulted = true;
            for (int write = 0; faulted; ++write) {
                const Scratch scratch;
                const Path path = copyExternalSample(scratch);
                const MapSnapshot before = openMap(path);
                faulted = runWithFault(write, fault, [&] { saveMap(withOtherTexture(before), path); });
                const MapSnapshot after = openMap(path);
                const QString changed = differingLumps(before, after);
                QVERIFY(changed == "45" || (faulted && changed.isEmpty()));
                QVERIFY(after->opened().files.innerLump(lump::headers) ==
                        after->opened().lumps()[lump::headers]);
            }
        }
    }

    void relativesAreRefusedByName() {
        const auto refusal = [](std::string_view magic, std::uint32_t version) {
            Bytes bytes(magic.begin(), magic.end());
            append<std::uint32_t>(bytes, version);
            bytes.resize(4096);
            return errorOnOpening(bytes);
        };
        VERIFY_CONTAINS(refusal("PSBr", 29), "Xbox 360");
        VERIFY_CONTAINS(refusal("VBSP", 20), "Source");
        VERIFY_CONTAINS(refusal("IBSP", 46), "Quake");
        VERIFY_CONTAINS(refusal("rBSP", 36), "Tech Test");
        VERIFY_CONTAINS(refusal("rBSP", 47), "Apex Legends");
        VERIFY_CONTAINS(refusal("rBSP", 0x10032), "Apex Legends");
        VERIFY_CONTAINS(refusal("rBSP", 99), "version 99");
    }

    void aCutOffFileIsOneError() {
        const Bytes intact = contentOf(mapSample("hollow_v37.bsp"));
        std::vector<std::size_t> lengths{8, directorySize - 1, directorySize, intact.size() - 1};
        for (const LumpEntry& entry : readDirectory(intact).lumps) {
            if (entry.length > 0) {
                lengths.insert(lengths.end(), {entry.offset, entry.offset + entry.length / 2});
            }
        }
        for (const std::size_t length : lengths) {
            const QString error = errorOnOpening(ByteView(intact).first(length));
            QVERIFY2(error.contains("odd.bsp") && error.contains("truncated"), qPrintable(error));
        }
        VERIFY_CONTAINS(errorOnOpening(ByteView(intact).first(5)), "version");
    }

    void aPartitionNameCannotLeadOutOfTheFolder() {
        const MapSnapshot map = withLumps(openSample("hollow_v37.bsp"), [](Lumps& lumps) {
            const std::string_view list = "01* /../escape gone";
            lumps.replace(lump::entityPartitions, Bytes(list.begin(), list.end()));
        });
        QCOMPARE(map->opened().files.entityFiles.size(), 1);
        QCOMPARE(map->problems(Progress::unwatched()).size(), 2);
        QCOMPARE(brokenRules(map), "entity-file");
    }
};

TRESTLE_SUITE(MapFilesTest)

} // namespace

} // namespace trestle::titanfall

#include "map_files_test.moc"
