#include "core/sources/iso9660.h"
#include "formats/ratchet/codec/disc_contents.h"
#include "formats/ratchet/tables/handles.h"
#include "tests/formats/ratchet/fixtures.h"
#include "tests/support/geometry_totals.h"

namespace trestle::ratchet {
namespace {

template <typename Numbers>
QJsonArray jsonOf(const Numbers& numbers) {
    QJsonArray array;
    for (const auto number : numbers) {
        array.append(static_cast<double>(number));
    }
    return array;
}

void compareDigest(ByteView bytes, const QJsonValue& expected) {
    QCOMPARE(qint64(bytes.size()), expected["size"].toInteger());
    QCOMPARE(test::sha256(bytes), expected["sha256"].toString());
}

void compareSampleTriangle(const std::vector<TiePacket>& packets, const QJsonValue& expected) {
    QJsonArray triangles;
    for (const TiePacket& packet : packets) {
        for (const TieStrip& strip : packet.strips) {
            for (std::size_t last = 2; last < strip.count; ++last) {
                QJsonArray corners;
                for (const std::uint16_t place : packet.triangle(strip, last)) {
                    const TieVertex& vertex = packet.vertices[place];
                    corners.append(
                        QJsonObject{{"position", jsonOf(vertex.position)},
                                    {"uv", jsonOf(vertex.uv)},
                                    {"delta", vertex.fat ? QJsonValue(jsonOf(vertex.delta)) : QJsonValue()},
                                    {"slots", jsonOf(vertex.lightSlots)}});
                }
                triangles.append(QJsonObject{
                    {"index", triangles.size()}, {"material", strip.material}, {"corners", corners}});
            }
        }
    }
    QCOMPARE(triangles.at(expected["index"].toInt()), expected);
}

void compareLod(const Snapshot& document, Handle tieClass, std::size_t lod, const QJsonValue& expected) {
    for (const char* count : {"packets", "strips"}) {
        QCOMPARE(valueOf(document, tieClass, fmt::format("lod{}_{}", lod, count)),
                 Value(expected[count].toInt()));
    }
    const std::vector<TiePacket>& packets =
        stateOf(*document).decodedClass(classNumberOf(tieClass))->lods[lod];
    Eigen::Array4i phases = Eigen::Array4i::Zero();
    for (const TiePacket& packet : packets) {
        phases += Eigen::Array4i(packet.verticesByPhase.data());
    }
    QCOMPARE(jsonOf(phases), expected["stored_vertices_by_phase"].toArray());
    compareSampleTriangle(packets, expected["sample_triangle"]);

    const Node node = document->classNode(tieClass).value_or(Node());
    std::vector<std::size_t> byMaterial;
    for (const Mesh& mesh : node.model->lods[lod].meshes) {
        byMaterial.push_back(mesh.triangleCount());
    }
    QCOMPARE(jsonOf(byMaterial), expected["triangles_by_material"].toArray());
    for (const QString morph : {"0", "0.5", "1"}) {
        test::GeometryTotals totals;
        totals.add(node, lod, morph.toFloat());
        QCOMPARE(totals.differenceFrom(expected["morph"][morph]), "");
    }
}

void compareClass(const Snapshot& document, Handle tieClass, const QJsonValue& expected) {
    const auto number = [&](const char* name) {
        return valueOf(document, tieClass, name).number().value_or(NAN);
    };
    QCOMPARE(number("number"), expected["number"].toDouble());
    QCOMPARE(number("scale"), expected["scale"].toDouble());
    QCOMPARE(QJsonArray({number("near"), number("mid"), number("far")}), expected["distances"].toArray());
    const Value sphere = valueOf(document, tieClass, "sphere");
    for (int i = 0; i < 4; ++i) {
        VERIFY_NEAR(sphere.as<List>()[i].as<float>(), expected["sphere"][i].toDouble(), 1e-6);
    }
    for (int lod = 0; lod < 3; ++lod) {
        compareLod(document, tieClass, lod, expected["lods"][lod]);
    }
}

void compareColors(const Value& actual, const QJsonValue& expected, int tolerance) {
    QCOMPARE(actual.as<Colors>().size(), 64U);
    for (int slot = 0; const Color color : actual.as<Colors>()) {
        const uint rgba = expected[slot++].toString().toUInt(nullptr, 16);
        VERIFY_NEAR(color.r, rgba >> 24, tolerance);
        VERIFY_NEAR(color.g, rgba >> 16 & 255, tolerance);
        VERIFY_NEAR(color.b, rgba >> 8 & 255, tolerance);
    }
}

void compareDisc(const std::string& name) {
    const QJsonValue expected = expectedOf((name + ".xz").c_str());
    const File image(sample(name));
    compareDigest(test::contentOf(image.path()), expected["image"]);
    QJsonArray names;
    for (const iso9660::Record& record : iso9660::readRootRecords(image)) {
        names.append(record.name.c_str());
    }
    QCOMPARE(names, expected["files"].toArray());
    const DiscContents contents = readDiscContents(image);
    const Container listed = ratchetOnly().container(image.path()).value_or(Container());
    QCOMPARE(listed.levels.size(), 2U);
    QCOMPARE(listed.levels[1].name, name == "rac1_disc.iso" ? "Novalis" : "Oozla");
    for (int place = 0; const DiscLevel& stored : contents.levels) {
        const QJsonValue level = expected["levels"][place++];
        QCOMPARE(stored.slot, level["slot"].toInt());
        QCOMPARE(stored.headerSector, level["header_sector"].toInt());
        for (int part = 0; part < level["extents"].toArray().size(); ++part) {
            const Range& range = stored.extents.at(part);
            QCOMPARE(jsonOf(std::array{range.start, range.size}), level["extents"][part].toArray());
        }
        const Snapshot document = ratchetOnly().open(image.path(), level["number"].toInt());
        QCOMPARE(jsonOf(stateOf(*document).opened().core.classOrder), level["classes"].toArray());
        QCOMPARE(int(document->objects(tieKind).size()), level["instances"].toInt());
        test::GeometryTotals totals;
        totals.add(sceneOf(*document), "ties");
        QCOMPARE(totals.differenceFrom(level["world"]), "");
        QCOMPARE(allRulesOf(document), "");
    }
}

} // namespace

class SamplesTest : public QObject {
    Q_OBJECT

