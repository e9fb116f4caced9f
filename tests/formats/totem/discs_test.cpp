#include "core/document/object_id.h"
#include "core/io/backup.h"
#include "core/sources/disc_source.h"
#include "formats/totem/format.h"
#include "tests/formats/totem/stored_rules.h"
#include "tests/support/gamecube_writer.h"
#include "tests/support/programs.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QProcess>
#include <QStandardPaths>

namespace trestle::totem {
namespace {

const FormatList& totemFormats() {
    static const FormatList formats({&format()}, {});
    return formats;
}

Path discIn(const test::Scratch& scratch, bool isGameCube) {
    return isGameCube ? test::writeSampleGameCubeDisc(scratch.path("disc.iso"))
                      : scratch.copy(test::samplePath("totem/ps2_disc.iso"));
}

Snapshot withDomeRaised(const Snapshot& level) {
    return edited(level, {moveBy({findObject(*level, "node/DOME0")}, 0, 2, 0)});
}

/// Its data file needs more chunks.
Snapshot withManyTubes(const Snapshot& level) {
    return edited(level, std::vector<Edit>(12, Duplicate{{findObject(*level, "node/TUBE0")}}));
}

void saveOnto(const Snapshot& level, const Path& target, const SaveOptions& options = {}) {
    level->save(target, options, Progress::unwatched());
}

/// The checksum of each file but the level's.
std::map<Path, std::uint32_t> otherFilesOf(const Path& image) {
    std::map<Path, std::uint32_t> sums;
    for (const auto disc = openDisc(image); const DiscFile& file : disc->files()) {
        if (file.name.parent_path() != "DATA") {
            sums[file.name] = checksum(readAll(disc->open(file.name), 1 << 20));
        }
    }
    return sums;
}

class DiscsTest : public QObject {
    Q_OBJECT

    static void addPlatforms() {
        QTest::addColumn<bool>("isGameCube");
        QTest::newRow("GameCube") << true;
        QTest::newRow("PS2") << false;
    }

private slots:
    void aLevelIsSavedInPlaceAndRestored_data() { addPlatforms(); }

    void aLevelIsSavedInPlaceAndRestored() {
        QFETCH(bool, isGameCube);
        const test::Scratch scratch;
        const Path image = discIn(scratch, isGameCube);
        const Bytes original = test::contentOf(image);
        const auto others = otherFilesOf(image);
        const Snapshot level = openPath(image);
        saveOnto(level, image);
        QVERIFY(test::contentOf(image) == original && filesIn(scratch.path()).size() == 1);

        for (const Snapshot& next : {withDomeRaised(level), withManyTubes(level),
                                     withManyTubes(withManyTubes(level)), withDomeRaised(level)}) {
            saveOnto(next, totemFormats().chooseEntry(image, {}));
            const Snapshot again = openPath(image);
            QVERIFY(savedBytes(*again) == savedBytes(*next));
            QVERIFY(std::ranges::all_of(next->objects(0), [&](Handle node) {
                return again->findByKey(0, next->keyText(node)) &&
                       again->keyText(again->findByKey(0, next->keyText(node))) == next->keyText(node);
            }));
            QVERIFY(otherFilesOf(image) == others);
        }
        QCOMPARE(test::contentOf(image).size(), original.size());
        saveOnto(withManyTubes(level), image);
        totemFormats().restore(image);
        QVERIFY(test::contentOf(image) == original && filesIn(scratch.path()).size() == 1);
    }

    void aCopyLeavesTheDiscAlone_data() { addPlatforms(); }

