#include "core/sources/iso9660.h"
#include "formats/ratchet/disc/level_backup.h"
#include "formats/ratchet/tables/handles.h"
#include "tests/formats/ratchet/fixtures.h"

#include <QProcess>
#include <QStandardPaths>

namespace trestle::ratchet {
namespace {

constexpr int copiesThatOutgrow = 200;

Snapshot openLevelOf(const Path& image, int number) {
    return ratchetOnly().open(image, number);
}

Snapshot withTieMoved(const Snapshot& level) {
    return edited(level, moveBy(tieAt(level, 0), 1));
}

Extents extentsOf(const Path& image, int slot) {
    return readDiscContents(File(image)).levels.at(slot).extents;
}

bool holdsWhole(const Path& image, int number, const Snapshot& expected) {
    const Snapshot level = openLevelOf(image, number);
    return tiesOf(level) == tiesOf(expected) && rulesOf(level).isEmpty();
}

void convertTo(const Snapshot& level, const char* name, const Path& target) {
    level->convert({name, target}, Progress::unwatched());
}

void flipByte(const Path& path, std::uint64_t offset) {
    File file(path, File::Mode::Update);
    file.write(offset, Bytes{static_cast<std::uint8_t>(~file.read(offset, 1, "byte")[0])});
}

} // namespace

class DiscTest : public QObject {
    Q_OBJECT

    const Bytes original_ = test::contentOf(sample("rac1_disc.iso"));
    const Extents home_ = extentsOf(sample("rac1_disc.iso"), 1);
    std::unique_ptr<test::Scratch> scratch_;
    Path image_;
    Snapshot level_;

    bool isOriginal() const { return test::contentOf(image_) == original_; }

    void restoreAndCompare() const {
        QVERIFY(ratchetOnly().canRestore(image_));
        ratchetOnly().restore(image_);
        QVERIFY(isOriginal());
        QVERIFY(!ratchetOnly().canRestore(image_) && !fileExists(discBackupPath(image_)));
    }

    /// `before` is saved first; then a fault is put at each write of the save of `after`.
    void failEveryWrite(int copiesBefore, int copiesAfter, test::Fault fault) {
        int failing = 0;
        for (bool faulted = true; faulted && !QTest::currentTestFailed(); ++failing) {
            init();
            const Snapshot before = withCopies(level_, copiesBefore);
            const Snapshot after = withCopies(level_, copiesAfter);
            saveTo(before, image_);
            faulted = test::runWithFault(failing, fault, [&] { saveTo(after, image_); });
            QVERIFY2(holdsWhole(image_, 1, after) || (faulted && holdsWhole(image_, 1, before)),
                     qPrintable(QString::number(failing)));
            if (failing % 2 == 0) {
                saveTo(level_, image_);
                QVERIFY(isOriginal());
            } else if (!isOriginal()) {
                restoreAndCompare();
            }
        }
        QVERIFY(failing > 12);
    }

private slots:
    void init() {
        scratch_ = std::make_unique<test::Scratch>();
        image_ = scratch_->write("disc.iso", original_);
        level_ = openLevelOf(image_, 1);
    }

    void anUneditedSaveWritesNothing() {
        const FileStamp stamp = stampOf(image_);
        saveTo(level_, image_);
        QVERIFY(stampOf(image_) == stamp && !fileExists(discBackupPath(image_)));
        VERIFY_CONTAINS(test::errorOf([&] { ratchetOnly().restore(image_); }), "nothing to restore");
    }

    void aLevelThatFitsStaysInItsSectors() {
        const Snapshot moved = withTieMoved(level_);
        saveTo(moved, image_);
        QVERIFY(holdsWhole(image_, 1, moved));
        Bytes saved = test::contentOf(image_);
        const std::size_t start = home_[ntscPart].start * sectorSize;
        storeBytes(saved, start,
                   ByteView(original_).subspan(start, spanOf(home_).end() * sectorSize - start));
        QVERIFY(saved == original_);
        QVERIFY(File(discBackupPath(image_)).size() < 12 * sectorSize);
        restoreAndCompare();
    }

    void aLevelThatGrowsIsAppended() {
        const Snapshot grown = withCopies(level_, copiesThatOutgrow);
        saveTo(grown, image_);
        QVERIFY(holdsWhole(image_, 1, grown));
        Bytes saved = test::contentOf(image_);
        const Extents extents = extentsOf(image_, 1);
        QVERIFY(spanOf(extents) ==
                (Range{sectorsFor(original_.size()), sectorsFor(saved.size() - original_.size())}));
        Bytes expected = original_;
        store<std::uint32_t>(expected, 0x8050, saved.size() / sectorSize);
        store<std::uint32_t>(expected, 0x8054, saved.size() / sectorSize, std::endian::big);
        storeBytes(expected, 1599 * sectorSize + 8, writeExtents(extents));
        saved.resize(original_.size());
        QVERIFY(saved == expected);
        restoreAndCompare();
    }