    Snapshot level_;
    QJsonValue expected_;

private slots:
    void initTestCase_data() {
        QTest::addColumn<QByteArray>("game");
        for (const char* game : {"rac1", "rac2", "rac3"}) {
            QTest::newRow(game) << QByteArray(game);
        }
    }

    void init() {
        QFETCH_GLOBAL(QByteArray, game);
        level_ = ratchetOnly().open(sample(game.toStdString() + "_level.wad"));
        expected_ = expectedOf((game + "_level.wad").constData());
    }

    void streams() {
        const OpenedLevel& opened = stateOf(*level_).opened();
        compareDigest(*opened.core.bytes, expected_["core"]);
        QCOMPARE(qsizetype(opened.gameplay.size()), expected_["gameplay"].toObject().size());
        for (const OpenedGameplay& copy : opened.gameplay) {
            compareDigest(copy.bytes, expected_["gameplay"][copy.part == ntscPart ? "ntsc" : "pal"]);
        }
    }

    void summary() {
        const Summary summary = level_->summary();
        QCOMPARE(*findField(summary.details, "level"), Value(expected_["number"].toInt()));
        QCOMPARE(summary.title == "Ratchet & Clank level 1, Novalis", expected_["game"] == "rac1");
        QCOMPARE(summary.caution.empty(), expected_["game"] == "rac1");
        for (const auto& [ours, theirs] : {std::pair{"tie", "instances"},
                                           {"tie-class", "classes"},
                                           {"shrub", "shrubs"},
                                           {"moby", "mobys"},
                                           {"light-set", "light_sets"}}) {
            QCOMPARE(*findField(summary.counts, ours), Value(expected_["counts"][theirs].toInt()));
        }
        QCOMPARE(test::difference(summary.bounds.min(), test::vectorOf(expected_["world"][0]["0"]["min"])),
                 "");
        QCOMPARE(test::difference(summary.bounds.max(), test::vectorOf(expected_["world"][0]["0"]["max"])),
                 "");
        QCOMPARE(allRulesOf(level_), "");
    }

    void classes() {
        const std::vector<Handle> classes = level_->objects(tieClassKind);
        QCOMPARE(qsizetype(classes.size()), expected_["classes"].toArray().size());
        for (int place = 0; const Handle tieClass : classes) {
            const QJsonValue expected = expected_["classes"][place++];
            compareClass(level_, tieClass, expected);
            QCOMPARE(jsonOf(stateOf(*level_).findClass(classNumberOf(tieClass))->entry.textures),
                     expected["textures"].toArray());
        }
    }

    void looseClass() {
        const Snapshot loose = ratchetOnly().open(sample("rac1_tie_class.bin"));
        compareClass(loose, findObject(*loose, "tie-class/259"), expectedOf("rac1_tie_class.bin"));
        test::GeometryTotals totals;
        totals.add(sceneOf(*loose), "ties");
        QCOMPARE(totals.differenceFrom(expectedOf("rac1_tie_class.bin")["lods"][0]["morph"]["0"]), "");
        QVERIFY(loose->summary().bounds.isApprox(totals.bounds));
    }

