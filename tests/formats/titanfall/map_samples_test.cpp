#include "core/document/object_id.h"
#include "formats/titanfall/document/tree_painter.h"
#include "tests/formats/titanfall/map_support.h"

namespace trestle::titanfall {
namespace {

/// "" if they hold the same texts and numbers, the numbers to within 1e-3.
QString mismatch(const Value& actual, const QJsonValue& expected, const QString& place) {
    QString found;
    if (const auto* vector = actual.getIf<Vector3>()) {
        found = mismatch(List{vector->x(), vector->y(), vector->z()}, expected, place);
    } else if (expected.isObject()) {
        for (const QString& key : expected.toObject().keys()) {
            found += mismatch(fieldOf(actual, key.toStdString()), expected[key], place + "." + key);
        }
    } else if (expected.isArray() && std::ssize(actual.as<List>()) == expected.toArray().size()) {
        for (qsizetype entry = 0; const Value& value : actual.as<List>()) {
            found += mismatch(value, expected[entry++], place);
        }
    } else if (expected.isString()
                   ? actual != Value(expected.toString().toStdString())
                   : !(std::abs(actual.number().value_or(NAN) - expected.toDouble(NAN)) <= 1e-3)) {
        found = place + " differs; ";
    }
    return found;
}

QString mismatchAt(const Value& record, const QJsonObject& expected, const char* name) {
    return mismatch(fieldOf(record, name), expected[name], name);
}

Value cornersOfBox(const Box& box) {
    return List{box.min(), box.max()};
}

GeometryTotals totalsOf(const Scene& scene, std::string_view layerName) {
    GeometryTotals totals;
    totals.add(scene, layerName);
    return totals;
}

Value describedHeader(const MapSnapshot& map, int number) {
    const Handle header = headerAt(map, number);
    Record record = valueOf(map, header, "runs").as<Record>();
    for (const char* name : {"flags", "texture_flags", "texture", "origin", "scale"}) {
        record.push_back({name, valueOf(map, header, name)});
    }
    for (const std::string name : {"vertices", "triangles", "nodes"}) {
        record.push_back({"num_" + name, valueOf(map, header, name)});
    }
    record.push_back({"num_bevel_values", fieldOf(record, "bevel_values")});
    record.push_back({"index", number});
    record.push_back({"first_corners", valueOf(map, handleOf(kind::triangle, header.key, 0), "corners")});
    return record;
}

Value describedBevelList(const Collision& collision, int header, int triangle) {
    const BevelReader reader = collision.bevels(header);
    List segments;
    reader.forSegments(triangle, [&](const BevelReader::Segment& segment) {
        List triangles;
        for (std::size_t place = 0; place < segment.count; ++place) {
            triangles.emplace_back(reader.value(segment.first + place));
        }
        segments.emplace_back(List{segment.header, triangles});
    });
    const TriColl& data = collision.table.headers[header];
    return Record{{"header", header},
                  {"triangle", triangle},
                  {"word", data.word(triangle).bits},
                  {"start", loadUnchecked<std::uint16_t>(data.bevelStarts.data() + 2 * triangle)},
                  {"segments", segments}};
}

Value describedAll(const MapSnapshot& map, std::uint32_t ofKind) {
    List rows;
    for (const Handle object : map->objects(ofKind)) {
        Record record;
        for (const Property& property : kindOf(*map, object).properties) {
            record.push_back({property.name == "size" ? "bytes" : property.name, property.get(*map, object)});
        }
        rows.emplace_back(record);
    }
    return rows;
}

class MapSamplesTest : public QObject {
    Q_OBJECT

private slots:
    void summaryAndScene_data() { addSoundSamples(); }
    void summaryAndScene() {
        QFETCH(QString, sample);
        const QJsonObject expected = expectedOf(sample);
        const MapSnapshot map = openSample(sample.toStdString());
        const Summary summary = map->summary();
        QCOMPARE(mismatch(summary.counts, expected["counts"], "counts"), "");
        for (const char* name : {"textures", "grid", "contents"}) {
            QCOMPARE(mismatchAt(summary.details, expected, name), "");
        }
        const Scene scene = sceneOf(*map);
        QCOMPARE(
            mismatch(cornersOfBox(totalsOf(scene, "tricoll").bounds), expected["tricoll_bounds"], "tricoll"),
            "");
        QCOMPARE(
            mismatch(cornersOfBox(totalsOf(scene, "world").bounds), expected["world_render_bounds"], "world"),
            "");
        QCOMPARE(mismatch(cornersOfBox(summary.bounds), expected["world_render_bounds"], "bounds"), "");
        QCOMPARE(totalsOf(scene, "tricoll").triangles, expected["counts"]["triangles"].toInt());
        constexpr int doorTriangles = 12;
        QCOMPARE(totalsOf(scene, "world").triangles,
                 expected["counts"]["world_render_triangles"].toInt() + doorTriangles);
    }

