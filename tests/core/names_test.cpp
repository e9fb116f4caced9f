#include "core/document/object_id.h"
#include "core/editing/object_names.h"
#include "formats/all_formats.h"
#include "tests/support/sample_levels.h"
#include "tests/support/suite.h"

namespace trestle::test {
namespace {

/// A level on disk with its names, as the window holds them.
struct NamedLevel {
    explicit NamedLevel(const Path& path, std::optional<int> number = {})
        : level(allFormats().open(path, number)), names(level, path, number) {
        names.load();
    }

    void name(std::string_view id, std::string_view text) {
        names.set(findAll(*level, {id}), text);
        names.store();
    }
    void edit(const Edit& change) { level = applyEdits(level, {&change, 1}).snapshot; }
    void saveLevelOnly(const Path& path) const { level->save(path, {}, Progress::unwatched()); }
    void save(const Path& path) {
        saveLevelOnly(path);
        names.followSave(level, path);
    }
    QString listed() const {
        QStringList lines;
        for (const auto& [object, text] : names.all()) {
            if (level->contains(object)) {
                lines << QString::fromStdString(idOf(*level, object) + "=" + text);
            }
        }
        return lines.join(' ');
    }

    Snapshot level;
    ObjectNames names;
};

} // namespace

class NamesTest : public QObject {
    Q_OBJECT

private slots:
    void followAUidWhenAnotherProgramRenumbers() {
        const Scratch scratch;
        const Path file = scratch.copy(samplePath(courtSample));
        NamedLevel open(file);
        open.name("tie/12", "  Gate ");
        open.name("tie-class/259", "Säule");
        QVERIFY(contentOf(file) == contentOf(samplePath(courtSample)));
        open.edit(Delete{findAll(*open.level, {"tie/0"})});
        open.edit(SetProperty{findAll(*open.level, {"tie/11"}), "position.z", 50.0F});
        open.saveLevelOnly(file);
        QCOMPARE(NamedLevel(file).listed(), "tie/11=Gate tie-class/259=Säule");
    }

    void followASaveThatRenumbersOrChangesAUid() {
        const Scratch scratch;
        const Path map = scratch.copy(samplePath(valleySample));
        NamedLevel valley(map);
        valley.name("tricoll/5", "Ramp");
        valley.name("tricoll/2", "Gone");
        const Snapshot before = valley.level;
        valley.edit(Delete{findAll(*valley.level, {"tricoll/2"})});
        valley.save(map);
        QCOMPARE(NamedLevel(map).listed(), "tricoll/4=Ramp");
        valley.level = before;
        valley.save(map);
        QCOMPARE(NamedLevel(map).listed(), "tricoll/2=Gone tricoll/5=Ramp");

        const Path file = scratch.copy(samplePath(courtSample));
        NamedLevel court(file);
        court.edit(SetProperty{findAll(*court.level, {"tie/3"}), "uid", 9000});
        court.name("tie/3", "Arch");
        QCOMPARE(NamedLevel(file).listed(), "tie/3=Arch");
        court.save(file);
        QCOMPARE(NamedLevel(file).listed(), "tie/3=Arch");
    }

    void areFoundByPositionWhereThereIsNoUid() {
        const Scratch scratch;
        const Path map = scratch.copy(samplePath(valleySample));
        NamedLevel open(map);
        open.name("tricoll/5", "Ramp");
        open.name("tricoll/2", "Gone");
        open.edit(Delete{findAll(*open.level, {"tricoll/2"})});
        open.saveLevelOnly(map);
        NamedLevel renumbered(map);
        QCOMPARE(renumbered.listed(), "tricoll/4=Ramp");
        renumbered.name("tricoll/0", "First");
        allFormats().restore(map);
        QCOMPARE(NamedLevel(map).listed(), "tricoll/0=First tricoll/2=Gone tricoll/5=Ramp");
    }

    void ofANewObjectWaitForTheSave() {
        const Scratch scratch;
        const Path file = scratch.copy(samplePath(courtSample));
        NamedLevel open(file);
        open.name("tie/39", "Old");
        open.edit(Duplicate{findAll(*open.level, {"tie/39"}), {4, 0, 0}});
        open.name("tie/40", "New");
        QVERIFY(!open.names.isStored(findObject(*open.level, "tie/40")));
        QCOMPARE(NamedLevel(file).listed(), "tie/39=Old");
        open.save(scratch.path("copy.wad"));
        QCOMPARE(NamedLevel(scratch.path("copy.wad")).listed(), "tie/39=Old tie/40=New");
        QCOMPARE(NamedLevel(file).listed(), "tie/39=Old");
    }

