#include "core/io/file.h"
#include "tests/support/programs.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QDir>
#include <QJsonArray>
#include <QProcess>

namespace trestle::test {

/// Saves and restores of levels that users have linked, renamed or tidied.
class SavingTest : public QObject {
    Q_OBJECT

    static ProgramRun cli(const QStringList& arguments) { return runProgram("trestle-cli", arguments); }
    QString file(std::string_view name) const { return argumentOf(scratch_->path(name)); }
    int lift(std::string_view name, const QString& id) const {
        return cli({"move", file(name), id, "--by", "0,0,2", "-o", file(name)}).status;
    }
    bool isCourt(std::string_view name) const { return contentOf(scratch_->path(name)) == contentOf(court_); }
    QStringList names() const { return QDir(file("")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot); }
    void renameAll(const std::function<QString(QString)>& change) const {
        for (const QString& name : names()) {
            QVERIFY(change(name) == name || QDir(file("")).rename(name, change(name)));
        }
    }

    std::optional<Scratch> scratch_;
    const Path court_ = samplePath("ratchet/rac1_level.wad");
    const Path hollow_ = samplePath("titanfall/external/hollow.bsp");

private slots:
    void init() { scratch_.emplace(); }

    void mapIsSavedThroughALink() {
        SKIP_ON_WINDOWS("it needs symbolic links");
        const Scratch plain;
        const QString direct = argumentOf(plain.copyWithSiblings(hollow_));
        QCOMPARE(cli({"move", direct, "tricoll/0", "--by", "0,0,2", "-o", direct}).status, 0);
        const Scratch behind;
        std::filesystem::create_symlink(behind.copyWithSiblings(hollow_), scratch_->path("link.bsp"));
        QCOMPARE(lift("link.bsp", "tricoll/0"), 0);
        QCOMPARE(names(), QStringList{"link.bsp"});
        QVERIFY(std::filesystem::is_symlink(scratch_->path("link.bsp")));
        for (const Path& sample : filesIn(hollow_.parent_path())) {
            QVERIFY(contentOf(behind.path() / sample.filename()) ==
                    contentOf(plain.path() / sample.filename()));
        }
    }

    void siblingsAreFoundInAnyLetterCase() {
        scratch_->copyWithSiblings(hollow_);
        const QJsonValue counts = cli({"info", file("hollow.bsp"), "--json"}).json()["counts"];
        renameAll([](const QString& name) { return name == "hollow.bsp" ? name : name.toUpper(); });
        QCOMPARE(cli({"info", file("hollow.bsp"), "--json"}).json()["counts"], counts);
        const Path vertices = scratch_->path("HOLLOW.BSP.0003.BSP_LUMP");
        const Bytes before = contentOf(vertices);
        QCOMPARE(lift("hollow.bsp", "tricoll/0"), 0);
        // On Windows, both names are one file's.
        const Path lower = scratch_->path("hollow.bsp.0003.bsp_lump");
        QVERIFY(contentOf(vertices) != before && (!fileExists(lower) || isSameFile(lower, vertices)));
        QCOMPARE(cli({"restore", file("hollow.bsp")}).status, 0);
        QVERIFY(contentOf(vertices) == before);
    }

    void siblingsThatDifferOnlyInCaseAreRefused() {
        SKIP_ON_WINDOWS("a folder cannot hold both");
        scratch_->copyWithSiblings(hollow_);
        renameAll([](const QString& name) { return name == "hollow.bsp" ? name : name.toUpper(); });
        scratch_->write("Hollow_Env.ent", asBytes("ENTITIES01\n"));
        VERIFY_CONTAINS(cli({"info", file("hollow.bsp")}).err, "differ only in letter case");
    }

    void restoreAfterTheSideFileWasDeleted() {
        scratch_->write("a.wad", contentOf(court_));
        for (int round = 0; round < 2; ++round) {
            QCOMPARE(lift("a.wad", "tie/3"), 0);
            QVERIFY(std::filesystem::remove(scratch_->path("a.wad.trestle-collision")));
        }
        QCOMPARE(cli({"restore", file("a.wad"), "--json"}).json()["warnings"], QJsonArray());
        QVERIFY(isCourt("a.wad"));
        QCOMPARE(names(), QStringList{"a.wad"});
    }

