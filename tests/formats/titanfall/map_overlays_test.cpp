#include "core/base/color_set.h"
#include "core/document/object_id.h"
#include "core/view/face_style.h"
#include "core/view/view_probe.h"
#include "formats/titanfall/document/tree_painter.h"
#include "tests/formats/titanfall/map_support.h"

namespace trestle::titanfall {
namespace {

/// Its labels and its legend.
QString wordsOfOverlay(const Overlay& overlay) {
    std::string words;
    for (const Overlay::Label& label : overlay.labels) {
        words += label.text + "\n";
    }
    for (const LegendEntry& entry : overlay.legend) {
        words += entry.text + "\n";
    }
    return QString::fromStdString(words);
}

float areaFilledWith(const Overlay& overlay, Color color) {
    float area = 0;
    for (const Overlay::Face& face : overlay.faces) {
        area += face.color == withAlpha(color, TreePainter::fillAlpha) ? areaNormalOf(face.corners).norm() / 2
                                                                       : 0;
    }
    return area;
}

float areaBelowNode(const TriColl& data, std::size_t node) {
    float area = 0;
    data.tree().forTrianglesBelow(
        node, [&](std::size_t triangle) { area += areaNormalOf(data.corners(triangle).value()).norm() / 2; });
    return area;
}

QString describedValue(const MapSnapshot& map, std::string_view id, std::string_view property) {
    const Handle object = findObject(*map, id);
    return QString::fromStdString(kindOf(*map, object).property(property).describe(*map, object));
}

class MapOverlaysTest : public QObject {
    Q_OBJECT

private slots:
    void eachChildOfANodeHasAColour() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const Handle node = findObject(*map, "tricoll/20/node/1");
        const Overlay overlay = map->overlay(node, {});
        QVERIFY(overlay.greysScene && map->overlay(headerAt(map, 20), {}).greysScene);
        for (std::size_t child = 0; child < 4; ++child) {
            const Color color = distinctColor(child);
            VERIFY_NEAR(areaFilledWith(overlay, color) / areaBelowNode(map->data(node), 8 + child), 1, 1e-4);
            QCOMPARE(std::ranges::count(overlay.strokes, color, &Line::color), 12);
            QCOMPARE(overlay.labels.at(child).text, fmt::format("node {}", 8 + child));
        }
        QCOMPARE(overlay.strokes.size(), 4 * 12);
    }

    void bevelNeighboursAreFilledAndHavePlanes() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const Overlay overlay = map->overlay(findObject(*map, "tricoll/12/triangle/0"), {});
        const auto facesIn = [&](Color color) {
            return std::ranges::count(overlay.faces, color,
                                      [](const Overlay::Face& face) { return withAlpha(face.color, 255); });
        };
        QCOMPARE(facesIn(hue::yellow), 1);
        QCOMPARE(facesIn(hue::blue), 3);
        QCOMPARE(facesIn(hue::purple), 1);
        QCOMPARE(facesIn(hue::lilac), 2 * 4);
    }

    void whatIsOutsideABoxIsRed() {
        const MapSnapshot map = openSample("fault_node_too_small.bsp");
        const Handle node = map->problems(Progress::unwatched()).at(0).part;
        QCOMPARE(idOf(*map, node), "tricoll/17/node/19");
        const Overlay overlay = map->overlay(node, {});
        const TurnedBox box = map->data(node).nodeBox(node.part);
        for (const Overlay::Face& face : overlay.faces) {
            QCOMPARE(box.distanceOutside(middleOf(face.corners)) > 0.04,
                     withAlpha(face.color, 255) == faultColor);
        }
        const float red = areaFilledWith(overlay, faultColor);
        QVERIFY(red > 0);
        VERIFY_NEAR((red + areaFilledWith(overlay, hue::blue) + areaFilledWith(overlay, hue::yellow)) /
                        areaBelowNode(map->data(node), node.part),
                    1, 1e-3);
        QCOMPARE(std::ranges::count(overlay.strokes, hue::white, &Line::color), 12);
        VERIFY_CONTAINS(wordsOfOverlay(overlay), "node 19: too small by");
        for (const Handle triangle : map->innerParts(node)) {
            VERIFY_CONTAINS(wordsOfOverlay(overlay), QString("triangle %1: hole").arg(triangle.part));
        }
        for (Handle above = map->parent(node); above; above = map->parent(above)) {
            VERIFY_NEAR(areaFilledWith(map->overlay(above, {}), faultColor), red, 1e-2);
        }
        QCOMPARE(areaFilledWith(withAllFixes(map)->overlay(node, {}), faultColor), 0.0F);
    }

