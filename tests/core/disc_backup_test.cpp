#include "core/sources/disc_backup.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

namespace trestle {

class DiscBackupTest : public QObject {
    Q_OBJECT

private slots:
    void versionOneIsWrittenAsItWasRead() {
        const Bytes stored = test::contentOf(test::samplePath("release-0.1/disc/disc.iso.trestle-original"));
        QVERIFY(writeDiscBackup(readDiscBackup(stored)) == stored);
    }

    void restoresAnImageThatIsNotIso9660() {
        const test::Scratch scratch;
        const Bytes original(20 * discSectorSize, 7);
        const Bytes level(3 * discSectorSize, 9);
        const DiscIdentity identity = [](const File& image) { return checksum(image.read(0, 32, "header")); };
        File disc(scratch.write("disc.gcm", original), File::Mode::Update);

        DiscBackup backup = newDiscBackup(disc, identity);
        keepSectors(backup, disc, 1, {}, changedSectors(disc, 18, level));
        writeChangedSectors(disc, 18, level);
        setImageLength(disc, backup, 21 * discSectorSize);
        settleDiscBackup(backup, disc);
        QVERIFY(disc.holds(0, ByteView(original).first(18 * discSectorSize)));
        QVERIFY(disc.holds(18 * discSectorSize, level));

        backup = loadDiscBackup(disc, identity);
        QCOMPARE(backup.sectors.size(), 2U);
        restoreImage(disc, backup, [] {});
        QVERIFY(test::contentOf(disc.path()) == original && !fileExists(discBackupPath(disc.path())));
    }
};

TRESTLE_SUITE(DiscBackupTest)

} // namespace trestle

#include "disc_backup_test.moc"
