#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/editing/edit_json.h"
#include "core/io/file.h"
#include "formats/exchange/export_items.h"
#include "formats/exchange/file_sorts.h"
#include "formats/exchange/model_export.h"
#include "formats/exchange/model_import.h"
#include "formats/exchange/pictures.h"
#include "tests/support/geometry_totals.h"
#include "tests/support/sample_levels.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace trestle::test {
namespace {

constexpr std::string_view objTriangle = "v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n";

/// The sum of the corners' cross products, which turns with the winding and with every vertex.
Eigen::Vector3d windingSum(const Lod& lod, const Affine& transform = Affine::Identity()) {
    Eigen::Vector3d sum = Eigen::Vector3d::Zero();
    for (const Mesh& mesh : lod.meshes) {
        for (std::size_t face = 0; face < mesh.triangleCount(); ++face) {
            Triangle corners = mesh.triangle(face);
            std::ranges::for_each(corners, [&](Vector3& corner) { corner = transform * corner; });
            const Vector3 normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
            sum += normal.cwiseProduct(corners[0] + corners[1] + corners[2]).cast<double>();
        }
    }
    return transform.linear().determinant() < 0 ? -sum : sum;
}

/// What differs, corner by corner; "" if nothing does.
QString meshDifference(const Mesh& actual, const Mesh& expected) {
    if (actual.indices.size() != expected.indices.size() || !actual.colors.empty()) {
        return "faces or colours";
    }
    for (std::size_t corner = 0; corner < actual.indices.size(); ++corner) {
        const std::uint32_t is = actual.indices[corner];
        const std::uint32_t was = expected.indices[corner];
        if ((actual.positions[is] - expected.positions[was]).norm() > 1e-5F ||
            (actual.uvs[is] - expected.uvs[was]).norm() > 1e-5F ||
            (actual.normals[is] - expected.normals[was]).norm() > 1e-5F) {
            return QString("corner %1").arg(corner);
        }
    }
    const Material& got = actual.material;
    const Material& wanted = expected.material;
    const bool same = got.texture && got.texture->pixels == wanted.texture->pixels &&
                      got.color == wanted.color && got.clampU == wanted.clampU && got.clampV == wanted.clampV;
    return same ? "" : "material";
}

} // namespace

class ModelsTest : public QObject {
    Q_OBJECT

    Path exported(const Document& level, const std::string& name, ExportRequest request) const {
        request.target = scratch_.path(name);
        return exchange::exportModel(level, request, Progress::unwatched()).files.front();
    }

    exchange::ImportedModel read(std::string_view name, std::string_view text, bool nativeAxes = true) const {
        return exchange::readModel(scratch_.write(name, asBytes(text)), 2, nativeAxes);
    }

    static QString warningsOf(const exchange::ImportedModel& model) {
        return QString::fromStdString(fmt::format("{}", fmt::join(model.warnings, "\n")));
    }

    Scratch scratch_;
    const Snapshot court_ = openSample(courtSample);

private slots:
    void everyClassComesBackTheSame() {
        for (const Handle tieClass : court_->objects(findKind(*court_, "tie-class"))) {
            const std::shared_ptr<const Model> original = court_->classNode(tieClass)->model;
            for (const std::string& extension : exchange::exportExtensions()) {
                const auto back = exchange::readModel(
                    exported(*court_, "岩 a" + extension, {.objects = {tieClass}}), 2, false);
                QCOMPARE(warningsOf(back), "");
                for (std::size_t lod = 0; lod < (extension.starts_with(".gl") ? 3 : 1); ++lod) {
                    const std::vector<Mesh>& meshes = original->lods[lod].meshes;
                    QCOMPARE(lod < back.model->lods.size() ? back.model->lods[lod].meshes.size() : 0,
                             meshes.size());
                    for (const Mesh& mesh : meshes) {
                        const std::vector<Mesh>& got = back.model->lods[lod].meshes;
                        const auto same = std::ranges::find(
                            got, mesh.material.name, [](const Mesh& each) { return each.material.name; });
                        QVERIFY(same != got.end());
                        QCOMPARE(meshDifference(*same, mesh), "");
                    }
                }
            }
        }
    }

