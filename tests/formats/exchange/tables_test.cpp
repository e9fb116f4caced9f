#include "core/document/object_id.h"
#include "core/editing/edit_json.h"
#include "formats/exchange/csv.h"
#include "formats/exchange/csv_reader.h"
#include "formats/exchange/table_import.h"
#include "tests/support/sample_levels.h"
#include "tests/support/suite.h"

#include <set>

namespace trestle::test {

class TablesTest : public QObject {
    Q_OBJECT

    exchange::TableImport read(const Document& level, std::string_view text) const {
        return exchange::readTable(level, scratch_.write("table.csv", asBytes(text)));
    }

    Snapshot imported(std::string_view text) const {
        return applyEdits(court_, read(*court_, text).edits).snapshot;
    }

    Scratch scratch_;
    const Snapshot court_ = openSample(courtSample);

private slots:
    void unchangedTableOfAnyKindMakesNoEdit() {
        for (const char* sample : {courtSample, valleySample, "totem/LVL_1.DGC"}) {
            const Snapshot level = openSample(sample);
            for (std::uint32_t kind = 0; kind < level->kinds().size(); ++kind) {
                std::vector<Handle> objects = allOfKind(*level, kind);
                objects.resize(std::min<std::size_t>(objects.size(), 200));
                const exchange::TableImport table =
                    read(*level, exchange::objectsAsCsv(*level, kind, objects));
                QCOMPARE(table.rows, objects.size());
                QVERIFY2(table.edits.empty() && table.warnings.empty(), level->kinds()[kind].name.c_str());
            }
        }
    }

    void messyFormsGiveTheCleanResult() {
        const std::string clean = "id,position.x,position.z,draw_distance\ntie/3,+9.5,1.125,200\ntie/4,,2,\n";
        const Snapshot expected = imported(clean);
        QCOMPARE(positionOf(*expected, "tie/3"), Vector3(9.5F, positionOf(*court_, "tie/3").y(), 1.125F));
        QCOMPARE(positionOf(*expected, "tie/4").x(), positionOf(*court_, "tie/4").x());
        const std::string titled = "The 5\" ties, moved\n\nID\tPosition.X\tPOSITION.Z\tDraw "
                                   "Distance\n\t\t\nTIE/3\t+9.5\t1.125\t200\n\nTie/4\t\t2\n";
        const std::string quoted = ",draw_distance, position.z ,\"id\",position.x,\r,200,\"1,125\", "
                                   "tie/3,\"+9,5\",\r,,2,tie/4,,\r";
        std::string wide = "\xFF\xFE";
        for (const char letter : clean) {
            wide += {letter, '\0'};
        }
        for (const std::string& text : std::vector<std::string>{
                 wide, "\xEF\xBB\xBF" + clean,
                 "id;position.x;position.z;draw_distance\r\ntie/3;+9,5;1,125;200,0\r\ntie/4;;2;", titled,
                 quoted}) {
            QVERIFY2(savedBytes(*imported(text)) == savedBytes(*expected), text.c_str());
        }
    }

    void emptyIdAddsAnObject() {
        const std::string uid = std::to_string(propertyOf(*court_, "tie/0", "uid").as<std::int64_t>());
        const exchange::TableImport table = read(
            *court_, "id,class,position.x,position.y,scale.z,uid\n,259,10,20,2," + uid + "\n,259,1,2,,900\n");
        // As the recovery file would hold them.
        QCOMPARE(applyEdits(court_, editsFromJson(*court_, editsToJson(*court_, table.edits))).created.size(),
                 2U);
        const Outcome outcome = applyEdits(court_, table.edits);
        QCOMPARE(outcome.created.size(), 2U);
        const Document& level = *outcome.snapshot;
        QCOMPARE(positionOf(level, idOf(level, outcome.created[0])), Vector3(10, 20, 0));
        QCOMPARE(propertyOf(level, idOf(level, outcome.created[0]), "scale").as<Vector3>(), Vector3(1, 1, 2));
        QVERIFY(propertyOf(level, idOf(level, outcome.created[1]), "uid") == Value(900));
        QCOMPARE(table.warnings,
                 std::vector<std::string>{
                     "row 2: its uid is already in use, so the new tie was given an unused one"});
    }

    void newRowsGetTheUidsThatAreFree() {
        const auto uidOf = [&](const char* id) { return propertyOf(*court_, id, "uid").as<std::int64_t>(); };
        const exchange::TableImport table =
            read(*court_, fmt::format("id,class,position.x,uid\n,259,10,900\n,259,20,900\n,259,30,{0}\n"
                                      "tie/0,,,800\n,259,40,{0}\n,259,50,800\n,259,60,\n",
                                      uidOf("tie/0")));
        const Outcome outcome = applyEdits(court_, table.edits);
        std::vector<std::int64_t> uids;
        for (const Handle tie : outcome.created) {
            uids.push_back(
                propertyOf(*outcome.snapshot, idOf(*outcome.snapshot, tie), "uid").as<std::int64_t>());
        }
        QCOMPARE(uids.size(), 6U);
        QCOMPARE(uids[0], 900);
        QCOMPARE(uids[3], uidOf("tie/0"));
        uids.push_back(800);
        QCOMPARE(std::set(uids.begin(), uids.end()).size(), 7U);
        QCOMPARE(table.warnings,
                 std::vector<std::string>{
                     "row 3 and 2 more: its uid is already in use, so the new tie was given an unused one"});
    }