    void restoreAfterARename() {
        scratch_->write("a.wad", contentOf(court_));
        QCOMPARE(lift("a.wad", "tie/3"), 0);
        renameAll([](QString name) { return name.replace("a.wad", "new.wad"); });
        QCOMPARE(lift("new.wad", "tie/3"), 0);
        QCOMPARE(cli({"restore", file("new.wad")}).status, 0);
        QVERIFY(isCourt("new.wad"));
        QCOMPARE(names(), QStringList{"new.wad"});
    }

    void restoreAfterASaveThroughALink() {
        SKIP_ON_WINDOWS("it needs symbolic links");
        std::filesystem::create_symlink(scratch_->write("a.wad", contentOf(court_)),
                                        scratch_->path("link.wad"));
        for (const char* restored : {"a.wad", "link.wad"}) {
            QCOMPARE(lift("link.wad", "tie/3"), 0);
            QCOMPARE(lift("a.wad", "tie/3"), 0);
            QCOMPARE(cli({"restore", file(restored)}).status, 0);
            QVERIFY(isCourt("a.wad"));
            QCOMPARE(names(), (QStringList{"a.wad", "link.wad"}));
        }
    }

    void restoreSaysWhenItsBackupIsAnEditedLevel() {
        QCOMPARE(cli({"move", argumentOf(court_), "tie/3", "--by", "0,0,2", "-o", file("a.wad")}).status, 0);
        QCOMPARE(lift("a.wad", "tie/3"), 0);
        VERIFY_CONTAINS(cli({"restore", file("a.wad")}).out, "includes earlier edits");

        scratch_->write("b.wad", contentOf(court_));
        QCOMPARE(lift("b.wad", "tie/3"), 0);
        QCOMPARE(lift("a.wad", "tie/5"), 0);
        scratch_->write("b.wad", contentOf(scratch_->path("a.wad")));
        QCOMPARE(lift("b.wad", "tie/4"), 0);
        VERIFY_CONTAINS(cli({"restore", file("b.wad")}).out, "b.wad.original.1");
        QVERIFY(isCourt("b.wad.original.1/b.wad"));
    }

    void restoreNamesALumpFileThatWasAddedSince() {
        scratch_->write("a.bsp", contentOf(samplePath("titanfall/hollow_v37.bsp")));
        QCOMPARE(lift("a.bsp", "tricoll/0"), 0);
        scratch_->write("a.bsp.007F.bsp_lump", asBytes("theirs"));
        VERIFY_CONTAINS(cli({"restore", file("a.bsp")}).out,
                        "a.bsp.007F.bsp_lump was added by another program");
    }

    void restoreOfAnEditedDiscKeepsItsSideFiles() {
        const QString disc = argumentOf(scratch_->copy(samplePath("ratchet/rac1_disc.iso")));
        const auto liftOnDisc = [&] {
            return cli({"move", disc, "--level", "1", "tie/3", "--by", "0,0,2", "-o", disc}).status;
        };
        QCOMPARE(liftOnDisc(), 0);
        removeFile(scratch_->path("rac1_disc.iso.trestle-original"));
        const QStringList before = names();
        const Bytes side = contentOf(scratch_->path("rac1_disc.iso.1.trestle-collision"));
        QCOMPARE(liftOnDisc(), 0);
        VERIFY_CONTAINS(cli({"restore", disc}).out, "includes earlier edits");
        QCOMPARE(names(), before);
        QVERIFY(contentOf(scratch_->path("rac1_disc.iso.1.trestle-collision")) == side);
    }

    void noOutputReplacesABackup() {
        scratch_->write("a.wad", contentOf(court_));
        QCOMPARE(lift("a.wad", "tie/3"), 0);
        const QString disc = argumentOf(scratch_->copy(samplePath("ratchet/rac1_disc.iso")));
        QCOMPARE(cli({"delete", disc, "--level", "1", "tie/0", "-o", disc}).status, 0);
        for (const char* name :
             {"a.wad.original/a.wad", "a.wad.trestle-collision", "rac1_disc.iso.trestle-original"}) {
            const Bytes before = contentOf(scratch_->path(name));
            for (const QStringList& command : {QStringList{"repack", file("a.wad")},
                                               {"repack", disc, "--level", "1"},
                                               {"patch", "create", argumentOf(court_), file("a.wad")}}) {
                VERIFY_CONTAINS(cli(command + QStringList{"-o", file(name)}).err, "is a backup or side file");
                QVERIFY(contentOf(scratch_->path(name)) == before);
            }
        }
    }

