#include "core/sources/iso9660.h"
#include "formats/ratchet/codec/disc_contents.h"
#include "formats/ratchet/tables/handles.h"
#include "tests/formats/ratchet/sequel_fixtures.h"

namespace trestle::ratchet {

class SequelDiscTest : public QObject {
    Q_OBJECT

    const Bytes original_ = sampleDiscWithFolder();
    const DiscLevel home_ = readDiscContents(File(sample("rac2_disc.iso"))).levels.at(0);

    /// The sizes that the header's copy, the level table and the file system give, and the two starts.
    void compareRecords(const Path& image) const {
        const File disc(image);
        const Bytes copy = disc.read(home_.headerSector * sectorSize, 0x60, "copy");
        const std::int64_t size = sectorsOfLevelFile({copy, "copy"});
        const iso9660::Record record =
            iso9660::readFolderRecords(disc, {.sector = sampleFolderSector, .length = sectorSize}).at(0);
        QCOMPARE(std::int64_t{loadUnchecked<std::int32_t>(disc.read(home_.sizeField, 4, "size").data())},
                 size);
        QCOMPARE(sectorsFor(record.length), size);
        QCOMPARE(record.sector, std::uint64_t{loadUnchecked<std::uint32_t>(&copy[4])});
        QCOMPARE(rulesOf(ratchetOnly().open(image, 0)), "");
    }

private slots:
    void everyKillLeavesTheRecordsInAgreement() {
        for (const auto& [before, after] : {std::pair{0, 1}, {0, 150}, {150, 400}, {150, 0}}) {
            bool killed = true;
            for (int write = 0; killed && !QTest::currentTestFailed(); ++write) {
                const test::Scratch scratch;
                const Path image = scratch.write("disc.iso", original_);
                const Snapshot level = ratchetOnly().open(image, 0);
                saveTo(withCopies(level, before), image);
                const Snapshot changed = withCopies(level, after);
                killed = test::runWithFault(write, test::Fault::ForGood, [&] { saveTo(changed, image); });
                compareRecords(image);
            }
        }
    }

    void aStaleRecordIsFoundAndASaveCorrectsIt() {
        const std::int64_t recordStart = sampleFolderSector * sectorSize + iso9660::placeOffset;
        using Damage = std::tuple<std::int64_t, std::int32_t, const char*>;
        for (const auto& [offset, value, text] : {Damage{home_.sizeField, 60, "as 60 sectors, but it has 68"},
                                                  {home_.sizeField, 90, "as 90 sectors, but it has 68"},
                                                  {recordStart, 1104, "at sector 1104"}}) {
            Bytes stale = original_;
            store<std::int32_t>(stale, offset, value);
            const test::Scratch scratch;
            const Path image = scratch.write("disc.iso", stale);
            const Snapshot level = ratchetOnly().open(image, 0);
            QCOMPARE(rulesOf(level), "disc-entry-stale");
            VERIFY_CONTAINS(level->problems(Progress::unwatched()).at(0).message.c_str(), text);
            QVERIFY(savedBytes(level) == original_);
            saveTo(level, image);
            QVERIFY(test::contentOf(image) == original_);
            ratchetOnly().restore(image);
            QVERIFY(test::contentOf(image) == stale);
        }
    }

    /// As Horizon Forge leaves a disc.
    void theTablesHeaderCountsAndNotTheFilesOwn() {
        Bytes patched = original_;
        const std::int64_t own = home_.extents[0].start * sectorSize;
        writeRange(patched, own + 0x10, {1, 40});
        writeRange(patched, own + 0x20, {42, 1});
        const test::Scratch scratch;
        const Path image = scratch.write("disc.iso", patched);
        const Snapshot level = ratchetOnly().open(image, 0);
        QCOMPARE(rulesOf(level), "");
        QVERIFY(tiesOf(level) == tiesOf(ratchetOnly().open(sample("rac2_disc.iso"), 0)));
        QVERIFY(savedBytes(level) == patched);
        level->convert({"extract", scratch.path("level.wad")}, Progress::unwatched());
        QVERIFY(sameBytes(test::contentOf(scratch.path("level.wad")),
                          ByteView(original_).subspan(own, 68 * sectorSize)));
        for (const int copies : {1, 150}) {
            const Snapshot changed = withCopies(level, copies);
            saveTo(changed, image);
            compareRecords(image);
            QVERIFY(tiesOf(ratchetOnly().open(image, 0)) == tiesOf(changed));
            saveTo(level, image);
            QVERIFY(test::contentOf(image) == patched);
        }
        saveTo(withCopies(level, 150), image);
        ratchetOnly().restore(image);
        QVERIFY(test::contentOf(image) == patched);
    }
};

TRESTLE_SUITE(SequelDiscTest)

} // namespace trestle::ratchet

#include "sequel_disc_test.moc"
