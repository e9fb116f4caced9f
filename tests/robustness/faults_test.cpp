#include "core/base/orientation.h"
#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/document/property_value.h"
#include "core/io/safe_save.h"
#include "formats/all_formats.h"
#include "tests/robustness/child_process.h"
#include "tests/support/sample_levels.h"
#include "tests/support/suite.h"

namespace trestle::test {
namespace {

/// A save that is ready to be made.
struct PendingSave {
    Path target;
    std::function<void(const SaveOptions&)> runWith;

    void run() const { runWith({}); }
};

struct WayOfSaving {
    const char* name;
    std::function<PendingSave(const Scratch&)> prepare;
    /// The game's own suite puts an error at each of its writes.
    bool errorsAreCovered = false;
};

/// By name, the checksum of each file's content.
using FolderState = std::map<std::string, std::uint32_t>;

constexpr const char* discSample = "ratchet/rac1_disc.iso";
constexpr const char* mapWithSideFiles = "titanfall/external/hollow.bsp";
constexpr const char* pairSample = "totem/LVL_1.DGC";

Snapshot openAnyLevel(const Path& path) {
    return allFormats().open(path, path.extension() == ".iso" ? std::optional(0) : std::nullopt);
}

Snapshot withFirstMoved(const Snapshot& level) {
    const auto kind = std::ranges::find_if(level->kinds(), &Kind::transformable) - level->kinds().begin();
    const std::vector<Edit> edits{Transform{{level->objects(kind).at(0)}, translationBy({0, 0, 3})}};
    return applyEdits(level, edits).snapshot;
}

Snapshot withTiesThatOutgrowTheDisc(const Snapshot& level) {
    std::vector<Edit> edits;
    for (int copy = 1; copy <= 20; ++copy) {
        edits.emplace_back(Duplicate{level->objects(findKind(*level, "tie")), {0.37 * copy, 1.0 / copy, 0}});
    }
    edits.insert(edits.begin(), KeepCollision{});
    return applyEdits(level, edits).snapshot;
}

PendingSave saveOf(const Snapshot& level, const Path& target) {
    return {target, [=](const SaveOptions& options) { level->save(target, options, Progress::unwatched()); }};
}

auto inPlace(const char* sample, Snapshot (*edit)(const Snapshot&) = withFirstMoved) {
    return [=](const Scratch& scratch) {
        const Path path = scratch.copyWithSiblings(samplePath(sample));
        return saveOf(edit(openAnyLevel(path)), path);
    };
}

/// Over the files of `replaced`, or else to a new name.
auto elsewhere(const char* sample, const char* replaced = nullptr) {
    return [=](const Scratch& scratch) {
        return saveOf(withFirstMoved(openAnyLevel(samplePath(sample))),
                      replaced != nullptr ? scratch.copyWithSiblings(samplePath(replaced))
                                          : scratch.path("new" + toText(toPath(sample).extension())));
    };
}

auto restoreAfter(const std::function<PendingSave(const Scratch&)>& prepare) {
    return [=](const Scratch& scratch) {
        const PendingSave first = prepare(scratch);
        first.run();
        return PendingSave{first.target,
                           [target = first.target](const SaveOptions&) { allFormats().restore(target); }};
    };
}

PendingSave pairOverAnotherPair(const Scratch& scratch) {
    scratch.write("A.NGC", contentOf(samplePath("totem/LVL_2.NPS")));
    return saveOf(openSample(pairSample), scratch.write("A.DGC", contentOf(samplePath("totem/LVL_2.DPS"))));
}

Snapshot withNodesThatOutgrowTheArchive(const Snapshot& level) {
    return applyEdits(level, std::vector<Edit>(12, Duplicate{{findObject(*level, "node/TUBE0")}})).snapshot;
}

auto inGameCubeDisc(Snapshot (*edit)(const Snapshot&)) {
    return [=](const Scratch& scratch) {
        const Path path = writeSampleGameCubeDisc(scratch.path("disc.iso"));
        return saveOf(edit(openAnyLevel(path)), path);
    };
}

const std::vector<WayOfSaving>& waysOfSaving() {
    static const std::vector<WayOfSaving> ways{
        {"level file", inPlace(courtSample)},
        {"level file restored", restoreAfter(inPlace(courtSample))},
        {"disc in place", inPlace(discSample), true},
        {"disc that grows", inPlace(discSample, withTiesThatOutgrowTheDisc), true},
        {"disc as a copy", elsewhere(discSample, discSample)},
        {"disc restored", restoreAfter(inPlace(discSample, withTiesThatOutgrowTheDisc)), true},
        {"map with external lumps", inPlace(mapWithSideFiles), true},
        {"map with external lumps restored", restoreAfter(inPlace(mapWithSideFiles))},
        {"map over one with external lumps", elsewhere(valleySample, mapWithSideFiles)},
        {"archive", inPlace(pairSample)},
        {"archive under a new name", elsewhere(pairSample)},
        {"archive over another", pairOverAnotherPair, true},
        {"archive with new names", inPlace(pairSample, withNodesThatOutgrowTheArchive)},
        {"GameCube disc in place", inGameCubeDisc(withFirstMoved)},
        {"GameCube disc with a gap filled", inGameCubeDisc(withNodesThatOutgrowTheArchive)},
        {"GameCube disc restored", restoreAfter(inGameCubeDisc(withNodesThatOutgrowTheArchive))},
        {"PS2 disc that grows", inPlace("totem/ps2_disc.iso", withNodesThatOutgrowTheArchive)},
        {"PS2 disc as a copy", elsewhere("totem/ps2_disc.iso")},
        {"archive restored", restoreAfter(pairOverAnotherPair)}};
    return ways;
}

/// Without what Trestle keeps beside a level.
FolderState filesBeside(const Path& target) {
    FolderState state;
    for (const auto& entry : std::filesystem::directory_iterator(target.parent_path())) {
        const std::string name = toText(entry.path().filename());
        if (entry.is_regular_file() && name.find(".trestle-") == std::string::npos) {
            state[name] = checksum(contentOf(entry.path()));
        }
    }
    return state;
}

/// What the next open finds. A disc may have a level in spare sectors, so there it is the level that counts.
FolderState stateOnOpening(const Path& target) {
    Snapshot level;
    const QString refusal = errorOf([&] { level = openAnyLevel(target); });
    FolderState state = filesBeside(target);
    if (level && target.extension() == ".iso") {
        std::string text = counted(level->problems(Progress::unwatched()).size(), "problem");
        const std::vector<Handle> objects = level->objects(0);
        text += counted(objects.size(), "object") + idOf(*level, objects.back()) +
                valueText(*level, describeObject(*level, objects.front(), false));
        state[toText(target.filename())] = checksum(asBytes(text));
    }
    state["opens"] = refusal.isEmpty() ? 1 : 0;
    return state;
}

bool hasLeftovers(const Scratch& scratch) {
    return std::ranges::any_of(std::filesystem::recursive_directory_iterator(scratch.path()),
                               [](const auto& entry) {
                                   const Path extension = entry.path().extension();
                                   return extension == ".trestle-new" || extension == ".trestle-save" ||
                                          extension == ".trestle-lock" || extension == ".pending" ||
                                          (entry.is_directory() && std::filesystem::is_empty(entry.path()));
                               });
}

ChildEnd::Way killAtWrite(int number, const PendingSave& save) {
    return runInChild([&] {
               setBeforeWriteHook([left = number]() mutable {
                   if (left-- == 0) {
                       killSelf();
                   }
               });
               save.run();
           })
        .way;
}

} // namespace

class FaultsTest : public QObject {
    Q_OBJECT