    void isoinfoReadsAGrownImage() {
        if (QStandardPaths::findExecutable("isoinfo").isEmpty()) {
            QSKIP("isoinfo is not installed");
        }
        saveTo(withCopies(level_, copiesThatOutgrow), image_);
        const auto isoinfo = [&](const char* option) {
            QProcess process;
            process.start("isoinfo", {option, "-i", QString::fromStdU16String(image_.u16string())});
            return process.waitForFinished() && process.exitCode() == 0 ? QString(process.readAll())
                                                                        : QString();
        };
        VERIFY_CONTAINS(isoinfo("-d"), QString("Volume size is: %1\n").arg(File(image_).size() / sectorSize));
        VERIFY_CONTAINS(isoinfo("-f"), "/SYSTEM.CNF;1");
    }

    void undoAndSaveGivesTheOriginal() {
        for (const Snapshot& changed : {withTieMoved(level_), withCopies(level_, copiesThatOutgrow),
                                        edited(level_, SetProperty{{classHandle(1102)}, "far", 500})}) {
            saveTo(changed, image_);
            QVERIFY(!isOriginal());
            QVERIFY(savedBytes(level_) == original_);
            saveTo(level_, image_);
            QVERIFY(isOriginal());
        }
    }

    void growingAgainLeavesNoDeadCopy() {
        for (int opening = 0; opening < 3; ++opening) {
            const Bytes before = test::contentOf(image_);
            const Snapshot level = openLevelOf(image_, 1);
            const Snapshot grown = withCopies(level, copiesThatOutgrow + opening);
            saveTo(grown, image_);
            saveTo(level, image_);
            QVERIFY(test::contentOf(image_) == before);
            saveTo(grown, image_);
            QVERIFY(holdsWhole(image_, 1, grown));
            QCOMPARE(spanOf(extentsOf(image_, 1)).start, sectorsFor(original_.size()));
        }
        restoreAndCompare();
    }

    void twoLevelsSavedInTurn() {
        const std::array opened{openLevelOf(image_, 0), level_};
        std::array current = opened;
        for (int turn = 0; const int copies : {1, 200, 200, 400, 400, 0, 1, 200, 200}) {
            const int number = turn++ % 2;
            current[number] = withCopies(opened[number], copies);
            saveTo(current[number], image_);
            QVERIFY(holdsWhole(image_, 0, current[0]) && holdsWhole(image_, 1, current[1]));
            QCOMPARE(iso9660::readVolumeSectors(File(image_)), sectorsFor(File(image_).size()));
        }
        saveTo(withTieMoved(openLevelOf(image_, 0)), image_);
        restoreAndCompare();
    }

    void aFaultAtEveryWriteOfASave() {
        for (const test::Fault fault : {test::Fault::Once, test::Fault::ForGood}) {
            failEveryWrite(0, 1, fault);
            failEveryWrite(0, copiesThatOutgrow, fault);
            failEveryWrite(copiesThatOutgrow, copiesThatOutgrow + 100, fault);
            failEveryWrite(copiesThatOutgrow, 1, fault);
        }
    }

    void aFaultAtEveryWriteOfARestore() {
        const Snapshot moved = withTieMoved(level_);
        for (int failing = 0;; ++failing) {
            saveTo(moved, image_);
            if (!test::runWithFault(failing, test::Fault::ForGood, [&] { ratchetOnly().restore(image_); })) {
                QVERIFY(failing > 12);
                break;
            }
            QVERIFY(holdsWhole(image_, 1, moved) || holdsWhole(image_, 1, level_));
            // The last writes only remove side files.
            if (ratchetOnly().canRestore(image_)) {
                restoreAndCompare();
            }
            QVERIFY(isOriginal());
        }
    }

    void aLevelChangedByAnotherProgramIsNotOverwritten() {
        const Snapshot moved = withTieMoved(level_);
        flipByte(image_, home_[dataPart].start * sectorSize + 0x100);
        const Bytes foreign = test::contentOf(image_);
        VERIFY_CONTAINS(test::errorOf([&] { saveTo(moved, image_); }), "another program");
        QVERIFY(test::contentOf(image_) == foreign);
        saveTo(moved, scratch_->path("copy.iso"));
        QVERIFY(holdsWhole(scratch_->path("copy.iso"), 1, moved));
    }