    void ofOtherLevelsAndWindowsAreKept() {
        const Scratch scratch;
        const Path disc = scratch.copy(samplePath("ratchet/rac1_disc.iso"));
        const int other = allFormats().container(disc).value().levels.back().number;
        NamedLevel first(disc, 0);
        NamedLevel again(disc, 0);
        NamedLevel second(disc, other);
        first.name("tie/0", "A");
        second.name("tie/0", "B");
        again.name("tie/1", "C");
        first.save(scratch.path("copy.iso"));
        for (const Path& path : {disc, scratch.path("copy.iso")}) {
            QCOMPARE(NamedLevel(path, 0).listed(), "tie/0=A tie/1=C");
            QCOMPARE(NamedLevel(path, other).listed(), "tie/0=B");
        }
    }

    void canBeWrittenByHand() {
        const Scratch scratch;
        const Path file = scratch.copy(samplePath(courtSample));
        NamedLevel open(file);
        scratch.write(
            "rac1_level.wad.trestle-names",
            asBytes("\xEF\xBB\xBF"
                    R"({"version": 1, "names": [{"kind": "tie-class", "key": 259, "name": "Pillar"},)"
                    R"({"kind": "tree", "key": "oak", "name": "Unknown"}]})"));
        open.name("tie/1", "One");
        QCOMPARE(open.listed(), "tie/1=One tie-class/259=Pillar");
        QCOMPARE(readNamesFile(namesFileOf(file)).back().name, "Unknown");
    }

    void leaveNoFileWhenThereAreNone() {
        const Scratch scratch;
        const Path file = scratch.copy(samplePath(courtSample));
        NamedLevel open(file);
        open.name("tie/1", "One");
        VERIFY_CONTAINS(errorOf([&] { open.name("tie/1", "a\nb"); }), "one line");
        VERIFY_CONTAINS(errorOf([&] { open.name("tie/1", std::string(81, 'a')); }), "at most 80");
        QCOMPARE(open.listed(), "tie/1=One");
        open.name("tie/1", "");
        QVERIFY(!fileExists(namesFileOf(file)));
    }

    void neverReplaceAFileThatCannotBeRead_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        const QString list = R"({"version": 1, "names": [%1]})";
        QTest::newRow("newer") << R"({"version": 2, "more": 1})"
                               << "has version 2";
        QTest::newRow("cut") << "{\"version\": 1, \"na"
                             << "line 1, column";
        QTest::newRow("empty") << ""
                               << "is not JSON";
        QTest::newRow("list") << "[]"
                              << "no version";
        QTest::newRow("entry") << list.arg("3") << "entry 1: is not a JSON object";
        QTest::newRow("field") << list.arg(R"({"nmae": "x"})") << "unknown field \"nmae\"";
        QTest::newRow("key") << list.arg(R"({"kind": "tie", "name": "x"})") << "needs the field \"key\"";
        QTest::newRow("position") << list.arg(
                                         R"({"kind": "a", "key": 1, "name": "x", "position": [1e99, 0, 0]})")
                                  << "three coordinates";
    }

    void neverReplaceAFileThatCannotBeRead() {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        const Scratch scratch;
        const Path file = scratch.copy(samplePath(courtSample));
        NamedLevel open(file);
        const Path side = scratch.write("rac1_level.wad.trestle-names", asBytes(text.toStdString()));
        const QString error = errorOf([&] { open.name("tie/1", "One"); });
        VERIFY_CONTAINS(error, "rac1_level.wad.trestle-names");
        VERIFY_CONTAINS(error, cause);
        VERIFY_CONTAINS(errorOf([&] { open.save(file); }), cause);
        open.save(scratch.path("copy.wad"));
        QCOMPARE(NamedLevel(scratch.path("copy.wad")).listed(), "tie/1=One");
        VERIFY_CONTAINS(errorOf([&] { open.names.followSave(open.level, file); }), cause);
        QCOMPARE(asText(contentOf(side)), text.toStdString());
    }

    void outliveAFailedWrite() {
        for (int failing = 0, failed = 1; failed != 0; ++failing) {
            const Scratch scratch;
            const Path file = scratch.copy(samplePath(courtSample));
            NamedLevel open(file);
            open.name("tie/1", "One");
            failed = runWithFault(failing, Fault::ForGood, [&] { open.name("tie/2", "Two"); }) ? 1 : 0;
            VERIFY_CONTAINS(NamedLevel(file).listed(), "tie/1=One");
            open.names.store();
            QCOMPARE(NamedLevel(file).listed(), "tie/1=One tie/2=Two");
        }
    }
};

TRESTLE_SUITE(NamesTest)

} // namespace trestle::test

#include "names_test.moc"