    void oneTextureComesBackWithEachClampMode() {
        const auto image = std::make_shared<const Image>(Image{"", 2, 1, {{1, 2, 3, 4}, {5, 6, 7, 255}}});
        Lod lod;
        for (int mode = 0; mode < 4; ++mode) {
            lod.meshes.push_back(
                {.material =
                     {fmt::format("m{}", mode), image, {255, 255, 255}, (mode & 1) != 0, (mode & 2) != 0},
                 .indices = {0, 1, 2},
                 .positions = {Vector3(0, 0, mode), Vector3(1, 0, mode), Vector3(0, 1, mode)},
                 .normals = std::vector<Vector3>(3, Vector3::UnitZ()),
                 .uvs = {Vector2(0, 0), Vector2(2, 0), Vector2(0, -1)}});
        }
        for (const std::string name : {"m.glb", "m.obj", "m.dae"}) {
            const exchange::ExportJob job{name, {{"m", {.model = finishModel({"m", {lod}})}}}};
            const auto encoded = name == "m.glb"   ? encodeGltf(job, true)
                                 : name == "m.obj" ? encodeObj(job)
                                                   : encodeCollada(job);
            for (const auto& [file, content] : encoded.files) {
                scratch_.write(file, content);
            }
            const std::vector<Mesh> back =
                exchange::readModel(scratch_.path(name), 2, true).model->lods[0].meshes;
            QCOMPARE(back.size(), 4U);
            for (const Mesh& mesh : back) {
                QCOMPARE(meshDifference(mesh, lod.meshes.at(mesh.positions[0].z())), "");
                QVERIFY(mesh.material.texture == back[0].material.texture);
            }
        }
    }

    void gltfSharesMeshesAndCarriesTheMorph() {
        const QJsonObject level = readJson(exported(*court_, "ties.gltf", {.layer = "ties"}));
        const QJsonValue expected = readJson(samplePath("ratchet/expected.json"))["rac1_level.wad"];
        QCOMPARE(level["meshes"].toArray().size(), expected["classes"].toArray().size());
        QCOMPARE(level["scenes"][0]["nodes"].toArray().size(), expected["counts"]["instances"].toInt());
        QVERIFY(level["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"].isDouble());

        const Handle tieClass = findObject(*court_, "tie-class/259");
        const QJsonObject alone =
            readJson(exported(*court_, "class.gltf", {.objects = {tieClass}, .nativeAxes = true}));
        QCOMPARE(alone["nodes"][2]["name"], "tie-class_259_LOD2");
        const Bytes buffer = contentOf(scratch_.path(alone["buffers"][0]["uri"].toString().toStdString()));
        const auto vectorAt = [&](const QJsonValue& accessor, int index) {
            const QJsonValue view =
                alone["bufferViews"][alone["accessors"][accessor.toInt()]["bufferView"].toInt()];
            return Vector3(
                reinterpret_cast<const float*>(&buffer.at(view["byteOffset"].toInt() + 12 * index)));
        };
        GeometryTotals morphed;
        for (const QJsonValue primitive : alone["meshes"][0]["primitives"].toArray()) {
            const QJsonValue indices = alone["accessors"][primitive["indices"].toInt()];
            const int start = alone["bufferViews"][indices["bufferView"].toInt()]["byteOffset"].toInt();
            Triangle corners;
            for (int corner = 0; corner < indices["count"].toInt(); ++corner) {
                const auto vertex = loadUnchecked<std::int32_t>(&buffer.at(start + 4 * corner));
                corners[corner % 3] = vectorAt(primitive["attributes"]["POSITION"], vertex) +
                                      vectorAt(primitive["targets"][0]["POSITION"], vertex);
                corner % 3 == 2 ? morphed.add(corners) : void();
            }
        }
        QCOMPARE(morphed.differenceFrom(expected["classes"][0]["lods"][0]["morph"]["1"]), "");
    }

