#include "core/document/object_id.h"
#include "tests/ui/test_window.h"

#include <QPushButton>
#include <QTreeWidget>

namespace trestle::test {
namespace {

QString inspectedIdOf(TestWindow& test) {
    return QString::fromStdString(idOf(test.document(), test.editor().inspected()));
}

QString currentNodeRowOf(TestWindow& test) {
    const QTreeWidgetItem* item = test.control<QTreeWidget>("Nodes")->currentItem();
    return item != nullptr ? item->text(0) : QString();
}

double shareOfFaultColor(const QImage& image) {
    return shareWhere(image, [](const QColor& color) {
        return color.red() > 180 && color.green() < 100 && color.blue() < 100;
    });
}

} // namespace

class InspectingTest : public QObject {
    Q_OBJECT

private slots:
    void keysWalkTheTreeAndTheNodesPanelFollows() {
        TestWindow test(samplePath(valleySample));
        test.select({"tricoll/4"});
        for (const auto& [keys, part] : {std::pair("Alt+Down", "node/0"),
                                         {"Alt+Left", "node/3"},
                                         {"Alt+Right", "node/0"},
                                         {"Alt+Down", "node/4"},
                                         {"Alt+Left", "node/7"},
                                         {"Alt+Down", "triangle/8"},
                                         {"Alt+Down", "triangle/8"},
                                         {"Alt+Up", "node/7"},
                                         {"Alt+Up", "node/0"}}) {
            test.press(keys);
            QCOMPARE(inspectedIdOf(test), QString("tricoll/4/") + part);
            QVERIFY(currentNodeRowOf(test).startsWith(QString(part).replace('/', ' ')));
        }
        test.press("Alt+Up");
        QCOMPARE(inspectedIdOf(test), "");
        QCOMPARE(currentNodeRowOf(test), "tricoll/4");
        QVERIFY(!test.window.actionTable().action("inspect.parent")->isEnabled());
        QVERIFY(!test.window.isWindowModified());
    }

    void onlyAGameWithTreesHasTheMenu() {
        for (const auto& [sample, shown] : {std::pair(valleySample, true), {courtSample, false}}) {
            TestWindow test(samplePath(sample));
            const QList<QAction*> menus = test.window.menuBar()->actions();
            const auto menu = std::ranges::find(menus, QString("&Inspect"), &QAction::text);
            QCOMPARE((*menu)->isVisible(), shown);
        }
    }

    void aProblemLeadsToItsNodeAndShowsTheHole() {
        TestWindow test(samplePath("titanfall/fault_node_too_small.bsp"));
        QCOMPARE(shareOfFaultColor(test.pixels()), 0.0);
        test.clickRow("Problems", 0);
        QCOMPARE(inspectedIdOf(test), "tricoll/17/node/19");
        VERIFY_CONTAINS(currentNodeRowOf(test), "too small");
        QVERIFY(shareOfFaultColor(test.pixels()) > 0.005);
        test.control<QPushButton>("Fix")->click();
        QCOMPARE(shareOfFaultColor(test.pixels()), 0.0);
    }

    void theProbeListsABackFace() {
        TestWindow test(samplePath(valleySample));
        test.press("P");
        test.window.session().setProbeRay(Ray{{10.3F, 20.7F, 70}, Vector3::UnitZ()});
        test.settle();
        const QAbstractItemModel* rows = test.control<QAbstractItemView>("Probe")->model();
        const QModelIndexList found =
            rows->match(rows->index(0, 1), Qt::DisplayRole, "Passed through from behind");
        QCOMPARE(found.size(), 1);
        test.clickRow("Probe", found[0].row());
        QCOMPARE(inspectedIdOf(test), "tricoll/20/triangle/56");
    }

    void aColouringHasALegendWhileItIsOn() {
        TestWindow test(samplePath(valleySample));
        const std::vector<LegendEntry>& legend = test.editor().stage().settings.faceLegend;
        test.choose("Colour by", "Slope");
        QCOMPARE(legend.at(0).text, "Slope");
        QCOMPARE(legend.at(3).text, "90");
        test.choose("Colour by", "Default");
        QVERIFY(legend.empty());
    }

    void theNodesPanelWorksAfterAFirstImport() {
        TestWindow test({});
        const Snapshot valley = openSample(valleySample);
        const Path bare = test.scratch.write(
            "bare.bsp",
            savedBytes(*applyEdits(valley, std::vector<Edit>{Delete{valley->objects(0)}}).snapshot));
        test.window.files().load(bare, {});
        test.settle();
        QVERIFY(test.document().objects(0).empty());
        Mesh steps;
        for (std::uint32_t step = 0; step < 8; ++step) {
            const Vector3 corner(64.0F * static_cast<float>(step), 0, 16.0F * static_cast<float>(step));
            steps.positions.insert(steps.positions.end(),
                                   {corner, corner + Vector3(64, 0, 0), corner + Vector3(0, 64, 0)});
            steps.indices.insert(steps.indices.end(), {3 * step, 3 * step + 1, 3 * step + 2});
        }
        const ImportRequest request{.model = finishModel({"steps", {Lod{{steps}}}})};
        test.window.session().perform("Import",
                                      test.document().prepareImport(request, Progress::unwatched()).edits);
        test.settle();
        QCOMPARE(currentNodeRowOf(test), "tricoll/0");
        test.press("Alt+Down");
        QCOMPARE(currentNodeRowOf(test), "node 0 · 2 triangles");
    }
};

TRESTLE_SUITE(InspectingTest)

} // namespace trestle::test

#include "inspecting_test.moc"
