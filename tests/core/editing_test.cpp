#include "core/base/orientation.h"
#include "core/document/object_id.h"
#include "core/document/property_value.h"
#include "core/editing/changes.h"
#include "core/editing/edit_json.h"
#include "core/editing/query.h"
#include "core/editing/recovery.h"
#include "formats/all_formats.h"
#include "tests/support/sample_levels.h"
#include "tests/support/suite.h"

namespace trestle::test {
namespace {

void runEdits(Editor& editor, std::string_view json) {
    editor.perform({"edit", editsFromJson(editor.document(), json)});
}

constexpr std::string_view variedEdits = R"([
    {"op": "rotate", "ids": ["tie/1", "tie/20"], "by": [10, 20, 30.123456789]},
    {"op": "set", "ids": ["tie/2"], "properties": {"draw_distance": 55, "ambient_colors.3": "#f80000"}},
    {"op": "duplicate", "ids": ["tie/3"], "by": [1, 0, 0]},
    {"op": "place", "ids": ["tie-class/483"], "at": [90, 90, 33]},
    {"op": "delete", "ids": ["tie/0"]}])";

/// The level as a new start would have it after taking the recovery file.
Snapshot recovered(const Editor& editor, const Path& onDisk) {
    const Scratch scratch;
    writeRecovery(scratch.path("recovery"), {onDisk, {}, stampOf(onDisk), unsavedSteps(editor.history())});
    const Recovery recovery = readRecovery(scratch.path("recovery"));
    Editor restarted(allFormats().open(recovery.file));
    for (const Recovery::Step& step : recovery.steps) {
        runEdits(restarted, step.edits);
    }
    return restarted.history().current();
}

QStringList placementsOf(const Document& document) {
    QStringList rows;
    for (const Handle tie : document.objects(0)) {
        QString row;
        for (const char* name : {"class", "matrix", "draw_distance", "ambient_colors"}) {
            row += QString::fromStdString(
                valueText(document, propertyOf(document, idOf(document, tie), name)) + " ");
        }
        rows << row;
    }
    rows.sort();
    return rows;
}

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