    void aBoxThatIsTooSmallIsNotTight() {
        const MapSnapshot map = openSample("fault_node_too_small.bsp");
        const Handle node = findObject(*map, "tricoll/17/node/19");
        QCOMPARE(valueOf(map, node, "tightness").number().value(), 0);
        QVERIFY(valueOf(map, node, "overhang").number().value() > 1);
        VERIFY_CONTAINS(map->caption(node).c_str(), "too small");
        const Scene scene = sceneOf(*map);
        const Node& header = *std::ranges::find(scene.nodes, headerAt(map, 17), &Node::object);
        QCOMPARE(std::ranges::count(map->faceValues("outside_nodes", header), 0.0F), 2);
        const MapSnapshot mended = withAllFixes(map);
        QVERIFY(valueOf(mended, node, "tightness").number().value() > 0.9);
        QCOMPARE(valueOf(mended, node, "overhang").number().value(), 0);
    }

    void aProblemKeepsItsPartWhenHeadersAreRenumbered() {
        const MapSnapshot map = openSample("fault_node_too_small.bsp");
        const MapSnapshot fewer = edited(map, Delete{{headerAt(map, 0)}});
        QCOMPARE(idOf(*fewer, fewer->problems(Progress::unwatched()).at(0).part), "tricoll/16/node/19");
    }

    void aBrokenTriangleIsMarked() {
        for (const auto& [sample, words] : {std::pair("fault_vertex_out_of_range.bsp", "missing corner"),
                                            std::pair("fault_bevel_missing_header.bsp", "broken bevel")}) {
            const MapSnapshot map = openSample(sample);
            const Problem problem = map->problems(Progress::unwatched()).at(0);
            QCOMPARE(problem.part.kind, kind::triangle);
            VERIFY_CONTAINS(problem.message.c_str(), QString("triangle %1 ").arg(problem.part.part));
            VERIFY_CONTAINS(wordsOfOverlay(map->overlay(problem.part, {})), words);
        }
        QVERIFY(!openSample("fault_not_in_grid.bsp")->problems(Progress::unwatched()).at(0).part);
    }

    void theProbeNamesTheBacksThatItPasses() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const Trace down = map->trace({{10.3F, 20.7F, 4000}, -Vector3::UnitZ()});
        QVERIFY(down.backFaces.empty());
        const Ray up{down.hit.value().point - 5 * Vector3::UnitZ(), Vector3::UnitZ()};
        for (const Trace& trace : {map->trace(up), ViewProbe(Stage(map)).trace(*map, up)}) {
            QCOMPARE(trace.backFaces.size(), 1);
            QVERIFY(trace.backFaces[0].face == down.hit->face);
            VERIFY_NEAR(trace.backFaces[0].distance, 5, 1e-2);
            QCOMPARE(QString::fromStdString(trace.note).count("the back of tricoll/20/triangle/56"), 1);
        }
    }

    void collisionWithoutAMeshIsColouredAsSolid() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const MapSnapshot lifted =
            edited(map, Transform{{headerAt(map, 20)}, Eigen::Affine3d(Eigen::Translation3d(0, 0, 2000))});
        const std::vector<FaceAttribute> attributes = lifted->faceAttributes();
        const Scene scene = sceneOf(*lifted);
        const StyledFaces styled = styleFacesWithLegend(
            *lifted, scene, {*std::ranges::find(attributes, "collision", &FaceAttribute::name)},
            Progress::unwatched());
        const auto meaningOf = [&](Handle object) {
            const Color color =
                styled.colors.at(std::ranges::find(scene.nodes, object, &Node::object) - scene.nodes.begin())
                    ->front();
            return std::ranges::find(styled.legend, color, &LegendEntry::color)->text;
        };
        QCOMPARE(meaningOf(headerAt(map, 20)), "Solid");
        QCOMPARE(meaningOf(handleOf(kind::brush, 0)), "Does not apply");
    }

    void packedValuesHaveNamedFields() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        VERIFY_CONTAINS(describedValue(map, "tricoll/12/triangle/0", "word"),
                        "bevel count 15 (a chain), lowest corner ");
        QCOMPARE(describedValue(map, "tricoll/12/triangle/0", "bevel_count"), "4, stored as a chain");
        VERIFY_CONTAINS(describedValue(map, "tricoll/20/node/0", "raw"), "; extents ");
        QCOMPARE(describedValue(map, "tricoll/20", "model"), "0, the world");
        QCOMPARE(describedValue(openSample("fault_not_in_grid.bsp"), "tricoll/17", "contents"),
                 "Not in the collision grid");
    }
};

TRESTLE_SUITE(MapOverlaysTest)

} // namespace

} // namespace trestle::titanfall

#include "map_overlays_test.moc"
