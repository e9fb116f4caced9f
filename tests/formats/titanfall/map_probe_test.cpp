#include "core/base/orientation.h"
#include "core/document/object_id.h"
#include "tests/formats/titanfall/map_support.h"

#include <set>

namespace trestle::titanfall {
namespace {

Ray rayOnto(const MapSnapshot& map, Handle triangle) {
    const Triangle corners = map->data(triangle).corners(triangle.part).value_or(Triangle());
    return {middleOf(corners) + Vector3::UnitZ(), -Vector3::UnitZ()};
}

Node nodeOf(const MapSnapshot& map, Handle object) {
    const Scene scene = sceneOf(*map);
    return *std::ranges::find(scene.nodes, object, &Node::object);
}

std::set<float> distinctValues(const MapSnapshot& map, std::string_view attribute, Handle object) {
    const std::vector<float> values = map->faceValues(attribute, nodeOf(map, object));
    return {values.begin(), values.end()};
}

class MapProbeTest : public QObject {
    Q_OBJECT

private slots:
    void theSamplesRays_data() { addSoundSamples(); }
    void theSamplesRays() {
        QFETCH(QString, sample);
        const MapSnapshot map = openSample(sample.toStdString());
        const QJsonArray rays = expectedOf(sample)["rays"].toArray();
        QCOMPARE(rays.size(), 13);
        for (const QJsonValue ray : rays) {
            const Trace trace =
                map->trace({vectorOf(ray["origin"]), vectorOf(ray["direction"]).normalized()});
            const QJsonValue expected = ray["hit"];
            QCOMPARE(trace.hit.has_value(), !expected.isNull());
            QCOMPARE(trace.hole.c_str(), "");
            if (trace.hit) {
                QVERIFY(trace.hit->face ==
                        handleOf(kind::triangle, expected["header"].toInt(), expected["triangle"].toInt()));
                VERIFY_NEAR(trace.hit->distance, expected["distance"].toDouble(), 0.01);
                QCOMPARE(difference(trace.hit->point, vectorOf(expected["point"]), 0.01F) +
                             difference(trace.hit->normal, vectorOf(expected["normal"])),
                         "");
            }
        }
    }

    void theStepsLeadFromACellToTheLeaf() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const Handle triangle = findObject(*map, "tricoll/20/triangle/56");
        const Trace trace = map->trace(rayOnto(map, triangle));
        VERIFY_CONTAINS(trace.steps.at(0).text.c_str(), "cell");
        for (Handle above = map->parent(triangle); above; above = map->parent(above)) {
            QCOMPARE(std::ranges::count(trace.steps, above, &Trace::Step::object), 1);
        }
        QCOMPARE(trace.overlay.faces.size(), 1);
        QVERIFY(!map->trace({rayOnto(map, triangle).at(2), Vector3::UnitZ()}).hit);
    }

    void aHoleIsExplained() {
        for (const auto& [sample, holes, cause] : {std::tuple("fault_node_too_small.bsp", 2, "node 19"),
                                                   std::tuple("fault_not_in_grid.bsp", 32, "grid")}) {
            const MapSnapshot map = openSample(sample);
            const MapSnapshot mended = withAllFixes(map);
            int found = 0;
            for (std::size_t number = 0; number < 32; ++number) {
                const Ray ray = rayOnto(map, handleOf(kind::triangle, 17, number));
                if (const Trace trace = map->trace(ray); !trace.hole.empty()) {
                    ++found;
                    VERIFY_CONTAINS(trace.hole.c_str(), cause);
                }
                QCOMPARE(mended->trace(ray).hole.c_str(), "");
            }
            QCOMPARE(found, holes);
        }
    }

    void everyAttributeHasAValueInRangeForEachFace() {
        const MapSnapshot map = openSample("fault_vertex_out_of_range.bsp");
        const Scene scene = sceneOf(*map);
        for (const FaceAttribute& attribute : map->faceAttributes()) {
            std::set<float> seen;
            for (const Node& node : scene.nodes) {
                if (scene.layers[node.layer].name == attribute.layer) {
                    const std::vector<float> values = map->faceValues(attribute.name, node);
                    QCOMPARE(values.size(), node.model->lods[0].triangleCount());
                    seen.insert(values.begin(), values.end());
                }
            }
            QVERIFY(!seen.empty() && *seen.begin() >= 0);
            QVERIFY(attribute.valueNames.empty() ||
                    *seen.rbegin() < static_cast<float>(attribute.valueNames.size()));
        }
        QVERIFY(map->facePart(headerAt(map, 17), 1) == handleOf(kind::triangle, 17, 2));
    }

    void attributesDescribeTheirTriangle() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const auto valueAt = [&](const char* attribute, std::size_t header, std::size_t face) {
            return map->faceValues(attribute, nodeOf(map, headerAt(map, header))).at(face);
        };
        QCOMPARE(valueAt("header", 12, 0), 12);
        QCOMPARE(valueAt("material", 0, 0), 3);
        QCOMPARE(valueAt("bevel_count", 12, 0), 4);
        QCOMPARE(valueAt("bit_27", 12, 0), 1);
        QCOMPARE(valueAt("bit_28", 12, 0), 0);
        QCOMPARE(valueAt("slope", 0, 0), 90);
        VERIFY_NEAR(valueAt("slope", 20, 56), std::acos(0.970904) / radiansPerDegree, 0.01);
        QCOMPARE(map->collision()->grid.contents.at(static_cast<std::size_t>(valueAt("contents", 0, 0))),
                 integerOf(map, headerAt(map, 0), "contents"));
        QVERIFY(valueAt("node_tightness", 3, 0) > 0.95F && valueAt("node_tightness", 3, 0) < 1);
    }

    void movedCollisionIsAnInvisibleWall() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const Handle header = headerAt(map, 20);
        const Handle itsMesh = handleOf(kind::mesh, 20);
        QVERIFY(distinctValues(map, "visible_surface", header) == std::set{1.0F});
        QVERIFY(distinctValues(map, "collision", itsMesh) == std::set{1.0F});
        QVERIFY(distinctValues(map, "collision", handleOf(kind::mesh, 26)) == std::set{1.0F});
        const MapSnapshot lifted = edited(map, Transform{{header}, translationBy({0, 0, 2000})});
        QVERIFY(distinctValues(lifted, "visible_surface", header) == std::set{0.0F});
        QVERIFY(distinctValues(lifted, "collision", itsMesh).contains(0));
    }
};

TRESTLE_SUITE(MapProbeTest)

} // namespace

} // namespace trestle::titanfall

#include "map_probe_test.moc"