    void headersAndNodes_data() { addSoundSamples(); }
    void headersAndNodes() {
        QFETCH(QString, sample);
        const QJsonObject expected = expectedOf(sample);
        const MapSnapshot map = openSample(sample.toStdString());
        for (const QJsonValue header : expected["headers"].toArray()) {
            QCOMPARE(mismatch(describedHeader(map, header["index"].toInt()), header, "header"), "");
        }
        for (const QJsonValue node : expected["nodes"].toArray()) {
            const Value rows = valueOf(map, headerAt(map, node["header"].toInt()), "node_boxes");
            for (const char* name : {"centre", "extents", "cos", "sin", "raw", "triangles"}) {
                QCOMPARE(mismatchAt(rows.as<List>().at(node["node"].toInt()), node.toObject(), name), "");
            }
        }
        for (const QJsonValue list : expected["bevel_lists"].toObject()) {
            QCOMPARE(mismatch(describedBevelList(*map->collision(), list["header"].toInt(),
                                                 list["triangle"].toInt()),
                              list, "bevels"),
                     "");
        }
    }

    void brushesAndProps_data() { addSoundSamples(); }
    void brushesAndProps() {
        QFETCH(QString, sample);
        const QJsonObject expected = expectedOf(sample);
        const MapSnapshot map = openSample(sample.toStdString());
        QCOMPARE(mismatch(describedAll(map, kind::prop), expected["props"], "props"), "");
        List brushes;
        for (const Brush& brush : map->opened().brushes) {
            List planes;
            for (const Eigen::Vector4f& plane : brush.planes) {
                planes.emplace_back(List(plane.begin(), plane.end()));
            }
            brushes.emplace_back(
                Record{{"centre", brush.centre}, {"extents", brush.extents}, {"planes", planes}});
        }
        QCOMPARE(mismatch(brushes, expected["brushes"], "brushes"), "");
    }

    void facesAreCounterClockwise() {
        const Scene scene = sceneOf(*openSample("valley_v37.bsp"));
        for (const Node& node : scene.nodes) {
            const std::string& name = scene.layers[node.layer].name;
            const bool solid = name == "brushes" || name == "props";
            if (!solid && name != "world" && node.object != handleOf(kind::tricoll, 20)) {
                continue;
            }
            for (const Mesh& mesh : node.model->lods[0].meshes) {
                for (std::size_t face = 0; face < mesh.triangleCount(); ++face) {
                    const Triangle corners = mesh.triangle(face);
                    Vector3 outward =
                        mesh.normals.empty() ? Vector3::UnitZ() : mesh.normals[mesh.indices[3 * face]];
                    outward = solid ? Vector3(corners[0] - node.model->bounds.center()) : outward;
                    QVERIFY2(
                        (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalized().dot(outward) >
                            -1e-2F,
                        name.c_str());
                }
            }
        }
    }

    void aModelIsDrawnAtItsEntity() {
        const Scene scene = sceneOf(*openSample("valley_v37.bsp"));
        const auto door = std::ranges::find(scene.nodes, handleOf(kind::brush, 5), &Node::object);
        QCOMPARE(difference(door->transform.translation(), {-1074.875F, 654.625F, 42}), "");
    }

    void theOverlayHonoursTheDepth() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        QVERIFY(map->overlay(headerAt(map, 0), {}).bounds().isEmpty());
        const Overlay all = map->overlay(headerAt(map, 4), {});
        QCOMPARE(all.strokes.size(), 4 * 12);
        QCOMPARE(all.lines.size(), 4 * 12);
        const Overlay second = map->overlay(headerAt(map, 4), {.depth = 1});
        QCOMPARE(second.strokes.size(), 4 * 12);
        QCOMPARE(second.lines.size(), 0);
        QVERIFY(second.strokes[0].color != map->overlay(headerAt(map, 4), {.depth = 0}).strokes[0].color);
    }