    static void addWays(bool withThoseCovered) {
        QTest::addColumn<int>("way");
        for (int way = 0; way < std::ssize(waysOfSaving()); ++way) {
            if (withThoseCovered || !waysOfSaving()[way].errorsAreCovered) {
                QTest::newRow(waysOfSaving()[way].name) << way;
            }
        }
    }

    /// `disturb` runs the save with the fault of that number, and says whether the save met it.
    static void tryEachFault(int fewestFaults, const std::function<bool(int, const PendingSave&)>& disturb) {
        QFETCH(int, way);
        const Scratch model;
        const PendingSave sound = waysOfSaving()[way].prepare(model);
        const FolderState before = stateOnOpening(sound.target);
        sound.run();
        const FolderState after = stateOnOpening(sound.target);
        QVERIFY(before != after && after.at("opens") == 1);
        for (int fault = 0; !QTest::currentTestFailed(); ++fault) {
            const Scratch scratch;
            const PendingSave save = waysOfSaving()[way].prepare(scratch);
            const FolderState original = filesBeside(save.target);
            const bool isRestore = fileExists(save.target) && allFormats().canRestore(save.target);
            const bool met = disturb(fault, save);
            const FolderState found = stateOnOpening(save.target);
            QVERIFY2(found == after || (met && found == before), qPrintable(QString("fault %1").arg(fault)));
            if (found == before) {
                save.run();
                QVERIFY(stateOnOpening(save.target) == after);
                QVERIFY2(!hasLeftovers(scratch), qPrintable(QString("fault %1").arg(fault)));
            }
            if (!isRestore && allFormats().canRestore(save.target)) {
                allFormats().restore(save.target);
                QVERIFY2(filesBeside(save.target) == original, qPrintable(QString("fault %1").arg(fault)));
            }
            if (!met) {
                QVERIFY(fault >= fewestFaults);
                return;
            }
        }
    }

private slots:
    void anErrorAtEachWrite_data() { addWays(false); }
    void anErrorAtEachWrite() {
        tryEachFault(4, [](int write, const PendingSave& save) {
            return runWithFault(write, Fault::Once, [&] { save.run(); });
        });
    }

