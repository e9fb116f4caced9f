#include "core/document/short_id.h"
#include "core/editing/diff.h"
#include "core/editing/edit_json.h"
#include "core/editing/pairing.h"
#include "formats/all_formats.h"
#include "tests/support/sample_levels.h"
#include "tests/support/suite.h"

namespace trestle::test {

class DiffTest : public QObject {
    Q_OBJECT

    /// A line for each difference between a sample and a file that is saved with these edits.
    static QStringList differences(std::string_view sample, std::string_view edits) {
        const Scratch scratch;
        const Snapshot older = openSample(sample);
        const Path saved = scratch.path() / samplePath(sample).filename();
        std::vector<Edit> all = editsFromJson(*older, edits);
        all.insert(all.begin(), KeepCollision{});
        applyEdits(older, all).snapshot->save(saved, {}, Progress::unwatched());
        const Snapshot newer = allFormats().open(saved);
        QStringList lines;
        for (const Difference& difference : differencesBetween(*older, *newer)) {
            std::string line =
                shortIdOf(*older, difference.older) + ">" + shortIdOf(*newer, difference.newer);
            for (const Difference::ChangedValue& value : difference.values) {
                line += " " + value.name;
            }
            lines << QString::fromStdString(line);
        }
        return lines;
    }

    static constexpr const char* archive = "totem/LVL_1.DGC";

private slots:
    void unchangedLevelsHaveNone() {
        for (const char* sample : {courtSample, valleySample, archive}) {
            QCOMPARE(differences(sample, "[]"), QStringList());
        }
    }

    void renumberedTiesArePairedByUid() {
        QCOMPARE(differences(courtSample, R"([{"op": "delete", "ids": ["tie/0"]},
            {"op": "move", "ids": ["tie/12"], "by": [1, 0, 0]},
            {"op": "set", "ids": ["tie/20"], "properties": {"ambient_colors.3": "#f80000"}},
            {"op": "set", "ids": ["tie/21"], "properties": {"uid": 5000}},
            {"op": "duplicate", "ids": ["tie/39"], "by": [0, 0, 5]}])"),
                 QStringList({"tie/12>tie/11 position occlusion_bit", "tie/20>tie/19 ambient_colors",
                              "tie/21>tie/20 uid", ">tie/39", "tie/0>"}));
    }

    void headersArePairedByContent() {
        const QStringList lines = differences(valleySample, R"([{"op": "delete", "ids": ["tricoll/0"]},
            {"op": "move", "ids": ["tricoll/3"], "by": [0, 0, 16]},
            {"op": "move", "ids": ["tricoll/7/vertex/3"], "by": [0, 0, 0.5]}])");
        QCOMPARE(lines.size(), 3);
        VERIFY_CONTAINS(lines[0], "tricoll/3>tricoll/2 position");
        VERIFY_CONTAINS(lines[1], "tricoll/7>tricoll/6");
        VERIFY_CONTAINS(lines[1], "shape vertex/3/position");
        QCOMPARE(lines[2], "tricoll/0>");
    }

    void controlPointIsNamed() {
        const QStringList lines = differences(
            archive,
            R"([{"op": "set", "ids": ["surface/DOME0/point/2"], "properties": {"position.y": 77}}])");
        QCOMPARE(lines.value(0), "surface/DOME0>surface/DOME0 checksum point/2/position");
        // The rest are the files of the nodes above it, whose bounds have grown.
        QCOMPARE(lines.filter("crc32").size(), lines.size() - 1);
    }

    void twoGamesAreRefused() {
        VERIFY_CONTAINS(
            errorOf([] { differencesBetween(*openSample(courtSample), *openSample(valleySample)); }),
            "different games");
    }

    void likeObjectsArePairedInOrderAndUnlikeOnesNot() {
        const std::vector<Fingerprint> older{{{1, 1, 10}}, {{1, 1, 11}}, {{1, 1, 12}}, {{2, 3, 13}}};
        const std::vector<Fingerprint> newer{{{1, 1, 20}}, {{1, 1, 21}}, {{1, 1, 12}}, {{4, 5, 13}}};
        QVERIFY(
            (pairObjects(older, newer) == std::vector<std::optional<std::size_t>>{0, 1, 2, std::nullopt}));
    }
};

TRESTLE_SUITE(DiffTest)

} // namespace trestle::test

#include "diff_test.moc"
