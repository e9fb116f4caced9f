#include "core/document/object_id.h"
#include "core/document/property_value.h"
#include "core/editing/edit_json.h"
#include "core/editing/recovery.h"
#include "formats/all_formats.h"
#include "tests/robustness/random_edits.h"
#include "tests/support/sample_levels.h"
#include "tests/support/suite.h"

namespace trestle::test {
namespace {

constexpr int commandsInARun = 12;

/// A line for each value that can be edited, of every object and part.
std::vector<std::string> editableValues(const Document& level) {
    std::vector<std::string> lines;
    for (std::uint32_t kind = 0; kind < level.kinds().size(); ++kind) {
        const Kind& described = level.kinds()[kind];
        // A save rounds, splits and renumbers collision faces; the layer's totals stand for them.
        if (described.selectable) {
            continue;
        }
        if (std::ranges::none_of(described.properties,
                                 [](const Property& one) { return one.set != nullptr; }) &&
            !described.canBeDeleted()) {
            continue;
        }
        const std::vector<Handle> objects = allOfKind(level, kind);
        lines.push_back(fmt::format("{} of {}", objects.size(), described.name));
        for (const Handle object : objects) {
            for (const Property& property : described.properties) {
                if (property.set) {
                    lines.push_back(fmt::format("{} {} = {}", idOf(level, object), property.name,
                                                valueText(level, property.get(level, object))));
                }
            }
        }
    }
    // A record that has grown may have moved in its archive.
    std::ranges::sort(lines);
    return lines;
}

/// A line for each layer: its triangles, and the box around them.
std::vector<std::string> layerTotals(const Scene& scene) {
    std::vector<std::size_t> triangles(scene.layers.size());
    std::vector<Box> bounds(scene.layers.size());
    for (const Node& node : scene.nodes) {
        if (node.model && !node.model->lods.empty()) {
            triangles[node.layer] += node.model->lods.front().triangleCount();
            bounds[node.layer].extend(node.bounds());
        }
    }
    std::vector<std::string> lines;
    for (std::size_t layer = 0; layer < triangles.size(); ++layer) {
        if (triangles[layer] > 0 && !scene.layers[layer].aid) {
            lines.push_back(fmt::format("{} has {} triangles from {:.1f} to {:.1f}", scene.layers[layer].name,
                                        triangles[layer],
                                        fmt::join(std::span(bounds[layer].min().data(), 3), " "),
                                        fmt::join(std::span(bounds[layer].max().data(), 3), " ")));
        }
    }
    return lines;
}

QString firstDifference(const std::vector<std::string>& expected, const std::vector<std::string>& found) {
    const auto [one, other] = std::mismatch(expected.begin(), expected.end(), found.begin(), found.end());
    if (one == expected.end() && other == found.end()) {
        return {};
    }
    return QString::fromStdString((one == expected.end() ? "nothing" : *one) + " became " +
                                  (other == found.end() ? "nothing" : *other));
}

void performRandomCommands(Editor& editor, Dice& dice) {
    for (int tried = 0; tried < 10 * commandsInARun && editor.history().position() < commandsInARun;
         ++tried) {
        if (editor.history().canUndo() && dice.oneIn(8)) {
            editor.goToStep(editor.history().position() - 1);
        }
        const std::vector<Problem> problems =
            dice.oneIn(4) ? editor.document().problems(Progress::unwatched()) : std::vector<Problem>();
        errorOf([&] {
            editor.perform({"Edit", randomCommand(editor.document(), problems, Values::Ordinary, dice)});
        });
        // The one edit that is taken although it cannot be saved.
        if (editor.document().hasBakedCollision() &&
            std::ranges::count(editor.document().problems(Progress::unwatched()), "collision-outside-grid",
                               &Problem::rule) > 0) {
            editor.goToStep(editor.history().position() - 1);
        }
    }
}

} // namespace

/// TRESTLE_SEEDS says how many runs to make of each sample.
class RandomEditsTest : public QObject {
    Q_OBJECT

private slots:
    void editsAreSavedRecoveredAndUndone_data() {
        QTest::addColumn<QString>("sample");
        QTest::addColumn<int>("seed");
        const int seeds = std::max(qEnvironmentVariableIntValue("TRESTLE_SEEDS"), 3);
        for (const char* sample :
             {courtSample, "ratchet/populated_rac1.wad", "ratchet/populated_rac3.wad",
              "ratchet/populated_rac4.wad", valleySample, "titanfall/fault_v29_bevels.bsp",
              "titanfall/external/hollow.bsp", "totem/LVL_1.DGC", "totem/LVL_2.DPS"}) {
            for (int seed = 1; seed <= seeds; ++seed) {
                QTest::addRow("%s %d", sample, seed) << sample << seed;
            }
        }
    }

    void editsAreSavedRecoveredAndUndone() {
        QFETCH(QString, sample);
        QFETCH(int, seed);
        const Path source = samplePath(sample.toStdString());
        Dice dice(seed + checksum(asBytes(sample.toStdString())));
        Editor editor(allFormats().open(source));
        const auto showAllLayers = [](Stage& stage) {
            stage.settings.layerShown.assign(stage.scene().layers.size(), true);
        };
        // A postponed layer is built before the edits in some runs, and after them in the others.
        if (seed % 2 == 1) {
            editor.restage(showAllLayers);
        }
        performRandomCommands(editor, dice);
        editor.restage(showAllLayers);
        QCOMPARE(editor.history().position(), commandsInARun);
        const Snapshot edited = editor.history().current();
        QCOMPARE(firstDifference(layerTotals(sceneOf(*edited)), layerTotals(editor.stage().scene())), "");

        const Scratch scratch;
        const Path target = scratch.path() / source.filename();
        edited->save(target, {}, Progress::unwatched());
        const Bytes saved = contentOf(target);
        const Snapshot reopened = allFormats().open(target);
        QVERIFY(saved != contentOf(source));
        QCOMPARE(firstDifference(editableValues(*edited), editableValues(*reopened)), "");
        QCOMPARE(firstDifference(layerTotals(sceneOf(*edited)), layerTotals(sceneOf(*reopened))), "");
        QVERIFY(savedBytes(*reopened) == saved);

        Snapshot recovered = allFormats().open(source);
        for (const Recovery::Step& step : unsavedSteps(editor.history())) {
            recovered = applyEdits(recovered, editsFromJson(*recovered, step.edits)).snapshot;
        }
        QVERIFY(savedBytes(*recovered) == saved);

        editor.goToStep(0);
        QCOMPARE(
            firstDifference(layerTotals(sceneOf(editor.document())), layerTotals(editor.stage().scene())),
            "");
        editor.document().save(target, {}, Progress::unwatched());
        for (const auto& entry : std::filesystem::directory_iterator(scratch.path())) {
            QVERIFY(entry.is_directory() ||
                    contentOf(entry.path()) == contentOf(source.parent_path() / entry.path().filename()));
        }
        // Replacing another level's side files keeps them.
        if (sample.contains("external")) {
            allFormats().restore(target);
            QVERIFY(savedBytes(*allFormats().open(target)) == saved);
        }
    }
};

TRESTLE_SUITE(RandomEditsTest)

} // namespace trestle::test

#include "random_edits_test.moc"
