#include "core/io/original_files.h"
#include "core/io/safe_save.h"
#include "core/io/text_file.h"
#include "core/sources/folder_source.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

namespace trestle::test {
namespace {

std::string textIn(const Path& path) {
    return fileExists(path) ? std::string(asText(contentOf(path))) : "-";
}

std::string stateOfSet(const Scratch& folder) {
    return textIn(folder.path("map")) + textIn(folder.path("added")) + textIn(folder.path("stale"));
}

void saveSet(const Scratch& folder) {
    saveFiles({{folder.path("map"), {asBytes("N"), asBytes("EW")}},
               {folder.path("added"), {asBytes("A")}},
               {folder.path("stale"), {}, true}},
              KeepOriginal::Yes);
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void setIsOldOrNewAfterAFaultAtAnyWrite() {
        for (const Fault fault : {Fault::Once, Fault::ForGood}) {
            QSet<QString> outcomes;
            for (int failing = 0, faulted = 1; faulted != 0; ++failing) {
                const Scratch folder;
                folder.write("map", asBytes("old"));
                folder.write("stale", asBytes("S"));
                faulted = runWithFault(failing, fault, [&] { saveSet(folder); }) ? 1 : 0;
                completeInterruptedSave(folder.path("map"));
                outcomes << QString::fromStdString(stateOfSet(folder));
                if (stateOfSet(folder) != "old-S") {
                    restoreOriginalFiles(folder.path("map"));
                    QCOMPARE(stateOfSet(folder), "old-S");
                }
            }
            QCOMPARE(outcomes, (QSet<QString>{"old-S", "NEWA-"}));
        }
    }

    void pathThatIsNoUtf8IsRefusedAndLeavesNothing() {
        SKIP_ON_WINDOWS("paths are UTF-16");
        const Scratch folder;
        VERIFY_CONTAINS(errorOf([&] { writeFile(folder.path() / "caf\xE9", asBytes("new")); }),
                        "not valid UTF-8");
        QVERIFY(std::filesystem::is_empty(folder.path()));
    }

    void aFileThatIsHeldAfterTheJournalDoesNotKeepTheLevelShut() {
        for (int heldWrite = 0; heldWrite < 3; ++heldWrite) {
            const Scratch folder;
            folder.write("map", asBytes("old"));
            folder.write("stale", asBytes("S"));
            // The files are taken in the order of their names.
            int writes = 0;
            const auto hold = qScopeGuard([] { setBeforeWriteHook({}); });
            setBeforeWriteHook([&] {
                if (fileExists(folder.path("map.trestle-save")) && writes++ == heldWrite) {
                    throw Error("held").because(Error::Reason::HeldByOthers);
                }
            });
            VERIFY_CONTAINS(errorOf([&] { saveSet(folder); }), "will be completed");
            setBeforeWriteHook([] { throw Error("held").because(Error::Reason::HeldByOthers); });
            localFiles().completeSave(folder.path("map"));
            setBeforeWriteHook({});
            QVERIFY(fileExists(folder.path("map.trestle-save")) && stateOfSet(folder) != "NEWA-");
            QCOMPARE(asText(readAll(localFiles().open(folder.path("map")), 9)), "NEW");
            QVERIFY(localFiles().sizeOf(folder.path("added")) == 1 &&
                    !localFiles().contains(folder.path("stale")));
            localFiles().completeSave(folder.path("map"));
            QCOMPARE(stateOfSet(folder), "NEWA-");
        }
    }

    void firstOriginalOutlastsLaterSaves() {
        const Scratch folder;
        const Path path = folder.write("level ü", asBytes("first"));
        saveFiles({{path, {asBytes("second")}}}, KeepOriginal::Yes);
        saveFiles({{path, {asBytes("third one")}}}, KeepOriginal::Yes);
        restoreOriginalFiles(path);
        QCOMPARE(textIn(path), "first");
        QCOMPARE(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
    }

    void fileFromElsewhereIsANewOriginal() {
        const Scratch folder;
        const Path path = folder.write("level", asBytes("first"));
        saveFiles({{path, {asBytes("second")}}}, KeepOriginal::Yes);
        folder.write("level", asBytes("another level"));
        VERIFY_CONTAINS(errorOf([&] { restoreOriginalFiles(path); }), "was changed or replaced");
        saveFiles({{path, {asBytes("third")}}}, KeepOriginal::Yes);
        restoreOriginalFiles(path);
        QCOMPARE(textIn(path), "another level");
        QCOMPARE(textIn(folder.path("level.original.1/level")), "first");
    }

    void saveFollowsALink() {
        SKIP_ON_WINDOWS("it needs symbolic links");
        const Scratch folder;
        std::filesystem::create_symlink(folder.write("real", asBytes("old")), folder.path("link"));
        writeFile(folder.path("link"), asBytes("new"));
        QCOMPARE(textIn(folder.path("real")), "new");
    }

    void journalCannotNameAFileElsewhere() {
        const Scratch folder;
        createFolder(folder.path("maps"));
        folder.write("precious", asBytes("kept"));
        folder.write("maps/map.trestle-save",
                     asBytes(R"({"version": 1, "files": {"../precious": false}, "checksums": []})"));
        VERIFY_CONTAINS(errorOf([&] { completeInterruptedSave(folder.path("maps/map")); }),
                        "not the name of a file");
        QCOMPARE(textIn(folder.path("precious")), "kept");
    }

    void secondSaverIsTurnedAway() {
        const Scratch folder;
        const SaveLock held(folder.path("map"));
        VERIFY_CONTAINS(errorOf([&] { saveSet(folder); }), "another instance of Trestle");
    }

    void textComesInAnyUnicode() {
        using namespace std::string_view_literals;
        const Scratch folder;
        for (const std::string_view bytes :
             {"[é]"sv, "\xEF\xBB\xBF[é]"sv, "\xFF\xFE[\0\xE9\0]\0"sv, "\0[\0\xE9\0]"sv}) {
            QCOMPARE(readTextFile(folder.write("text", asBytes(bytes)), 100), "[é]");
        }
        VERIFY_CONTAINS(errorOf([&] { readTextFile(folder.write("text", asBytes("[\xE9]")), 100); }),
                        "not UTF-8");
        VERIFY_CONTAINS(errorOf([&] { readTextFile(folder.path("text"), 2); }), "limit");
    }
};

TRESTLE_SUITE(FilesTest)

} // namespace trestle::test

#include "files_test.moc"
