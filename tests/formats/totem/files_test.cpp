#include "core/editing/changes.h"
#include "formats/totem/format.h"
#include "tests/formats/totem/fixtures.h"
#include "tests/support/suite.h"

namespace trestle::totem {
namespace {

Edit replacing(Handle file, Bytes payload) {
    return Insert{file.kind, std::move(payload), file};
}

Report saveTo(const Snapshot& level, const Path& target) {
    return level->save(target, {}, Progress::unwatched());
}

QString sectionsOf(const Report& report) {
    QStringList names;
    for (const Report::Section& section : report.sections) {
        names.append(QString::fromStdString(section.name));
    }
    return names.join(' ');
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void opensByEitherFileInAnyCase() {
        for (const auto& [data, names] :
             {std::pair{"a.dgc", "a.ngc"}, {"A.DGC", "a.Ngc"}, {"b.dps", "b.NPS"}}) {
            const test::Scratch scratch;
            for (const Path& path : {scratch.write(data, data_), scratch.write(names, names_)}) {
                QCOMPARE(openPath(path)->keyText(level_->objects(0)[0]),
                         level_->keyText(level_->objects(0)[0]));
            }
        }
    }

    void opensWithoutNames() {
        const test::Scratch scratch;
        const Snapshot level = openPath(scratch.write("A.DGC", data_));
        const Handle hills = findObject(*level, "surface/DB:>LEVELS>LVL_1>HILLS0.TSURFACE");
        QCOMPARE(idOf(*level, hills), "surface/228737380");
        QCOMPARE(sceneOf(*level).nodes.size(), sceneOf(*level_).nodes.size());
        saveTo(level, scratch.path("B.DGC"));
        QVERIFY(!fileExists(scratch.path("B.NGC")));
    }

    void namesWhatItCannotOpen() {
        const test::Scratch scratch;
        VERIFY_CONTAINS(test::errorOf([&] { openPath(scratch.write("X.dgc", Bytes(5000, 7))); }),
                        "not a TotemTech archive");
        VERIFY_CONTAINS(test::errorOf([&] { openPath(scratch.write("Y.NGC", names_)); }),
                        "Y.DGC is not in the same folder");
        QVERIFY(!format().recognises(File(scratch.write("Z.bin", Bytes(5000, 7)))));
        QVERIFY(format().recognises(File(scratch.write("S.bin", sampleBytes(looseSample)))));
    }

    void theNameFileFollows() {
        for (const char* target : {"new.dgc", "new.ngc"}) {
            const test::Scratch scratch;
            saveTo(level_, scratch.path(target));
            QVERIFY(test::contentOf(scratch.path("new.dgc")) == data_);
            QVERIFY(test::contentOf(scratch.path("new.ngc")) == names_);
        }
        const test::Scratch scratch;
        saveTo(level_, scratch.path("new.bin"));
        QCOMPARE(openPath(scratch.path("new.bin"))->keyText(level_->objects(0)[0]),
                 level_->keyText(level_->objects(0)[0]));
    }

    void savingInPlaceKeepsAWayBack() {
        const test::Scratch scratch;
        const Path data = scratch.write("A.DGC", data_);
        const Path names = scratch.write("A.NGC", names_);
        const Snapshot level = openPath(names);
        saveTo(edited(level, {moveBy(level->objects(0), 1, 0, 0)}), names);
        QVERIFY(test::contentOf(data) != data_ && test::contentOf(names) == names_);
        const FormatList formats({&format()}, {});
        QVERIFY(formats.canRestore(names));
        formats.restore(names);
        QVERIFY(test::contentOf(data) == data_);
    }

    void aFaultAtAnyWriteLeavesOnePairOrTheOther() {
        const Snapshot level = edited(level_, {moveBy(level_->objects(0), 1, 0, 0)});
        const std::pair after(savedBytes(*level), names_);
        const std::pair before(sampleBytes(ps2Sample), sampleBytes("totem/LVL_2.NPS"));
        for (const test::Fault fault : {test::Fault::Once, test::Fault::ForGood}) {
            int failing = 0;
            for (bool failed = true; failed; ++failing) {
                const test::Scratch scratch;
                const Path data = scratch.write("A.DGC", before.first);
                const Path names = scratch.write("A.NGC", before.second);
                failed = test::runWithFault(failing, fault, [&] { saveTo(level, data); });
                openPath(names);
                const std::pair found(test::contentOf(data), test::contentOf(names));
                QVERIFY(found == after || (failed && found == before));
            }
            QVERIFY(failing > 4);
        }
    }

    void placesAPayloadThatGrows_data() {
        QTest::addColumn<int>("size");
        QTest::addColumn<int>("chunks");
        QTest::addColumn<int>("chunkSize");
        QTest::addColumn<QString>("sections");
        QTest::newRow("shrinks") << 0 << 4 << 20480 << "";
        QTest::newRow("finds room") << 1200 << 4 << 20480 << "moved";
        QTest::newRow("fills a new chunk") << 20460 << 5 << 20480 << "moved";
        QTest::newRow("needs larger chunks") << 20461 << 5 << 22528 << "warnings moved";
    }

    void placesAPayloadThatGrows() {
        QFETCH(int, size);
        QFETCH(int, chunks);
        QFETCH(int, chunkSize);
        QFETCH(QString, sections);
        const std::vector<Handle> files = level_->objects(findKind(*level_, "file"));
        const Handle grown = *std::ranges::find_if(
            files, [&](Handle file) { return valueOf(*level_, file, "type") == "MYSTERY"; });
        const Snapshot level = edited(level_, {replacing(grown, Bytes(size, 9))});
        const test::Scratch scratch;
        QCOMPARE(sectionsOf(saveTo(level, scratch.path("A.DGC"))), sections);
        QCOMPARE(stampOf(scratch.path("A.DGC")).size, sectorBytes + chunks * chunkSize);
        const Snapshot again = openPath(scratch.path("A.DGC"));
        for (const Handle file : files) {
            const Handle same = findObject(*again, idOf(*level_, file));
            QVERIFY(again->pack(same) == (file == grown ? Bytes(size, 9) : level_->pack(file)));
            QVERIFY(file == grown || valueOf(*again, same, "chunk") == valueOf(*level_, file, "chunk"));
        }
    }

    void aMovedRecordStaysAheadOfItsNamesake() {
        RawArchive raw(data_);
        store<Id>(raw.bytes, raw.archive.entries[5].offset - 8, raw.archive.entries[0].name, gameCubeOrder);
        raw = RawArchive(raw.bytes);
        const Bytes grown(9000, 1);
        const Archive saved = RawArchive(writeArchive(raw.bytes, raw.archive, {{0, grown}}).bytes).archive;
        QCOMPARE(std::ranges::find(saved.entries, raw.archive.entries[0].name, &ArchiveEntry::name)->size,
                 9000U);
        VERIFY_CONTAINS(rulesOf(*raw.open()), "duplicate-name");
    }

    void refusesAPayloadThatWouldDerailTheGame() {
        for (const char* name : {"DOME0.TSURFACE", "DOME0.T3DNODE", "CRATE.TMESH", "SAND.TGA",
                                 "SAND.TMATERIAL", "SAND.TMATANIM"}) {
            const Handle file = named(*level_, "file", name);
            for (const int more : {-1, 1}) {
                Bytes payload = level_->pack(file);
                payload.resize(payload.size() + more);
                QVERIFY2(!test::errorOf([&] { edited(level_, {replacing(file, payload)}); }).isEmpty(), name);
            }
        }
    }

    void aReplacedSurfaceIsDrawnEditedAndReverted() {
        const Handle file = named(*level_, "file", "DOME0.TSURFACE");
        const Snapshot replaced = edited(level_, {replacing(file, sampleBytes(looseSample))});
        QVERIFY(replaced->pack(file) == sampleBytes(looseSample));
        QCOMPARE(RawArchive(savedBytes(*replaced)).node("DOME0.T3DNODE").flags & fileAgainFlag,
                 fileAgainFlag);
        Scene scene = sceneOf(*level_);
        replaced->updateScene(scene, level_.get());
        QCOMPARE(sceneDifference(scene, sceneOf(*replaced)), "");
        QVERIFY(!sceneDifference(scene, sceneOf(*level_)).isEmpty());
        const Handle point = partOf(*replaced, named(*level_, "surface", "DOME0.TSURFACE"), "point", 200);
        const Snapshot level = edited(replaced, {moveBy({point}, 0, 9, 0)});
        const std::vector<Handle> changed = level->changedSince(*level_);
        QVERIFY(savedBytes(*edited(level, editsToMatch(*level, *level_, changed))) == data_);
        QVERIFY(savedBytes(*edited(level_, editsToMatch(*level_, *level, changed))) == savedBytes(*level));
    }

private:
    Snapshot level_ = openSample(gameCubeSample);
    Bytes data_ = sampleBytes(gameCubeSample);
    Bytes names_ = sampleBytes("totem/LVL_1.NGC");
};

TRESTLE_SUITE(FilesTest)

} // namespace trestle::totem

#include "files_test.moc"