    void aFailureSaysWhetherTheLevelHasChanged_data() { addWays(true); }
    void aFailureSaysWhetherTheLevelHasChanged() {
        QFETCH(int, way);
        for (int write = 0;; ++write) {
            const Scratch scratch;
            const PendingSave save = waysOfSaving()[way].prepare(scratch);
            const FolderState before = stateOnOpening(save.target);
            bool refused = false;
            if (!runWithFault(write, Fault::Once, [&] {
                    try {
                        save.run();
                    } catch (const Error& error) {
                        refused = error.reason() != Error::Reason::SaveUnfinished;
                    }
                })) {
                QVERIFY(write >= 4);
                return;
            }
            if (refused) {
                QVERIFY2(!hasLeftovers(scratch) && stateOnOpening(save.target) == before,
                         qPrintable(QString("write %1").arg(write)));
            }
        }
    }

    void aKillAtEachWrite_data() { addWays(true); }
    void aKillAtEachWrite() {
        tryEachFault(4, [](int write, const PendingSave& save) {
            return killAtWrite(write, save) != ChildEnd::Way::Finished;
        });
    }

    void aDiskThatFillsInTheMiddleOfAWrite_data() { addWays(true); }
    void aDiskThatFillsInTheMiddleOfAWrite() {
        tryEachFault(3, [](int step, const PendingSave& save) {
            const std::uint64_t size = std::max<std::uint64_t>(stampOf(save.target).size, 60000);
            const std::array<std::uint64_t, 6> room{0,           3000,   size / 2, size - 70000 % size,
                                                    size + 3000, 1 << 30};
            const ChildEnd end = runInChild([&] {
                limitFileSize(room.at(step));
                save.run();
            });
            QTest::qVerify(end.way != ChildEnd::Way::Crashed, "no crash", "", __FILE__, __LINE__);
            return end.way == ChildEnd::Way::Refused;
        });
    }

