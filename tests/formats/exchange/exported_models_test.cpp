#include "core/base/text.h"
#include "core/io/file.h"
#include "core/scene/winding.h"
#include "formats/exchange/model_import.h"
#include "formats/exchange/pictures.h"
#include "tests/support/geometry_totals.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QStringEncoder>

namespace trestle::test {
namespace {

constexpr std::string_view objWall = "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 0 4 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                                     "usemtl Paint\nf 1/1 2/2 3/3 4/4\n";
constexpr std::string_view stlFacet = "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 4 0 0\n"
                                      "vertex 0 4 0\nendloop\nendfacet\n";

using exchange::ImportedModel;

const Mesh& firstMeshOf(const ImportedModel& read) {
    return read.model->lods.at(0).meshes.at(0);
}

QString remarksOn(const ImportedModel& read) {
    return QString::fromStdString(fmt::format("{}", fmt::join(read.warnings, "\n")));
}

double areaOf(const ImportedModel& read) {
    GeometryTotals totals;
    totals.add(Node{.model = read.model});
    return totals.area;
}

/// The texture coordinates at the wall's lower left and upper right corner.
QString cornerUvsOf(const ImportedModel& read) {
    const Mesh& mesh = firstMeshOf(read);
    QStringList numbers;
    for (const Vector3& corner : {Vector3(0, 0, 0), Vector3(4, 4, 0)}) {
        for (const float number :
             mesh.uvs.at(std::ranges::find(mesh.positions, corner) - mesh.positions.begin())) {
            numbers << QString::number(std::round(number * 1e4) / 1e4 + 0.0);
        }
    }
    return numbers.join(' ');
}

/// What keeps it from being the textured wall, read without a warning; "" if nothing does.
QString wallFault(const ImportedModel& read) {
    const auto& texture = firstMeshOf(read).material.texture;
    const bool isWall = read.model->lods[0].triangleCount() == 2 && areaOf(read) == 16;
    const bool isTextured = texture && texture->pixels.front().r > 200 && texture->pixels.front().g < 100;
    return remarksOn(read) + (isWall ? "" : "another shape") + (isTextured ? "" : "no texture");
}

std::string withByteOrderMark(std::string_view text, QStringConverter::Encoding encoding) {
    QStringEncoder encoder(encoding, QStringConverter::Flag::WriteBom);
    return QByteArray(encoder.encode(QString::fromStdString(std::string(text)))).toStdString();
}

std::string replacedIn(std::string_view text, std::string_view old, std::string_view replacement) {
    return QByteArray(text.data(), std::ssize(text)).replace(old, replacement).toStdString();
}

} // namespace

class ExportedModelsTest : public QObject {
    Q_OBJECT

    static ImportedModel sample(const std::string& name) {
        return exchange::readModel(samplePath("models/" + name), 2, true);
    }

    static std::string sampleText(const std::string& name) {
        return std::string(asText(contentOf(samplePath("models/" + name))));
    }

    ImportedModel read(std::string_view name, std::string_view text) const {
        return exchange::readModel(scratch_->write(name, asBytes(text)), 2, true);
    }

    ImportedModel wallWith(const std::string& statements) const {
        scratch_->write("wall.mtl", asBytes("newmtl Paint\n" + statements + "\n"));
        return read("wall.obj", "mtllib wall.mtl\n" + std::string(objWall));
    }

    /// The sample wall with another material.
    ImportedModel gltfWith(const std::string& material, const std::string& picture = "quarters.png") const {
        QJsonObject root = readJson(samplePath("models/stone wall.gltf"));
        root["materials"] = QJsonArray{QJsonDocument::fromJson(material.c_str()).object()};
        root["images"] = QJsonArray{QJsonObject{{"uri", picture.c_str()}}};
        root["extensionsUsed"] = QJsonArray{"KHR_texture_transform"};
        return read("wall.gltf", QJsonDocument(root).toJson().toStdString());
    }

    static std::vector<int> alphasOf(const ImportedModel& model) {
        const Material& material = firstMeshOf(model).material;
        std::vector<int> alphas;
        for (const Color pixel : material.texture->pixels) {
            alphas.push_back((pixel.a * material.color.a + 127) / 255);
        }
        return alphas;
    }

    std::optional<Scratch> scratch_;

private slots:
    void init() {
        scratch_.emplace().copy(samplePath("models/quarters.png"));
        scratch_->copy(samplePath("models/stone wall.bin"));
    }

