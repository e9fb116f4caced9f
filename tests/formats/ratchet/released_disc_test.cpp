// Release 0.1's disc functions, which packaging/compat keeps.
#include "formats/ratchet/codec/iso9660.h"
#include "formats/ratchet/codec/own_file.h"
#include "formats/ratchet/disc/level_move.h"
#include "formats/ratchet/disc/way_back.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

namespace trestle::ratchet {

class ReleasedDiscTest : public QObject {
    Q_OBJECT

private slots:
    void readsTheVolume() {
        const File disc(test::samplePath("ratchet/rac1_disc.iso"));
        QVERIFY(isIso9660(disc));
        requireWholeVolume(disc);
        QCOMPARE(readVolumeSectors(disc), sectorsFor(disc.size()));
        const std::vector<IsoRecord> records = readRootRecords(disc);
        const auto found = std::ranges::find(records, "SYSTEM.CNF", &IsoRecord::name);
        QVERIFY(found != records.end());
        QVERIFY(disc.holds(found->offset + isoPlaceOffset, writeIsoPlace(found->sector, found->length)));
    }

    void writesASideFileAsItWasRead() {
        const Bytes stored = test::contentOf(test::samplePath("release-0.1/disc/disc.iso.trestle-original"));
        requireWholeOwnFile(ByteReader(stored, "side file"), "TRESTLE-DISC", 1, 0x30);
        QVERIFY(writeSideFile(readSideFile(stored)) == stored);
    }

    void savesAndRestoresALevel() {
        const test::Scratch scratch;
        const Path image = scratch.copy(test::samplePath("ratchet/rac1_disc.iso"));
        const Bytes original = test::contentOf(image);
        {
            File disc(image, File::Mode::Update);
            const DiscLevel level = readDiscContents(disc).levels.front();
            LevelParts parts = readLevelParts(disc, level.extents);
            Bytes changed = *parts[0].owner;
            changed.back() ^= 1;
            parts[0] = share(changed);
            const std::vector<Range> lastSector{{level.extents[0].end() - 1, 1}};
            QVERIFY(differingSectors(disc, level.extents[0].start, changed) == lastSector);

            SideFile side = sideFileFor(disc, level);
            keepReplacedSectors(side, disc, level, parts, level.extents);
            moveLevel(disc, level, parts, level.extents, level.extents);
            trimImage(disc, side);
            settleSideFile(side, disc);
            QVERIFY(side.settled && side.levels.at(level.headerSector).extents == level.extents);
            QVERIFY(holdsLevelParts(disc, level.extents, parts) && disc.size() == original.size());
        }
        QVERIFY(canRestoreDisc(image) && fileExists(sideFilePath(image)));
        restoreDisc(image, [](int /*number*/, const LevelParts& /*parts*/) {});
        QVERIFY(test::contentOf(image) == original);
    }
};

TRESTLE_SUITE(ReleasedDiscTest)

} // namespace trestle::ratchet

#include "released_disc_test.moc"