    void aRowOutsideTheCollisionGridIsRefused() {
        const auto refusal = [&](std::string_view text, BakedCollision collision) {
            return errorOf(
                [&] { exchange::readTableFor(*court_, scratch_.write("t.csv", asBytes(text)), collision); });
        };
        for (const char* rows : {"tie/1,,90,,\ntie/10,,2000,,\n", ",259,90,90,30\n,259,90,-40,30\n"}) {
            const std::string text = std::string("id,class,position.x,position.y,position.z\n") + rows;
            VERIFY_CONTAINS(refusal(text, BakedCollision::Follows), "t.csv: row 3: a collision face reaches");
            QCOMPARE(refusal(text, BakedCollision::Stays), "");
        }
    }

    void valuesThatFollowAreNotSetBack() {
        const Snapshot level = openSample("totem/LVL_1.DGC");
        const std::uint32_t kind = findKind(*level, "node");
        const Handle group = findObject(*level, "node/PROPS0");
        const Edit move = SetProperty{{group}, "position.x", "50"};
        const Snapshot moved = applyEdits(level, {&move, 1}).snapshot;
        std::vector<Handle> others = level->objects(kind);
        std::erase(others, group);
        const std::string rest = exchange::objectsAsCsv(*level, kind, others);
        const std::string text =
            exchange::objectsAsCsv(*moved, kind, {&group, 1}) + rest.substr(rest.find('\n'));
        QVERIFY(savedBytes(*applyEdits(level, read(*level, text).edits).snapshot) == savedBytes(*moved));
    }

    void cellsThatArePassedOverGiveAWarning() {
        const exchange::TableImport table =
            read(*court_, "id,occlusion_bit,remarks\ntie/1,999,tall\ntie/2,998,\n");
        QVERIFY(table.edits.empty());
        QCOMPARE(table.warnings, (std::vector<std::string>{
                                     "row 2 and 1 more: occlusion_bit is read-only, and its cell was skipped",
                                     "row 1: the column \"remarks\" is not a property and was skipped"}));
    }

    void formulaGuardComesOffAgain() {
        for (const std::string text : {"=1+1", "+x", "-x", "@x", "'=x", "'plain", "plain"}) {
            const bool guarded = exchange::needsFormulaGuard(text);
            QCOMPARE(guarded, !text.ends_with("plain"));
            QCOMPARE(
                exchange::parseCsv((guarded ? "id,name\n1,'" : "id,name\n1,") + text).rows.at(0).cells[1],
                text);
        }
    }

    void errorsNameTheRowAndTheCause() {
        for (const auto& [text, cause] : std::vector<std::pair<const char*, const char*>>{
                 {"", "no header row"},
                 {"class,uid\n259,1\n", "no header row"},
                 {"id,postion.x\ntie/1,2\n", "row 1: "},
                 {"id,draw_distnce,uid\ntie/1,2,\n", "no property \"draw_distnce\""},
                 {"id,remarks\ntie/1,2\n", "row 1: no column is a property"},
                 {"id,uid,UID\n", "row 1: two columns"},
                 {"Title\nid,lights\n\ntie/99,1\n", "row 4: there is no tie/99"},
                 {"id,position.x\ntie/1,far\n", "row 2, position.x: \"far\" is not a number"},
                 {"id,position.x\ntie/1,nan\n", "not a number"},
                 {"id,position.x\ntie/1,1,5\n", "row 2: cell 3"},
                 {"id,position.x\ntie/1,\"1,234\"\n", "thousands separator"},
                 {"id;position.x\ntie/1;1.234\ntie/2;0,5\n", "thousands separator"},
                 {"id,position.x\ntie/1,\"1\n", "row 2: a quote"},
                 {"id,lights,uid\ntie/1,,\ntie/2,1", "row 3: the file is truncated"},
                 {"id,lights\ntie/1,1\ntie/1,2\n", "row 3: tie/1 has different values in row 2"},
                 {"id,scale.x\ntie/1,0\n", "row 2, tie/1 scale"},
                 {"id,class,lights\n,,1\n",
                  "row 2: the id is empty, which adds a tie, but the row gives no class"},
                 {"id,class,position.x\n,259,0\n,259,\n",
                  "row 3: the id is empty, which adds a tie, but the row gives no position"},
                 {"id,class,lights\n,259,1\n",
                  "row 2: the id is empty, which adds a tie, but the row gives no position"},
                 {"id,class,lights\n,7,1\n", "no tie class 7"}}) {
            const char* table = text;
            const QString error = errorOf([&] { read(*court_, table); });
            VERIFY_CONTAINS(error, "table.csv: ");
            VERIFY_CONTAINS(error, cause);
        }
    }
};

TRESTLE_SUITE(TablesTest)

} // namespace trestle::test

#include "tables_test.moc"