    void aCopyLeavesTheDiscAlone() {
        QFETCH(bool, isGameCube);
        const test::Scratch scratch;
        const Path image = discIn(scratch, isGameCube);
        const Bytes original = test::contentOf(image);
        const Snapshot level = withManyTubes(openPath(image));
        saveOnto(level, scratch.path("copy.gcm"));
        const Path loose = scratch.path(isGameCube ? "A.DGC" : "A.DPS");
        saveOnto(level, loose);
        VERIFY_CONTAINS(test::errorOf([&] { saveOnto(level, scratch.path("copy.rvz")); }),
                        "end the name in .iso");
        QVERIFY(test::contentOf(image) == original &&
                fileExists(scratch.path(isGameCube ? "A.NGC" : "A.NPS")));
        QVERIFY(savedBytes(*openPath(scratch.path("copy.gcm"))) == test::contentOf(loose));
    }

    void anotherProgramsChangeIsNotOverwrittenUnasked() {
        const test::Scratch scratch;
        const Path image = discIn(scratch, true);
        const Snapshot ours = withManyTubes(openPath(image));
        saveOnto(withDomeRaised(openPath(image)), image);
        const Bytes theirs = test::contentOf(image);
        VERIFY_CONTAINS(test::errorOf([&] { saveOnto(ours, image); }), "another program");
        saveOnto(ours, image, {.overwrite = true});
        totemFormats().restore(image);
        QVERIFY(test::contentOf(image) == theirs);
    }

    void aFullDiscTakesAnEditThatFitsAndNoOther() {
        constexpr std::uint32_t discBytes = 1'459'978'240;
        const test::Scratch scratch;
        const Bytes data = sampleBytes(gameCubeSample);
        const Path image = test::writeGameCubeImage(
            scratch.path("full.iso"),
            {{"A.DGC", data},
             {"movie", {}, 0, static_cast<std::uint32_t>(discBytes - 0x8000 - data.size() - 1000)}},
            discBytes);
        const Snapshot level = openPath(image);
        const Handle tube = level->findByKey(
            0, openSample(gameCubeSample)->keyText(findObject(*openSample(gameCubeSample), "node/TUBE0")));
        const FileStamp before = stampOf(image);
        VERIFY_CONTAINS(
            test::errorOf([&] { saveOnto(edited(level, std::vector<Edit>(12, Duplicate{{tube}})), image); }),
            "no gap");
        QVERIFY(stampOf(image) == before && filesIn(scratch.path()).size() == 1);
        saveOnto(edited(level, {moveBy({tube}, 1, 0, 0)}), image);
        QVERIFY(stampOf(image).size == discBytes && savedBytes(*openPath(image)) != data);
    }

    void aDamagedTableIsNamed_data() {
        QTest::addColumn<uint>("offset");
        QTest::addColumn<uint>("word");
        QTest::addColumn<QString>("cause");
        const uint table = test::gameCubeTableOffset;
        QTest::newRow("table past the end") << 0x424U << 0x7000000U << "truncated or damaged";
        QTest::newRow("huge table") << 0x428U << 0xF0000000U << "limit";
        QTest::newRow("too many entries") << table + 8 << 0x10000000U << "whose entries fit";
        QTest::newRow("name outside") << table + 12 << 0xFFFFFFU << "no valid name";
        QTest::newRow("folder ends early") << table + 32 << 1U << "outside its parent";
        QTest::newRow("file past the end") << table + 44 << 0x7000000U << "LVL_1.DGC ends at";
        QTest::newRow("file in the table") << table + 16 << table << "overlaps the header or the file table";
        QTest::newRow("files overlap") << table + 20 << 2000U << "LVL_1.DGC overlap";
    }

    void aDamagedTableIsNamed() {
        QFETCH(uint, offset);
        QFETCH(uint, word);
        QFETCH(QString, cause);
        const test::Scratch scratch;
        Bytes bytes = test::contentOf(discIn(scratch, true));
        store<std::uint32_t>(bytes, offset, word, std::endian::big);
        const QString error = test::errorOf([&] { openPath(scratch.write("disc.iso", bytes)); });
        VERIFY_CONTAINS(error, cause);
        VERIFY_CONTAINS(error, "disc.iso");
    }