    void shearedAndMirroredPlacementsComeOutRight() {
        for (const char* matrix :
             {"[1,0.5,0,0, 0,2,0.3,0, 0.7,0,1,0, 1,2,3,1]", "[-1,0.5,0,0, 0,2,0,0, 0.7,0,1,0, 1,2,3,1]",
              "[0,2,0,0, 3,0,0,0, 0,0,1,0, 1,2,3,1]"}) {
            const Snapshot level =
                applyEdits(
                    court_,
                    editsFromJson(
                        *court_,
                        fmt::format(
                            R"([{{"op": "keep-collision"}}, {{"op": "set", "ids": ["tie/0"], "properties": {{"matrix": {}}}}}])",
                            matrix)))
                    .snapshot;
            const Handle tie = findObject(*level, "tie/0");
            const Scene scene = sceneOf(*level);
            const Node& node = *std::ranges::find(scene.nodes, tie, &Node::object);
            GeometryTotals expected;
            expected.add(node);
            for (const std::string& extension : exchange::exportExtensions()) {
                const auto back =
                    exchange::readModel(exported(*level, "tie" + extension, {.objects = {tie}}), 2, false)
                        .model;
                QCOMPARE(difference(back->bounds.min(), expected.bounds.min()), "");
                QCOMPARE(difference(back->bounds.max(), expected.bounds.max()), "");
                QVERIFY(windingSum(back->lods[0])
                            .isApprox(windingSum(node.model->lods[0], node.transform), 1e-3));
            }
        }
    }

    void objHasEachTiesOwnLight() {
        const Snapshot level =
            applyEdits(
                court_,
                editsFromJson(
                    *court_,
                    R"([{"op": "set", "ids": ["tie/0"], "properties": {"ambient_colors": "64,0,0"}}])"))
                .snapshot;
        const Colors lit = propertyOf(*level, "tie/0", "lit_colors").as<Colors>();
        const Bytes obj = contentOf(exported(*level, "lit.obj", {.objects = findAll(*level, {"tie/0"})}));
        int vertices = 0;
        for (const std::string_view line : split(asText(obj), '\n')) {
            if (line.starts_with("v ")) {
                const auto words = split(line, ' ');
                QVERIFY(std::ranges::any_of(lit, [&](Color color) {
                    return std::min<int>(color.r, 128) == 128 * parseNumber(words.at(4)).value() &&
                           std::min<int>(color.b, 128) == 128 * parseNumber(words.at(6)).value();
                }));
                ++vertices;
            }
        }
        QVERIFY(vertices > 0 && asText(obj).find("\no tie_0\n") != std::string_view::npos);
    }

    void namesStayInTheirFolder() {
        QCOMPARE(exchange::plainName("../../a\\b:c\n"), "______a_b_c_");
        const ExportResult result =
            exchange::exportModel(*openSample("totem/LVL_1.DGC"),
                                  {.target = scratch_.path("bay.gltf"), .steps = 1}, Progress::unwatched());
        QVERIFY(result.files.size() > 2);
        for (const Path& file : result.files) {
            QVERIFY(file.parent_path() == result.files.front().parent_path() && fileExists(file));
        }
    }

    void plainFormatsKeepSizeAndOrigin() {
        for (const auto& [name, text] : std::vector<std::pair<const char*, const char*>>{
                 {"a.OBJ", "v 1 1 1\nv 3 1 1\nv 1 4 1\nf 1 2 3\n"},
                 {"a.stl", "solid a\nfacet normal 0 0 0\nouter loop\nvertex 1 1 1\nvertex 3 1 1\nvertex 1 4 "
                           "1\nendloop\nendfacet\nendsolid a\n"},
                 {"a.ply",
                  "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty "
                  "float z\nelement face 1\n"
                  "property list uchar int vertex_indices\nend_header\n1 1 1\n3 1 1\n1 4 1\n3 0 1 2\n"}}) {
            QCOMPARE(read(name, text).model->bounds.max(), Vector3(3, 4, 1));
            const auto turned = read(name, text, false).model;
            QCOMPARE(turned->bounds.min(), Vector3(1, -1, 1));
            QCOMPARE(turned->bounds.max(), Vector3(3, -1, 4));
            const Mesh& mesh = turned->lods[0].meshes[0];
            QVERIFY(mesh.normals.empty() || mesh.normals[0] == Vector3(0, -1, 0));
        }
    }

    void lodsGoByName() {
        const auto model =
            read("a_lod1.obj", "v 0 0 0\nv 2 0 0\nv 0 3 0\no rock_lodge\nf 1 2 3\nf 3 2 1\nf 1 3 2\n"
                               "o rock_LOD2.001\nf 1 2 3\no rock_LOD3\nf 1 2 3\n");
        QCOMPARE(model.model->lods.size(), 3U);
        QCOMPARE(model.model->lods[0].triangleCount(), 3U);
        QCOMPARE(model.model->lods[1].triangleCount(), 0U);
        QCOMPARE(model.model->lods[2].triangleCount(), 1U);
        VERIFY_CONTAINS(warningsOf(model), "1 face named as a LOD beyond");
        QCOMPARE(read("b.obj", "o only_LOD1\n" + std::string(objTriangle)).model->lods[0].triangleCount(),
                 1U);
    }