    void backupKeepsThePermissions() {
        SKIP_ON_WINDOWS("it needs Unix permissions");
        using std::filesystem::perms;
        const perms own = perms::owner_read | perms::owner_write;
        const Path disc = scratch_->copy(samplePath("ratchet/rac1_disc.iso"));
        for (const Path& path : {scratch_->write("a.wad", contentOf(court_)), disc}) {
            std::filesystem::permissions(path, own);
        }
        QCOMPARE(lift("a.wad", "tie/3"), 0);
        QCOMPARE(cli({"delete", argumentOf(disc), "--level", "1", "tie/0", "-o", argumentOf(disc)}).status,
                 0);
        for (const char* name : {"a.wad", "a.wad.original/a.wad", "rac1_disc.iso.trestle-original"}) {
            QVERIFY2(std::filesystem::status(scratch_->path(name)).permissions() == own, name);
        }
    }

    void patchIsRefusedWhereItWouldDoHarm() {
        scratch_->copyWithSiblings(hollow_);
        QCOMPARE(lift("hollow.bsp", "tricoll/0"), 0);
        const ProgramRun ofMap =
            cli({"patch", "create", argumentOf(hollow_), file("hollow.bsp"), "-o", file("a.bps")});
        VERIFY_CONTAINS(ofMap.err, "northstar-mod");
        QVERIFY(ofMap.status == 2 && !fileExists(scratch_->path("a.bps")));

        scratch_->write("a.wad", contentOf(court_));
        QCOMPARE(lift("a.wad", "tie/3"), 0);
        QCOMPARE(cli({"patch", "create", argumentOf(court_), file("a.wad"), "-o", file("a.bps")}).status, 0);
        const Path sample = samplePath("ratchet/rac1_disc.iso");
        const Path disc = scratch_->copy(sample);
        for (const QStringList& command : {QStringList{"patch", "create", argumentOf(court_), file("a.wad")},
                                           {"patch", "apply", argumentOf(court_), file("a.bps")},
                                           {"repack", file("hollow.bsp")},
                                           {"repack", argumentOf(samplePath("totem/LVL_1.DGC"))}}) {
            VERIFY_CONTAINS(cli(command + QStringList{"-o", argumentOf(disc)}).err, "is a disc image");
            QVERIFY(contentOf(disc) == contentOf(sample));
        }
    }

    void aFailureAfterTheSaveIsNotARefusal() {
        SKIP_ON_WINDOWS("it needs /dev/full");
        scratch_->write("a.wad", contentOf(court_));
        const auto toFullDevice = [](const QStringList& arguments) {
            QProcess tool;
            tool.setStandardOutputFile("/dev/full");
            tool.start(programPath("trestle-cli"), arguments);
            return ProgramRun{
                tool.waitForFinished(120000) ? tool.exitCode() : -1, {}, tool.readAllStandardError()};
        };
        const ProgramRun saved = toFullDevice({"delete", file("a.wad"), "tie/3", "-o", file("a.wad")});
        VERIFY_CONTAINS(saved.err, "was written");
        QVERIFY(saved.status == 3 && !isCourt("a.wad"));
        QCOMPARE(toFullDevice({"restore", file("a.wad")}).status, 3);
        QVERIFY(isCourt("a.wad"));
        QCOMPARE(toFullDevice({"info", file("a.wad")}).status, 2);
    }

    void aModHoldsNoBackupAndKeepsBothCopiesOfALump() {
        const Bytes map = contentOf(samplePath("titanfall/hollow_v37.bsp"));
        scratch_->write("hollow.bsp", map);
        scratch_->write("hollow.bsp.0069.bsp_lump", asBytes("shorter"));
        QCOMPARE(cli({"northstar-mod", file("hollow.bsp"), "-o", file("mod")}).status, 0);
        QVERIFY(contentOf(scratch_->path("mod/mod/maps/hollow.bsp")) == map);
        QCOMPARE(asText(contentOf(scratch_->path("mod/mod/maps/hollow.bsp.0069.bsp_lump"))), "shorter");
        QCOMPARE(lift("hollow.bsp", "tricoll/0"), 0);
        QCOMPARE(cli({"northstar-mod", file("hollow.bsp"), "-o", file("mod")}).status, 0);
        QCOMPARE(QDir(file("mod/mod/maps")).entryList(QDir::Dirs | QDir::NoDotAndDotDot), QStringList());
    }
};

TRESTLE_SUITE(SavingTest)

} // namespace trestle::test

#include "saving_test.moc"