private slots:
    void shownValuesChangeNothing() {
        for (const char* sample : {courtSample, valleySample}) {
            Editor editor(openSample(sample));
            for (const Handle object : editor.document().objects(0)) {
                for (const Property& property : editor.document().kinds()[0].properties) {
                    const std::string shown =
                        valueText(editor.document(), property.get(editor.document(), object));
                    QVERIFY2(!property.set ||
                                 !editor.perform({"same", {SetProperty{{object}, property.name, shown}}}),
                             property.name.c_str());
                }
            }
        }
    }

    void refusedCommandChangesNothing() {
        Editor editor(openSample(courtSample));
        const auto tie = findAll(editor.document(), {"tie/4"});
        const std::vector<std::array<const char*, 3>> refusals{
            {"position", "1,nan,3", "tie/4 position: \"nan\" is not a number"},
            {"scale", "1,0,1", "scale"},
            {"class", "9999", "has no class 9999; choose from 259, 483"},
            {"draw_distance", "1.5", "not a whole number"},
            {"position.w", "1", "x, y and z"},
            {"lit_colors", "#ffffff", "read-only"},
            {"colour", "1", "it has class, position"}};
        for (const auto& refusal : refusals) {
            VERIFY_CONTAINS(errorOf([&] {
                                editor.perform({"bad",
                                                {Transform{tie, translationBy({1, 0, 0})},
                                                 SetProperty{tie, refusal[0], refusal[1]}}});
                            }),
                            refusal[2]);
        }
        QVERIFY(!editor.history().canUndo());
        QVERIFY(savedBytes(editor.document()) == contentOf(samplePath(courtSample)));
    }

    void settingZKeepsEachXAndY() {
        Editor editor(openSample(courtSample));
        const Vector3 before = positionOf(editor.document(), "tie/9");
        editor.perform(
            {"z", {SetProperty{findAll(editor.document(), {"tie/0", "tie/9"}), "position.z", "50"}}});
        QCOMPARE(positionOf(editor.document(), "tie/9"), Vector3(before.x(), before.y(), 50));
    }

    void undoRestoresBytesAndSelection() {
        Editor editor(openSample(courtSample));
        const auto tie = findAll(editor.document(), {"tie/0"});
        editor.select(tie);
        runEdits(editor, variedEdits);
        QCOMPARE(editor.selection().size(), 2U);
        QVERIFY(editor.history().isModified());
        editor.goToStep(0);
        QCOMPARE(editor.selection(), tie);
        QVERIFY(!editor.history().isModified());
        QVERIFY(savedBytes(editor.document()) == contentOf(samplePath(courtSample)));
    }

    void searchTakesPropertyTerms() {
        const Snapshot court = openSample(courtSample);
        const auto count = [&](std::string_view text) { return Query(text).matches(*court, 0).size(); };
        const std::size_t ofClass = count("class=259");
        QCOMPARE(std::int64_t(ofClass), propertyOf(*court, "tie-class/259", "instances").as<std::int64_t>());
        QCOMPARE(count("class != 259"), 40 - ofClass);
        QCOMPARE(count("Class=259 draw_distance<720") + count("class=259 draw_distance>=720"), ofClass);
        QCOMPARE(Query("uid=86 position.x=106.461624").matches(*court), findAll(*court, {"tie/0"}));
        QCOMPARE(count("TIE/3"), 11U);
        QCOMPARE(count("class=259,483 and uid>=0"), ofClass + count("class=483"));
        VERIFY_CONTAINS(errorOf([&] { count("class=259 or class=483"); }), "list the values");
        VERIFY_CONTAINS(errorOf([&] { count("uid<"); }), "not a complete search term");
        VERIFY_CONTAINS(errorOf([&] { count("uid=abc"); }), "is a number");
        VERIFY_CONTAINS(errorOf([&] { Query("nothing=1").matches(*court); }), "no property \"nothing\"");
    }

    void revertingEveryChangeGivesTheFileAgain() {
        Editor editor(openSample(courtSample));
        runEdits(editor, variedEdits);
        const std::vector<Change> changes = changesBetween(*editor.history().saved(), editor.document());
        QCOMPARE(std::ranges::count(changes, Change::Type::Added, &Change::type), 2);
        QCOMPARE(std::ranges::count(changes, Change::Type::Removed, &Change::type), 1);
        for (const Change& change : changes) {
            editor.perform(
                {"revert", editsToMatch(editor.document(), *editor.history().saved(), {&change.object, 1})});
        }
        QVERIFY(!editor.history().isModified());
        QVERIFY(savedBytes(editor.document()) == contentOf(samplePath(courtSample)));
    }

    void recoveryReplaysExactly() {
        Editor editor(openSample(courtSample));
        runEdits(editor, variedEdits);
        runEdits(editor, variedEdits);
        QVERIFY(savedBytes(*recovered(editor, samplePath(courtSample))) == savedBytes(editor.document()));
    }

    void recoveryWorksAfterASaveAndBehindIt() {
        const Scratch scratch;
        Editor editor(openSample(courtSample));
        runEdits(editor, variedEdits);
        const Path onDisk = scratch.write("saved.wad", savedBytes(editor.document()));
        editor.markSaved(editor.history().current());
        runEdits(editor, variedEdits);
        QCOMPARE(placementsOf(*recovered(editor, onDisk)), placementsOf(editor.document()));
        editor.goToStep(0);
        QCOMPARE(placementsOf(*recovered(editor, onDisk)), placementsOf(editor.document()));
    }

    void editFilesNameTheirMistakes() {
        const Snapshot court = openSample(courtSample);
        const auto mistake = [&](const std::string& json) {
            return errorOf([&] { editsFromJson(*court, json); });
        };
        VERIFY_CONTAINS(mistake("[\n{]"), "line 2");
        VERIFY_CONTAINS(mistake(R"([{"op": "duplicate", "ids": [], "bye": [1, 2, 3]}])"),
                        "edit 1: \"duplicate\" takes no \"bye\"");
        VERIFY_CONTAINS(mistake(R"([{"op": "delete", "ids": ["tie/40"]}])"), "from tie/0 to tie/39");
        VERIFY_CONTAINS(mistake(R"([{"op": "delete", "ids": [], "ids": []}])"), "twice");
        VERIFY_CONTAINS(mistake(R"({"version": 2, "edits": []})"), "version 2");
        VERIFY_CONTAINS(mistake(std::string(5000, '[')), "nested");
    }
};

TRESTLE_SUITE(EditingTest)

} // namespace trestle::test

#include "editing_test.moc"