    void world() {
        const Scene scene = sceneOf(*level_);
        for (int lod = 0; lod < 3; ++lod) {
            for (const QString morph : {"0", "0.5", "1"}) {
                test::GeometryTotals totals;
                totals.add(scene, "ties", lod, morph.toFloat());
                QCOMPARE(totals.differenceFrom(expected_["world"][lod][morph]), "");
            }
        }
    }

    void textures() {
        const std::vector<std::int32_t>& numbers = stateOf(*level_).classes().order();
        const ClassAsset& asset =
            *stateOf(*level_).findClass(std::ranges::max(numbers, {}, [&](std::int32_t number) {
                return stateOf(*level_).findClass(number)->textures.size();
            }));
        for (const QJsonValue expected : expected_["tie_textures"].toArray()) {
            const auto material = std::ranges::find(asset.entry.textures, expected["number"].toInt()) -
                                  asset.entry.textures.begin();
            const Texture& texture = asset.textures.at(material)->texture();
            const Image& image = *asset.model()->lods[0].meshes.at(material).material.texture;
            QCOMPARE(image.width, expected["width"].toInt());
            QCOMPARE(image.height, expected["height"].toInt());
            Bytes stored;
            for (std::size_t pixel = 0; pixel < image.pixels.size(); ++pixel) {
                const Color shown = image.pixels[pixel];
                stored.insert(stored.end(),
                              {shown.r, shown.g, shown.b, texture.palette[texture.indices[pixel]].a});
                QCOMPARE(int(shown.a), std::min(2 * stored.back(), 255));
            }
            compareDigest(stored, expected);
        }
    }

    void instances() {
        const Scene scene = sceneOf(*level_);
        for (const QJsonValue expected : expected_["instances"].toArray()) {
            const Handle tie = tieAt(level_, expected["index"].toInt());
            for (const auto& [ours, theirs] : {std::pair{"class", "class"},
                                               {"draw_distance", "draw_distance"},
                                               {"occlusion_index", "occlusion_key"},
                                               {"occlusion_bit", "occlusion_bit"},
                                               {"lights", "light"},
                                               {"uid", "uid"}}) {
                QCOMPARE(valueOf(level_, tie, ours), Value(expected[theirs].toInt()));
            }
            List matrix;
            for (const QJsonValue element : expected["matrix"].toArray()) {
                matrix.emplace_back(static_cast<float>(element.toDouble()));
            }
            QCOMPARE(valueOf(level_, tie, "matrix"), Value(matrix));
            compareColors(valueOf(level_, tie, "ambient_colors"), expected["ambient"], 0);
            compareColors(valueOf(level_, tie, "lit_colors"), expected["lit"], 1);
            const Palette& palette = *scene.nodes[tie.key].palette;
            compareColors(Colors(palette.begin(), palette.end()), expected["lit"], 1);
        }
    }

    void spheresHoldTheirTies() {
        const Scene scene = sceneOf(*level_);
        for (const Node& node : std::span(scene.nodes).first(level_->objects(tieKind).size())) {
            float farthest = 0;
            for (const Mesh& mesh : node.model->lods[0].meshes) {
                for (const Vector3& position : mesh.positions) {
                    farthest = std::max(farthest, (node.transform * position - node.sphere.centre).norm());
                }
            }
            QVERIFY(farthest <= node.sphere.radius * 1.001F && farthest > node.sphere.radius / 2);
        }
    }

    void trianglesFaceTheWayOfTheirNormals() {
        for (const Handle tieClass : level_->objects(tieClassKind)) {
            const Node node = level_->classNode(tieClass).value_or(Node());
            std::size_t agreeing = 0;
            for (const Mesh& mesh : node.model->lods[0].meshes) {
                for (std::size_t index = 0; index < mesh.triangleCount(); ++index) {
                    const Triangle corners = mesh.triangle(index);
                    const Vector3 facing = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
                    agreeing += facing.dot(mesh.normals[mesh.indices[3 * index]]) > 0 ? 1 : 0;
                }
            }
            QVERIFY(agreeing > node.model->lods[0].triangleCount() * 9 / 10);
        }
    }

    void discs() {
        compareDisc("rac1_disc.iso");
        compareDisc("rac2_disc.iso");
    }

    void uneditedSavesAreIdentical() {
        for (const auto& [name, level] : {std::pair{"rac1_level.wad", 0},
                                          {"rac1_tie_class.bin", 0},
                                          {"rac1_disc.iso", 0},
                                          {"rac1_disc.iso", 1},
                                          {"rac2_level.wad", 0},
                                          {"rac3_level.wad", 0},
                                          {"rac2_disc.iso", 1}}) {
            QVERIFY2(savedBytes(ratchetOnly().open(sample(name), level)) == test::contentOf(sample(name)),
                     name);
        }
    }
};

TRESTLE_SUITE(SamplesTest)

} // namespace trestle::ratchet

#include "samples_test.moc"