    void twoLevelsOfOneNameNeedTheirPath() {
        const test::Scratch scratch;
        const Bytes data = sampleBytes(gameCubeSample);
        const Path image = test::writeGameCubeImage(
            scratch.path("two.iso"), {{"A/L.DGC", data}, {"B/L.DGC", data}, {"\x82\xA0.txt", Bytes(1)}});
        VERIFY_CONTAINS(test::errorOf([&] { totemFormats().chooseEntry(image, "l"); }),
                        "may mean A/L.DGC, B/L.DGC");
        QVERIFY(totemFormats().chooseEntry(image, "b\\l.dgc") == image / "B/L.DGC");
        QVERIFY(openDisc(image)->contains("%82%A0.txt"));
    }

    void anExtractedDiscKeepsItsBackupOutOfFiles() {
        const test::Scratch scratch;
        createFolder(scratch.path("sys"));
        createFolder(scratch.path("files/DATA"));
        const Path path = scratch.write("files/DATA/A.DGC", sampleBytes(gameCubeSample));
        scratch.write("files/DATA/A.NGC", sampleBytes("totem/LVL_1.NGC"));
        saveOnto(withManyTubes(openPath(path)), path);
        QCOMPARE(filesIn(path.parent_path()).size(), 2);
        // Where release 0.1 kept it.
        renameFile(scratch.path("trestle/DATA/A.DGC.original"), withSuffix(path, ".original"));
        QVERIFY(totemFormats().canRestore(path));
        saveOnto(withDomeRaised(openPath(path)), path);
        QCOMPARE(filesIn(path.parent_path()).size(), 2);
        totemFormats().restore(path);
        QVERIFY(test::contentOf(path) == sampleBytes(gameCubeSample) && filesIn(scratch.path()).size() == 2);
    }

    void aLooseSurfaceThatIsCutOffIsAnError() {
        const Bytes whole = sampleBytes(looseSample);
        for (const std::size_t lost : {1, 100, 1500}) {
            const Snapshot level =
                openPath(test::Scratch().write("A.TSURFACE", ByteView(whole).first(whole.size() - lost)));
            QCOMPARE(rulesOf(*level), "truncated-payload");
        }
    }

    void isoinfoReadsASavedImage() {
        if (QStandardPaths::findExecutable("isoinfo").isEmpty()) {
            QSKIP("isoinfo, of genisoimage, is not installed");
        }
        const test::Scratch scratch;
        const Path image = discIn(scratch, false);
        const Snapshot level = withManyTubes(openPath(image));
        saveOnto(level, image);
        QProcess reader;
        reader.start("isoinfo", {"-i", test::argumentOf(image), "-x", "/DATA/LVL_2.DPS;1"});
        QVERIFY(reader.waitForFinished());
        QVERIFY(sameBytes(asBytes(reader.readAllStandardOutput().toStdString()), savedBytes(*level)));
    }

    /// Scrubbing clears all that Dolphin does not find through the file table.
    void dolphinReadsASavedImage() {
        const QString tool = QStandardPaths::findExecutable("dolphin-tool", {"/usr/games", "/usr/bin"});
        if (tool.isEmpty()) {
            QSKIP("dolphin-tool, of dolphin-emu, is not installed");
        }
        const test::Scratch scratch;
        const Path image = test::writeSampleGameCubeDisc(scratch.path("disc.iso"), 900'000);
        const Snapshot level = withManyTubes(openPath(image));
        saveOnto(level, image);
        const Path scrubbed = scratch.path("scrubbed.iso");
        QCOMPARE(
            QProcess::execute(tool, {"convert", "-u", test::argumentOf(scratch.path("user")), "-s", "-f",
                                     "iso", "-i", test::argumentOf(image), "-o", test::argumentOf(scrubbed)}),
            0);
        QVERIFY(test::contentOf(scrubbed) != test::contentOf(image));
        QVERIFY(savedBytes(*openPath(scrubbed)) == savedBytes(*level));
    }
};

TRESTLE_SUITE(DiscsTest)

} // namespace
} // namespace trestle::totem

#include "discs_test.moc"