    void aReadOnlyFolder_data() { addWays(true); }
    void aReadOnlyFolder() {
        using std::filesystem::perms;
        QFETCH(int, way);
        const Scratch scratch;
        const PendingSave save = waysOfSaving()[way].prepare(scratch);
        const FolderState before = filesBeside(save.target);
        for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch.path())) {
            std::filesystem::permissions(entry.path(), perms::all);
        }
        std::filesystem::permissions(
            scratch.path(), perms::all & ~(perms::owner_write | perms::group_write | perms::others_write));
        const ChildEnd end = runInChild([&] {
            stopBeingRoot();
            if (!errorOf([&] { save.run(); }).contains("its folder is read-only")) {
                fail("it was not refused as it should be");
            }
        });
        std::filesystem::permissions(scratch.path(), perms::owner_all);
        QVERIFY(end.way == ChildEnd::Way::Finished);
        QVERIFY(filesBeside(save.target) == before);
    }

    void filesChangedByAnotherProgram_data() {
        QTest::addColumn<QString>("sample");
        QTest::addColumn<QStringList>("written");
        QTest::addColumn<QString>("removed");
        QTest::newRow("level file") << courtSample << QStringList{"rac1_level.wad"} << "";
        QTest::newRow("archive") << pairSample << QStringList{"LVL_1.DGC", "LVL_1.NGC"} << "";
        QTest::newRow("side files") << mapWithSideFiles
                                    << QStringList{"hollow.bsp.0003.bsp_lump", "hollow.bsp.0010.bsp_lump"}
                                    << "hollow.bsp.0002.bsp_lump";
    }

    /// Only a save that is told to overwrite gives the level on the screen, and the other's files can be had
    /// back.
    void filesChangedByAnotherProgram() {
        QFETCH(QString, sample);
        QFETCH(QStringList, written);
        QFETCH(QString, removed);
        const Scratch model;
        const PendingSave undisturbed = inPlace(qPrintable(sample))(model);
        undisturbed.run();
        for (const bool savedBefore : {false, true}) {
            const Scratch scratch;
            const Path path = scratch.copyWithSiblings(samplePath(sample.toStdString()));
            const Snapshot moved = withFirstMoved(openAnyLevel(path));
            const PendingSave save = saveOf(moved, path);
            if (savedBefore) {
                saveOf(withFirstMoved(moved), path).run();
            }
            for (const QString& name : written) {
                scratch.write(name.toStdString(), asBytes("from another program"));
            }
            if (!removed.isEmpty()) {
                removeFile(scratch.path(removed.toStdString()));
            }
            const FolderState changed = filesBeside(path);
            VERIFY_CONTAINS(errorOf([&] { save.run(); }), "another program has changed it");
            QVERIFY(filesBeside(path) == changed);
            save.runWith({.overwrite = true});
            QVERIFY(filesBeside(save.target) == filesBeside(undisturbed.target));
            allFormats().restore(save.target);
            for (const QString& name : written) {
                QCOMPARE(asText(contentOf(scratch.path(name.toStdString()))), "from another program");
            }
        }
    }

    void overwritingAnotherRunsSaveKeepsIt() {
        const Scratch scratch;
        const Path path = scratch.copyWithSiblings(samplePath(courtSample));
        const PendingSave ours = saveOf(withFirstMoved(openAnyLevel(path)), path);
        saveOf(withFirstMoved(withFirstMoved(openAnyLevel(path))), path).run();
        const Bytes theirs = contentOf(path);
        ours.runWith({.overwrite = true});
        QVERIFY(contentOf(path) != theirs);
        allFormats().restore(path);
        QVERIFY(contentOf(path) == theirs);
    }

    void aFileThatWasNotEditedIsLeftAlone_data() {
        QTest::addColumn<QString>("sample");
        QTest::addColumn<QString>("name");
        QTest::newRow("entities") << mapWithSideFiles << "hollow_env.ent";
        QTest::newRow("lump") << mapWithSideFiles << "hollow.bsp.0053.bsp_lump";
        QTest::newRow("new lump") << mapWithSideFiles << "hollow.bsp.0010.bsp_lump";
        QTest::newRow("names") << pairSample << "LVL_1.NGC";
    }

    void aFileThatWasNotEditedIsLeftAlone() {
        QFETCH(QString, sample);
        QFETCH(QString, name);
        const Scratch scratch;
        const Path path = scratch.copyWithSiblings(samplePath(sample.toStdString()));
        Snapshot level = openAnyLevel(path);
        const Path other = scratch.write(name.toStdString(), asBytes("from another program"));
        for (int save = 0; save < 2; ++save) {
            const Bytes before = contentOf(path);
            level = withFirstMoved(level);
            level->save(path, {}, Progress::unwatched());
            QVERIFY(contentOf(path) != before);
            QCOMPARE(asText(contentOf(other)), "from another program");
        }
        allFormats().restore(path);
        QVERIFY(contentOf(path) == contentOf(samplePath(sample.toStdString())));
        QCOMPARE(asText(contentOf(other)), "from another program");
    }

    void theSecondOfTwoOverlappingSavesIsRefused_data() {
        QTest::addColumn<QString>("sample");
        for (const char* sample : {courtSample, discSample, valleySample, mapWithSideFiles, pairSample}) {
            QTest::newRow(sample) << sample;
        }
    }

    void theSecondOfTwoOverlappingSavesIsRefused() {
        QFETCH(QString, sample);
        const Scratch scratch;
        const Path path = scratch.copyWithSiblings(samplePath(sample.toStdString()));
        const PendingSave second = saveOf(withFirstMoved(withFirstMoved(openAnyLevel(path))), path);
        saveOf(withFirstMoved(openAnyLevel(path)), path).run();
        const FolderState first = filesBeside(path);
        VERIFY_CONTAINS(errorOf([&] { second.run(); }), "another program");
        QVERIFY(filesBeside(path) == first);
        QVERIFY(!hasLeftovers(scratch));
    }

    void aSaveThatWasCutShortYieldsToANewerLevel() {
        for (int write = 0;; ++write) {
            const Scratch scratch;
            const PendingSave save = pairOverAnotherPair(scratch);
            if (killAtWrite(write, save) != ChildEnd::Way::Killed) {
                QVERIFY(write > 10);
                return;
            }
            scratch.write("A.DGC", savedBytes(*withFirstMoved(openSample(pairSample))));
            scratch.write("A.NGC", asBytes("1 \"newer\"\n"));
            const FolderState newer = filesBeside(save.target);
            openAnyLevel(save.target);
            QVERIFY2(filesBeside(save.target) == newer, qPrintable(QString("write %1").arg(write)));
        }
    }

    void aKillWhileTheLockIsMadeDoesNotLockForEver() {
        const Scratch scratch;
        scratch.write("level.trestle-lock", {});
        saveFiles({{scratch.path("level"), {asBytes("new")}}}, KeepOriginal::No);
        QCOMPARE(asText(contentOf(scratch.path("level"))), "new");
        QVERIFY(!hasLeftovers(scratch));
    }
};

TRESTLE_SUITE(FaultsTest)

} // namespace trestle::test

#include "faults_test.moc"