    void sampleWallsAreTextured() {
        for (const char* name : {"tiled.glb", "atlas.glb", "tiled.obj", "opaque.glb", "bom.obj", "pbr.obj",
                                 "stone wall.gltf", "old gate.obj"}) {
            QCOMPARE(name + wallFault(sample(name)), name);
        }
    }

    void concaveFaceKeepsItsNotch() {
        const ImportedModel ell = exchange::readModel(samplePath("models/ell.obj"), 2, false);
        QCOMPARE(areaOf(ell), 3072.0);
        QCOMPARE(remarksOn(ell), "");
        for (std::size_t face = 0; face < firstMeshOf(ell).triangleCount(); ++face) {
            QVERIFY(areaNormalOf(firstMeshOf(ell).triangle(face)).z() > 0);
        }
        VERIFY_CONTAINS(remarksOn(read("bow.obj", "v 0 0 0\nv 4 4 0\nv 4 0 0\nv 0 2 0\nf 1 2 3 4\n")),
                        "1 face whose outline crosses itself");
    }

    void textureTransformsAreApplied() {
        QCOMPARE(cornerUvsOf(sample("tiled.glb")), "0 1 4 -3");
        QCOMPARE(cornerUvsOf(sample("atlas.glb")), "0 1 0.5 0.5");
        QCOMPARE(cornerUvsOf(sample("tiled.obj")), "0 1 4 -3");
        QCOMPARE(cornerUvsOf(wallWith("map_Kd -o 0.5 0.25 -bm 1 -s 2 quarters.png")), "0.5 0.75 2.5 -0.25");
        QCOMPARE(cornerUvsOf(sample("tiled.dae")), "0.5 1 4.5 -1");
        QCOMPARE(cornerUvsOf(gltfWith(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})")),
                 "0 1 1 0");
        // A quarter turn gives u = 3 v + 0.25 and v = -2 u + 0.5.
        QCOMPARE(
            cornerUvsOf(gltfWith(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions":
            {"KHR_texture_transform": {"offset": [0.25, 0.5], "rotation": 1.5707963, "scale": [2, 3]}}}}})")),
            "3.25 0.5 0.25 -1.5");
    }

    void alphaFollowsTheMaterial() {
        QVERIFY(std::ranges::all_of(alphasOf(sample("opaque.glb")), [](int alpha) { return alpha == 255; }));
        scratch_->write("a.png",
                        exchange::encodePng({"", 3, 1, {{9, 9, 9, 0}, {9, 9, 9, 100}, {9, 9, 9, 200}}}));
        scratch_->write("grey.png", exchange::encodePng({"", 3, 1, {{7, 7, 7}, {8, 8, 8}, {255, 255, 255}}}));
        const auto alphas = [&](const char* mode, double factor) {
            return alphasOf(
                gltfWith(fmt::format(R"({{{} "pbrMetallicRoughness": {{"baseColorFactor": [1, 1, 1, {}],
                                                     "baseColorTexture": {{"index": 0}}}}}})",
                                     mode, factor),
                         "a.png"));
        };
        QCOMPARE(alphas("", 0.5), (std::vector{255, 255, 255}));
        QCOMPARE(alphas(R"("alphaMode": "MASK",)", 1), (std::vector{0, 0, 255}));
        QCOMPARE(alphas(R"("alphaMode": "MASK", "alphaCutoff": 0.3,)", 1), (std::vector{0, 255, 255}));
        QCOMPARE(alphas(R"("alphaMode": "MASK", "alphaCutoff": 0.3,)", 0.5), (std::vector{0, 0, 255}));
        QCOMPARE(alphas(R"("alphaMode": "BLEND",)", 0.5), (std::vector{0, 50, 100}));
        QCOMPARE(alphasOf(wallWith("map_Kd a.png\nmap_d a.png")), (std::vector{0, 100, 200}));
        QCOMPARE(alphasOf(wallWith("map_Kd a.png\nmap_d grey.png")), (std::vector{7, 8, 255}));
        QCOMPARE(alphasOf(wallWith("map_Kd a.png\nd 0.5")), (std::vector{0, 50, 100}));
        QCOMPARE(alphasOf(wallWith("map_Kd a.png\nTr 1")), (std::vector{0, 100, 200}));
    }

    void everyTextFormatMayHaveAByteOrderMark() {
        for (const auto encoding :
             {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            const auto marked = [&](std::string_view text) { return withByteOrderMark(text, encoding); };
            scratch_->write("é.mtl", asBytes(marked("newmtl Paint\r\nmap_Kd quarters.png\r\n")));
            QCOMPARE(wallFault(read("a.obj", marked("mtllib é.mtl\n" + std::string(objWall)))), "");
            QCOMPARE(wallFault(read("a.dae", marked(sampleText("tiled.dae")))), "");
            QCOMPARE(wallFault(read("a.gltf", marked(sampleText("stone wall.gltf")))), "");
            QCOMPARE(areaOf(read("a.stl", marked(fmt::format("solid a\n{}endsolid\n", stlFacet)))), 8.0);
            QCOMPARE(areaOf(read("a.ply", marked("ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\n"
                                                 "property float y\nproperty float z\nelement face 1\n"
                                                 "property list uchar int vertex_indices\nend_header\n"
                                                 "0 0 0\n4 0 0\n0 4 0\n3 0 1 2\n"))),
                     8.0);
        }
    }

    void untidyObjReadsTheSame() {
        scratch_->write("a.mtl",
                        asBytes("# \xA9 1999\n\tNEWMTL \"Paint\" \n\tKd 0,5\n\tmap_kd quarters.png \n"));
        scratch_->write("b.mtl", asBytes("newmtl Other\n"));
        const std::string clean = "mtllib a.mtl\n" + std::string(objWall);
        for (const auto& [old, untidy] :
             std::vector<std::pair<const char*, const char*>>{{"\n", "\r"},
                                                              {"\n", " \r\n\t"},
                                                              {"a.mtl", "b.mtl \"A.MTL\""},
                                                              {"mtllib", "# \xA9 C:\\art\\\nmtllib"},
                                                              {"v 0 0 0", "v .0 -.0 0 1 1 1 1 # first"},
                                                              {"3/3 4/4", "003/+3 \\\n 4/4 # last"}}) {
            QCOMPARE(untidy + wallFault(read("wall.obj", replacedIn(clean, old, untidy))), untidy);
        }
        const std::string faces = "v 0 0 0\nv 4 0 0\nv 0 4 0\nf 1 2 3\nusemtl Paint\nf 3 2 1\n";
        QCOMPARE(read("two.obj", "mtllib a.mtl\n" + faces).model->lods[0].meshes.size(), 2U);
        QCOMPARE(read("lod.obj", faces + "o big rock_LOD1\nf 1 2 3\n").model->lods.size(), 2U);
    }

    void texturesAreFoundWhereExportersPutThem() {
        const Bytes picture = contentOf(samplePath("models/quarters.png"));
        for (const auto& [place, name] :
             std::vector<std::pair<const char*, const char*>>{{"Textures/a.png", "a.png"},
                                                              {"wall.fbm/b.png", "C:\\Users\\me\\b.png"},
                                                              {"Maps/C.PNG", "maps\\c.png"},
                                                              {"art/d.png", "D:\\work\\art\\d.png"},
                                                              {"e é.png", "file:///C:/e%20%C3%A9.png"},
                                                              {"100%25.png", "100%25.png"},
                                                              {"f #1.png", "-clamp off \"f #1.png\""}}) {
            createFolder(scratch_->path(place).parent_path());
            scratch_->write(place, picture);
            QCOMPARE(name + wallFault(wallWith(std::string("map_Kd ") + name)), name);
        }
        scratch_->write("art/inner.mtl", asBytes("newmtl Paint\nmap_Kd d.png\n"));
        QCOMPARE(wallFault(read("a.obj", "mtllib art\\inner.mtl\n" + std::string(objWall))), "");
    }

    void stlMayHaveEmptySolidsAndPadding() {
        const std::string text = fmt::format(
            "\nsolid none\nendsolid none\nsolid a\n{0}endsolid\nsolid\nendsolid\nsolid b\n{0}endsolid",
            stlFacet);
        QCOMPARE(areaOf(read("a.stl", text)), 16.0);
        QCOMPARE(areaOf(read("a.stl", QByteArray(text.c_str()).toUpper().toStdString())), 16.0);
        VERIFY_CONTAINS(remarksOn(read("a.stl", "solid\n" + std::string(stlFacet))), "may be truncated");
        Bytes binary(134);
        std::ranges::copy(std::string_view("solid"), binary.begin());
        store<std::uint32_t>(binary, 80, 1);
        store<float>(binary, 108, 4);
        store<float>(binary, 124, 4);
        QCOMPARE(areaOf(read("a.stl", asText(binary))), 8.0);
        VERIFY_CONTAINS(remarksOn(read("a.stl", std::string(asText(binary)) + "\r\n")), "2 bytes after");
        VERIFY_CONTAINS(errorOf([&] { read("a.stl", asText(binary).substr(0, 120)); }), "needs 134 bytes");
        VERIFY_CONTAINS(errorOf([&] { read("a.stl", "solid none\nendsolid none\n"); }), "has no faces");
    }

    void whatCannotBeUsedIsNamed() {
        VERIFY_CONTAINS(remarksOn(sample("webp.glb")), "does not read WebP images");
        scratch_->write("a.dds", asBytes("DDS |"));
        VERIFY_CONTAINS(remarksOn(wallWith("map_Kd a.dds")), "does not read DDS images");
        VERIFY_CONTAINS(remarksOn(wallWith("map_Kd quarters.png\nbump -bm 2 n.png\nmap_Pr r.png")),
                        R"(skipped "n.png", "r.png")");
        VERIFY_CONTAINS(remarksOn(gltfWith(R"({"normalTexture": {"index": 0}})")),
                        R"(skipped "quarters.png")");
        VERIFY_CONTAINS(remarksOn(read("a.dae", replacedIn(sampleText("tiled.dae"), "offsetU", "rotateUV"))),
                        "the rotation");
        VERIFY_CONTAINS(remarksOn(wallWith("Kd spectral sun.rfl")), "spectral sun.rfl");
        VERIFY_CONTAINS(remarksOn(read("a.obj", std::string(objWall) + "surf 0 1\n")), "\"surf\"");
        VERIFY_CONTAINS(remarksOn(read("a.obj", "mtllib wall.mtl\nusemtl Gone\n" + std::string(objWall))),
                        "\"Gone\" is not in the material file");
        VERIFY_CONTAINS(remarksOn(read("a.obj", "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3\n")),
                        "vertex colours");
    }

    void refusalsNameThePlace() {
        for (const auto& entry : std::vector<std::array<std::string, 3>>{
                 {"a.obj", "v 0 0 0\r\n\r\nv 1 2\r\n", "line 3: \"v\" needs 3 numbers"},
                 {"a.obj", "v 0 0 x\n", "line 1: \"x\" is not a number"},
                 {"a.obj", "v 0 0 0\nf 1 1 1.5\n", "line 2: \"1.5\" is not a vertex number"},
                 {"a.obj", std::string("v\0 \0", 4), "without a byte order mark"},
                 {"a.gltf", "{\n\"scene\": 0,\n}", "JSON parse error at line 3"},
                 {"a.dae", "\xEF\xBB\xBF", "is empty"},
                 {"a.gltf", R"({"extensionsRequired": ["EXT_meshopt_compression"]})",
                  "EXT_meshopt_compression"},
                 {"a.gltf", std::string(5000, '[') + std::string(5000, ']'), "nested"},
                 {"a.glb", sampleText("webp.glb").substr(0, 100), "truncated"}}) {
            VERIFY_CONTAINS(errorOf([&] { read(entry[0], entry[1]); }), entry[2].c_str());
        }
    }

    void floorsThatFaceDownAreNoticed() {
        const auto facesDown = [&](const std::string& faces) {
            return floorsFaceDown(*read("a.obj", "v 0 0 0\nv 4 0 0\nv 0 4 0\nv 0.1 0.1 9\n" + faces).model,
                                  2);
        };
        QVERIFY(facesDown("f 1 3 2\n"));
        QVERIFY(!facesDown("f 1 2 3\n"));
        // A steep spire has only its base for a floor, and a wall that leans has none.
        QVERIFY(!facesDown("f 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"));
        QVERIFY(!facesDown("f 1 4 2\n"));
    }

    void flippedFacesHaveNormalsOnTheirFront() {
        for (const char* normal : {"vn 0 0 1\n", "vn 0 0 -1\n"}) {
            const auto flipped = withFacesFlipped(
                *read("a.obj", fmt::format("v 0 0 0\nv 4 0 0\nv 0 4 0\n{}f 1//1 3//1 2//1\n", normal)).model);
            const Mesh& mesh = flipped->lods[0].meshes[0];
            QCOMPARE(areaNormalOf(mesh.triangle(0)), Vector3(0, 0, 16));
            QCOMPARE(mesh.normals[0], Vector3(0, 0, 1));
        }
    }
};

TRESTLE_SUITE(ExportedModelsTest)

} // namespace trestle::test

#include "exported_models_test.moc"