    void turnedBoxesAreDrawnRoundTheirTriangles() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const TriColl& data = map->data(headerAt(map, 10));
        QVERIFY(data.nodeBox(0).isTurned());
        for (std::size_t node = 0; node < data.nodeCount(); ++node) {
            const TurnedBox box = data.nodeBox(node);
            for (const Overlay::Face& face : map->overlay(handleOf(kind::node, 10, node), {}).faces) {
                for (const Vector3& corner : face.corners) {
                    // The fainter faces are the sides of boxes.
                    QVERIFY(face.color.a < TreePainter::fillAlpha ||
                            box.ownBox().exteriorDistance(box.placement().inverse() * corner) < 0.05F);
                }
            }
        }
    }

    void partsFormATree() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        for (const Handle header : map->objects(kind::tricoll)) {
            std::int64_t triangles = 0;
            for (std::vector<Handle> pending{header}; !pending.empty();) {
                const Handle above = pending.back();
                pending.pop_back();
                triangles += above.kind == kind::triangle ? 1 : 0;
                for (const Handle part : map->innerParts(above)) {
                    QVERIFY(map->contains(part) && map->parent(part) == above);
                    pending.push_back(part);
                }
            }
            QCOMPARE(triangles, integerOf(map, header, "triangles"));
        }
    }

    void aTriangleLinksToItsNodesAndBevels() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const auto link = [&](const char* id) { return Value(findObject(*map, id)); };
        QVERIFY(valueOf(map, findObject(*map, "tricoll/4/triangle/8"), "nodes") ==
                Value(List{link("tricoll/4/node/0"), link("tricoll/4/node/7")}));
        const Value bevels = valueOf(map, map->facePart(headerAt(map, 12), 0), "bevels");
        QVERIFY(bevels == Value(List{link("tricoll/13/triangle/54"), link("tricoll/12/triangle/1"),
                                     link("tricoll/12/triangle/3"), link("tricoll/12/triangle/50")}));
    }

    void theRealMap() {
        const std::optional<Path> path = publicSamplePath("mp_crossfire.bsp");
        if (!path) {
            QSKIP("TRESTLE_PUBLIC_SAMPLES does not name a folder with mp_crossfire.bsp");
        }
        const QJsonObject expected = readJson(path->parent_path() / "expected.json");
        const MapSnapshot map = openMap(*path);
        const Summary summary = map->summary();
        QCOMPARE(mismatch(summary.counts, expected["counts"], "counts"), "");
        for (const char* name :
             {"version", "revision", "entity_partitions", "entities", "grid", "textures"}) {
            QCOMPARE(mismatchAt(summary.details, expected, name), "");
        }
        QCOMPARE(mismatch(describedAll(map, kind::lump), expected["lumps"], "lumps"), "");
        const Scene scene = sceneOf(*map);
        QCOMPARE(totalsOf(scene, "world").triangles, expected["counts"]["render_triangles"].toInt());
        QCOMPARE(mismatch(cornersOfBox(totalsOf(scene, "world").bounds), expected["render_bounds"], "world"),
                 "");
        QCOMPARE(
            mismatch(cornersOfBox(totalsOf(scene, "brushes").bounds), expected["model_0_bounds"], "brushes"),
            "");
        QVERIFY(totalsOf(scene, "sky").triangles > 0);
        QCOMPARE(brokenRules(map), "");

        const Scratch scratch;
        saveMap(map, scratch.path("mp_crossfire.bsp"));
        for (const QString& name : expected["files"].toObject().keys()) {
            QCOMPARE(sha256(contentOf(scratch.path(name.toStdString()))),
                     expected["files"][name]["sha256"].toString());
        }
    }
};

TRESTLE_SUITE(MapSamplesTest)

} // namespace

} // namespace trestle::titanfall

#include "map_samples_test.moc"