    void badFacesAreLeftOutWithAWarning() {
        const auto model =
            read("a.obj", std::string(objTriangle) + "v nan 0 0\nv 4 0 0\nf 1 2 4\nf 1 2 5\nl 1 2\n");
        QCOMPARE(model.model->lods[0].triangleCount(), 1U);
        for (const char* cause :
             {"1 face with a coordinate that is NaN", "1 face with zero area", "1 loose edge"}) {
            VERIFY_CONTAINS(warningsOf(model), cause);
        }
    }

    void texturesAreFoundOrMissed() {
        const Image image{"", 2, 1, {{1, 2, 3, 4}, {5, 6, 7, 8}}};
        scratch_.write("my tex.png", exchange::encodePng(image));
        scratch_.write("cut.png", ByteView(exchange::encodePng(image)).first(45));
        const auto withTexture = [&](const std::string& name) {
            scratch_.write("t.mtl", asBytes("newmtl m\nKd 0.5 0.5 0.5\nmap_Kd " + name + "\n"));
            return read("t.obj", "mtllib t.mtl\nusemtl m\n" + std::string(objTriangle));
        };
        const Material found = withTexture("C:\\art\\my tex.png").model->lods[0].meshes[0].material;
        QVERIFY(found.texture && found.texture->pixels == image.pixels && found.color.r == 255);
        VERIFY_CONTAINS(warningsOf(withTexture("gone.png")), "\"gone.png\" is missing");
        VERIFY_CONTAINS(warningsOf(withTexture("cut.png")), "truncated or damaged");
        VERIFY_CONTAINS(warningsOf(read("u.obj", "mtllib gone.mtl\n" + std::string(objTriangle))),
                        "\"gone.mtl\" is missing");
    }

    void fbxThatLostItsTextureGivesAWarning() {
        const auto fbxWith = [&](const std::string& layers) {
            return warningsOf(read(
                "a.fbx", "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"
                         "Geometry: 1, \"Geometry::\", \"Mesh\" {\nVertices: *9 { a: 0,0,0,2,0,0,0,3,0 }\n"
                         "PolygonVertexIndex: *3 { a: 0,1,-3 }\n" +
                             layers +
                             "}\nModel: 2, \"Model::rock\", \"Mesh\" {\n}\n}\n"
                             "Connections: {\nC: \"OO\",1,2\nC: \"OO\",2,0\n}\n"));
        };
        VERIFY_CONTAINS(
            fbxWith("LayerElementUV: 0 {\nMappingInformationType: \"ByPolygonVertex\"\n"
                    "ReferenceInformationType: \"Direct\"\nUV: *6 { a: 0,0,1,0,0,1 }\n}\n"
                    "Layer: 0 {\nLayerElement: {\nType: \"LayerElementUV\"\nTypedIndex: 0\n}\n}\n"),
            "but no texture");
        QVERIFY(!fbxWith("").contains("texture"));
    }

    void unusableFilesNameTheCause() {
        const std::string plyHead =
            "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
        const std::string plyFaces =
            "\nproperty list uchar int vertex_indices\nend_header\n1 1 1\n3 1 1\n1 4 1\n3 0 1 2\n";
        for (const auto& entry : std::vector<std::array<std::string, 3>>{
                 {"a.obj", "", "is empty"},
                 {"a.obj", "# nothing but a comment\n", "no faces"},
                 {"a.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\n", "no faces"},
                 {"a.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n", "zero area"},
                 {"a.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 9\n", "out of range"},
                 {"a.ply", plyHead, "truncated"},
                 {"a.ply", fmt::format("{}element face 2{}", plyHead, plyFaces), "truncated"},
                 {"a.ply", fmt::format("{}element face 2000000000{}", plyHead, plyFaces), "truncated"},
                 {"a.glb", "glTF but no more", "cannot be read"},
                 {"a.blend", "BLENDER", "must end in"}}) {
            const QString error = errorOf([&] { read(entry[0], entry[1]); });
            VERIFY_CONTAINS(error, entry[0].c_str());
            VERIFY_CONTAINS(error, entry[2].c_str());
        }
    }
};

TRESTLE_SUITE(ModelsTest)

} // namespace trestle::test

#include "models_test.moc"