    void aStaleSideFileIsNotUsed() {
        const std::vector<std::function<void()>> changes{
            [&] { scratch_->write("disc.iso", original_); },
            [&] { File(image_, File::Mode::Update).write(original_.size(), Bytes(sectorSize, 1)); },
            [&] { flipByte(image_, contentsSector * sectorSize + 100); },
            [&] { flipByte(image_, home_[dataPart].start * sectorSize + 0x100); },
            [&] { flipByte(discBackupPath(image_), 5000); }};
        for (const auto& change : changes) {
            init();
            saveTo(withTieMoved(level_), image_);
            change();
            const Bytes newOriginal = test::contentOf(image_);
            VERIFY_CONTAINS(test::errorOf([&] { ratchetOnly().restore(image_); }),
                            "disc.iso.trestle-original");
            QVERIFY(test::contentOf(image_) == newOriginal);
            saveTo(withTieMoved(openLevelOf(image_, 1)), image_);
            QVERIFY(fileExists(withSuffix(discBackupPath(image_), ".1")));
            ratchetOnly().restore(image_);
            QVERIFY(test::contentOf(image_) == newOriginal);
        }
    }

    void aCopyIsWhatASaveInPlaceGives() {
        for (const int copies : {1, copiesThatOutgrow}) {
            init();
            const Snapshot changed = withCopies(level_, copies);
            const Bytes copy = savedBytes(changed);
            QVERIFY(isOriginal());
            saveTo(changed, image_);
            QVERIFY(test::contentOf(image_) == copy);
        }
    }

    void aCancelledCopyLeavesNothing() {
        Progress progress;
        setBeforeWriteHook([&] { progress.cancel(); });
        const auto unhook = qScopeGuard([] { setBeforeWriteHook({}); });
        QVERIFY_THROWS_EXCEPTION(Cancelled, level_->save(scratch_->path("copy.iso"), {}, progress));
        QCOMPARE(std::distance(std::filesystem::directory_iterator(scratch_->path()), {}), 1);
    }

    void extracting() {
        const Snapshot moved = withTieMoved(level_);
        convertTo(moved, "extract", scratch_->path("level.wad"));
        QVERIFY(holdsWhole(scratch_->path("level.wad"), 1, moved));
        QCOMPARE(openLevelOf(scratch_->path("level.wad"), 1)->summary().title, level_->summary().title);
        VERIFY_CONTAINS(test::errorOf([&] { convertTo(moved, "extract", image_); }), "the disc image itself");
        VERIFY_CONTAINS(test::errorOf([&] { convertTo(openSample(), "extract", scratch_->path("x")); }),
                        "does not apply");
    }

    void aTestImageLeadsOnlyToThisLevel() {
        const Snapshot grown = withCopies(level_, copiesThatOutgrow);
        const Path target = scratch_->path("test.iso");
        convertTo(grown, "test-image", target);
        const Bytes entries = File(target).read(contentsSector * sectorSize + 0x28C8, 24, "entries");
        QCOMPARE(loadUnchecked<std::int32_t>(&entries[0]), 1599);
        QCOMPARE(loadUnchecked<std::int32_t>(&entries[8]), 1599);
        QCOMPARE(loadUnchecked<std::int32_t>(&entries[16]), 0);
        QVERIFY(tiesOf(ratchetOnly().open(target)) == tiesOf(grown) && isOriginal());
    }

    void aDamagedHeaderCostsOnlyItsLevel() {
        flipByte(image_, 1511 * sectorSize + 4);
        QCOMPARE(rulesOf(ratchetOnly().open(image_)), "disc-entry-damaged");
        VERIFY_CONTAINS(test::errorOf([&] { openLevelOf(image_, 0); }), "no level 0");
    }

    void anImagePast4GiB() {
        constexpr std::int64_t sectors = 2'200'000;
        {
            File disc(image_, File::Mode::Update);
            disc.resize(sectors * sectorSize);
            iso9660::writeVolumeSectors(disc, sectors);
        }
        const Snapshot grown = withCopies(openLevelOf(image_, 1), copiesThatOutgrow);
        saveTo(grown, image_);
        QCOMPARE(spanOf(extentsOf(image_, 1)).start, sectors);
        QVERIFY(holdsWhole(image_, 1, grown));
        ratchetOnly().restore(image_);
        QCOMPARE(sectorsFor(File(image_).size()), sectors);
    }
};

TRESTLE_SUITE(DiscTest)

} // namespace trestle::ratchet

#include "disc_test.moc"
