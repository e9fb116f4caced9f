#include "formats/totem/codec/names.h"
#include "tests/formats/totem/fixtures.h"
#include "tests/support/geometry_totals.h"
#include "tests/support/suite.h"

#include <QJsonArray>

#include <set>

namespace trestle::totem {
namespace {

QJsonObject expectedOf(const QString& sample) {
    return test::readJson(test::samplePath("totem/expected.json"))[sample.section('/', 1)].toObject();
}

QString totalsDifference(const test::GeometryTotals& totals, const QJsonValue& figures) {
    QJsonObject expected = figures.toObject();
    expected["min"] = figures["bounds"][0];
    expected["max"] = figures["bounds"][1];
    return totals.differenceFrom(expected) +
           test::difference(totals.bounds.max(), test::vectorOf(expected["max"]), 1e-4F);
}

/// A loose surface is cut in one chunk, whose order facePart() tells.
void comparePoints(ByteView payload, const QJsonArray& points) {
    const Snapshot level = openPath(test::Scratch().write("one.TSURFACE", payload));
    Scene scene{.steps = 8};
    level->updateScene(scene, nullptr);
    constexpr std::size_t side = 9;
    QVERIFY(!points.empty());
    const Surface surface = readSurface(payload, payload[0x60] == 0 ? gameCubeOrder : ps2Order);
    std::uint32_t ordinal = 0;
    qsizetype compared = 0;
    for (const Mesh& mesh : scene.nodes[0].model->lods[0].meshes) {
        for (std::size_t first = 0; first < mesh.positions.size(); first += side * side, ++ordinal) {
            for (const auto& entry : points) {
                const QJsonValue point = entry;
                if (level->facePart(scene.nodes[0].object, ordinal).part != point["patch"].toInteger()) {
                    continue;
                }
                const std::size_t at = first + std::lround(point["v"].toDouble() * 8) * side +
                                       std::lround(point["u"].toDouble() * 8);
                QCOMPARE(test::difference(mesh.positions[at], test::vectorOf(point["position"]), 1e-4F), "");
                QCOMPARE(test::difference(mesh.normals[at], test::vectorOf(point["normal"]), 1e-4F), "");
                VERIFY_NEAR(mesh.uvs[at].x(), point["texcoord"][0].toDouble(), 1e-4);
                VERIFY_NEAR(mesh.uvs[at].y(), point["texcoord"][1].toDouble(), 1e-4);
                ++compared;
            }
        }
    }
    QCOMPARE(compared, points.size());
    QCOMPARE(ordinal, surface.patches.size());
}

void compareSurface(const Document& level, Handle surface, const QJsonObject& expected) {
    const auto number = [&](Handle object, const std::string& name) {
        return valueOf(level, object, name).as<std::int64_t>();
    };
    QCOMPARE(number(surface, "flags"), expected["flags"].toInteger());
    QCOMPARE(number(surface, "grid_cells"), expected["grid_cells"].toInteger());
    for (const QString& name : expected["counts"].toObject().keys()) {
        QCOMPARE(number(surface, name.toStdString()), expected["counts"][name].toInteger());
    }
    std::set<std::int64_t> orders;
    for (std::uint32_t patch = 0; patch < number(surface, "patches"); ++patch) {
        orders.insert(number(partOf(level, surface, "patch", patch), "curve_order") & 30);
    }
    QCOMPARE(std::ssize(orders), expected["distinct_curve_orders"].toInteger());
    for (const int steps : {1, 4, 8}) {
        test::GeometryTotals totals;
        totals.add(*level.curvedNode(surface, steps));
        QCOMPARE(totalsDifference(totals, expected["steps"][QString::number(steps)]), "");
    }
    comparePoints(level.pack(named(level, "file", level.keyText(surface))), expected["points"].toArray());
}

void compareNode(const Document& level, Handle node, const QJsonObject& expected, const RawArchive& raw) {
    const Value parent = valueOf(level, node, "parent");
    QCOMPARE(parent.isNull() ? "" : level.keyText(parent.as<Handle>()),
             expected["parent"].toString().toStdString());
    QCOMPARE(valueOf(level, node, "resource_name").as<std::string>(),
             expected["resource"].toString().toStdString());
    QCOMPARE(test::difference(valueOf(level, node, "position").as<Vector3>(),
                              test::vectorOf(expected["translation"]), 1e-4F),
             "");
    QCOMPARE(test::difference(valueOf(level, node, "scale").as<Vector3>(), test::vectorOf(expected["scale"]),
                              1e-4F),
             "");
    for (int i = 0; i < 16; ++i) {
        VERIFY_NEAR(level.frame(node)->data()[i], expected["world"][i].toDouble(), 1e-4);
    }
    for (int i = 0; i < 4; ++i) {
        VERIFY_NEAR(raw.node(level.keyText(node)).pose.rotation[i], expected["rotation_wxyz"][i].toDouble(),
                    1e-4);
    }
}

} // namespace

class SamplesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("sample");
        QTest::newRow("GameCube") << gameCubeSample;
        QTest::newRow("PS2") << ps2Sample;
    }

    void init() {
        QFETCH_GLOBAL(QString, sample);
        level_ = openSample(sample.toStdString());
        bytes_ = sampleBytes(sample.toStdString());
        expected_ = expectedOf(sample);
    }

    void listsTheFiles() {
        const RawArchive raw(bytes_);
        const Record details = level_->summary().details;
        QCOMPARE(test::sha256(bytes_), expected_["sha256"].toString());
        QCOMPARE(findField(details, "platform")->as<std::string>(),
                 expected_["platform"].toString().toStdString());
        for (const char* name : {"chunk_size", "chunk_count", "name_count"}) {
            QCOMPARE(findField(details, name)->as<std::int64_t>(), expected_[name].toInteger());
        }
        const std::vector<Handle> files = level_->objects(findKind(*level_, "file"));
        QCOMPARE(std::ssize(files), expected_["files"].toArray().size());
        QJsonObject types;
        for (int i = 0; i < std::ssize(files); ++i) {
            const QJsonValue file = expected_["files"].toArray()[i];
            QCOMPARE(level_->keyText(files[i]), file["name"].toString().toStdString());
            QCOMPARE(hashName(level_->keyText(files[i])), file["id"].toInteger());
            QCOMPARE(valueOf(*level_, files[i], "type").as<std::string>(),
                     file["type"].toString().toStdString());
            for (const char* name : {"chunk", "size", "crc32"}) {
                QCOMPARE(valueOf(*level_, files[i], name).as<std::int64_t>(), file[name].toInteger());
            }
            QCOMPARE(static_cast<qint64>(raw.archive.entries[i].offset), file["offset"].toInteger());
            types[file["type"].toString()] = types[file["type"].toString()].toInt() + 1;
        }
        QCOMPARE(types, expected_["type_counts"].toObject());
    }

    void matchesTheSurfaces() {
        const QJsonObject surfaces = expected_["surfaces"].toObject();
        QCOMPARE(std::ssize(level_->objects(findKind(*level_, "surface"))), surfaces.size());
        for (const QString& name : surfaces.keys()) {
            compareSurface(*level_, findObject(*level_, "surface/" + name.toStdString()),
                           surfaces[name].toObject());
        }
    }

    void matchesTheNodes() {
        const QJsonObject nodes = expected_["nodes"].toObject();
        QCOMPARE(std::ssize(level_->objects(0)), nodes.size());
        for (const QString& name : nodes.keys()) {
            compareNode(*level_, findObject(*level_, "node/" + name.toStdString()), nodes[name].toObject(),
                        RawArchive(bytes_));
        }
    }

    void matchesTheWorldAtEachStep() {
        Scene scene = sceneOf(*level_);
        QCOMPARE(scene.upAxis, 1);
        for (const int steps : {1, 4, 8}) {
            scene.steps = steps;
            level_->updateScene(scene, level_.get());
            QCOMPARE(scene.builtSteps, steps);
            test::GeometryTotals totals;
            totals.add(scene, "surfaces");
            QCOMPARE(totalsDifference(totals, expected_["world_steps"].toObject()[QString::number(steps)]),
                     "");
        }
        test::GeometryTotals all;
        all.add(scene, "surfaces");
        all.add(scene, "meshes");
        QCOMPARE(test::difference(level_->summary().bounds.max(), all.bounds.max()), "");
        QCOMPARE(test::difference(level_->summary().bounds.min(), all.bounds.min()), "");
    }

    void drawsBothCratesFacingOutwards() {
        std::size_t triangles = 0;
        const Scene scene = sceneOf(*level_);
        for (const Node& node : scene.nodes) {
            if (scene.layers[node.layer].name != "meshes") {
                continue;
            }
            for (const Mesh& mesh : node.model->lods[0].meshes) {
                QVERIFY(mesh.material.texture);
                for (std::size_t i = 0; i < mesh.triangleCount(); ++i, ++triangles) {
                    const Triangle t = mesh.triangle(i);
                    QVERIFY((t[1] - t[0]).cross(t[2] - t[0]).dot(t[0] - node.model->bounds.center()) > 0);
                    QVERIFY(mesh.normals[mesh.indices[3 * i]].dot(t[0] - node.model->bounds.center()) > 0);
                }
            }
        }
        QCOMPARE(triangles, 24U);
    }

    void everyBitmapIsBrightestAtItsTopLeft() {
        int pictures = 0;
        for (const Handle file : level_->objects(findKind(*level_, "file"))) {
            if (const auto image = level_->picture(file)) {
                const auto brightness = [](Color pixel) { return pixel.r + pixel.g + pixel.b; };
                QCOMPARE(image->pixels.size(), 32U * 16);
                QCOMPARE(brightness(image->pixels[0]),
                         brightness(std::ranges::max(image->pixels, {}, brightness)));
                QVERIFY(brightness(image->pixels.back()) < brightness(image->pixels[0]));
                ++pictures;
            }
        }
        QCOMPARE(pictures, 7);
    }

    void findsOnlyTheAbsentResource() {
        QCOMPARE(rulesOf(*level_), "");
        const std::vector<Problem> problems = level_->problems(Progress::unwatched());
        QCOMPARE(problems.size(), 1U);
        QCOMPARE(problems[0].severity, Problem::Severity::Warning);
        QVERIFY(problems[0].object == named(*level_, "node", "ELSEWHERE.T3DNODE"));
        QCOMPARE(level_->verify(Progress::unwatched()).disagreements, std::vector<std::string>());
    }

    void savesTheSameBytes() {
        QVERIFY(savedBytes(*level_) == bytes_);
        const test::Scratch scratch;
        level_->save(scratch.path("R.DGC"), {.rebuild = true}, Progress::unwatched());
        QVERIFY(test::contentOf(scratch.path("R.DGC")) == bytes_);
    }

    void matchesTheLooseSurface() {
        const Snapshot loose = openSample(looseSample);
        compareSurface(*loose, findObject(*loose, "surface/HILLS_3.TSURFACE"), expectedOf(looseSample));
        QCOMPARE(test::sha256(savedBytes(*loose)), expectedOf(looseSample)["sha256"].toString());
        QCOMPARE(rulesOf(*loose), "");
    }

private:
    Snapshot level_;
    Bytes bytes_;
    QJsonObject expected_;
};

TRESTLE_SUITE(SamplesTest)

} // namespace trestle::totem

#include "samples_test.moc"
