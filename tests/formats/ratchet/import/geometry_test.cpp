#include "core/view/face_tree.h"
#include "core/view/morph_gap.h"
#include "formats/ratchet/import/class_geometry.h"
#include "formats/ratchet/level/class_asset.h"
#include "tests/formats/ratchet/import/shapes.h"
#include "tests/formats/ratchet/import/vector_unit.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <map>
#include <random>

namespace trestle::ratchet {
namespace {

/// Each mesh has a material of its own.
struct Built {
    explicit Built(const Model& source) {
        MeshMaterials materials;
        for (std::size_t lod = 0; lod < source.lods.size(); ++lod) {
            materials[lod].resize(source.lods[lod].meshes.size());
            std::iota(materials[lod].begin(), materials[lod].end(), 0);
        }
        std::vector<std::string> list;
        blob = writeTieClass(buildClassGeometry(
            source, materials, std::vector<TieMaterial>(materials[0].size()), list, Progress::unwatched()));
        for (const std::string& warning : list) {
            warnings += QString::fromStdString(warning);
        }
        ClassAsset asset;
        stored = asset.decoded.emplace(readTieClass({blob, "class"}));
        asset.normals = slotNormalsOf(stored);
        model = asset.model();
        for (int lod = 0; lod < 3; ++lod) {
            drawn[lod] = vector_unit::draw(blob, lod);
        }
    }
    explicit Built(Mesh mesh) : Built(*shapes::modelOf({std::move(mesh)})) {}

    float step() const { return stored.scale / 1024; }
    double faces(int lod) const { return static_cast<double>(drawn[lod].triangles.size()); }

    Bytes blob;
    TieClass stored;
    std::shared_ptr<const Model> model;
    std::array<vector_unit::DrawnLod, 3> drawn;
    QString warnings;
};

using StoredPoint = std::array<int, 3>;
using StoredFace = std::pair<int, std::array<StoredPoint, 3>>;

/// Sorted, and each turned to start at its lowest corner, which keeps the winding.
std::vector<StoredFace> inOrder(std::vector<StoredFace> faces) {
    for (StoredFace& face : faces) {
        std::rotate(face.second.begin(), std::ranges::min_element(face.second), face.second.end());
    }
    std::ranges::sort(faces);
    return faces;
}

bool drawsExactly(const Built& built, int lod, const Lod& source) {
    std::vector<StoredFace> wanted;
    for (int material = 0; const Mesh& mesh : source.meshes) {
        for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
            StoredFace& face = corner % 3 == 0 ? wanted.emplace_back() : wanted.back();
            face.first = material;
            for (int axis = 0; axis < 3; ++axis) {
                face.second[corner % 3][axis] =
                    std::lround(mesh.positions[mesh.indices[corner]][axis] * (1024 / built.stored.scale));
            }
        }
        ++material;
    }
    std::vector<StoredFace> got;
    for (const vector_unit::DrawnTriangle& face : built.drawn[lod].triangles) {
        got.push_back(
            {face.material, {face.corners[0].position, face.corners[1].position, face.corners[2].position}});
    }
    return inOrder(got) == inOrder(wanted);
}

bool cracks(const vector_unit::DrawnLod& lod) {
    std::map<StoredPoint, StoredPoint> deltas;
    for (const vector_unit::DrawnTriangle& face : lod.triangles) {
        for (const vector_unit::DrawnVertex& corner : face.corners) {
            if (deltas.emplace(corner.position, corner.delta).first->second != corner.delta) {
                return true;
            }
        }
    }
    return false;
}

float furthestVertex(const Lod& lod, float morph, const Lod& surface) {
    const FaceTree tree(surface);
    float furthest = 0;
    for (const Mesh& mesh : lod.meshes) {
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            furthest = std::max(furthest, tree.distanceTo(mesh.position(vertex, morph)));
        }
    }
    return furthest;
}

Mesh withTextureOnEachFace(Mesh mesh) {
    mesh = shapes::faceted(mesh);
    for (std::size_t vertex = 0; vertex < mesh.uvs.size(); ++vertex) {
        mesh.uvs[vertex] = {vertex % 3 == 1 ? 1 : 0, vertex % 3 == 2 ? 1 : 0};
    }
    return mesh;
}

Mesh twoSided(Mesh mesh) {
    const std::vector<std::uint32_t> front = mesh.indices;
    mesh.indices.insert(mesh.indices.end(), front.rbegin(), front.rend());
    return mesh;
}

Mesh flatSquare(int cells, float left = 0) {
    return shapes::sheet(cells, cells, [=](float u, float v) { return Vector3(left + u, v, 0); });
}

Mesh oneTriangle() {
    return {.indices = {0, 1, 2}, .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
}

/// Random faces over few points: many faces on an edge, wound any way.
std::vector<Mesh> tangle(unsigned seed) {
    std::mt19937 random(seed);
    Mesh points;
    for (int point = 0; point < 24; ++point) {
        points.positions.emplace_back(point, point * point % 29, random() % 1000 / 37.0F);
    }
    std::vector<Mesh> meshes(1 + seed % 15, points);
    for (int face = 0; face < 300; ++face) {
        const std::uint32_t first = random() % 24;
        Mesh& mesh = meshes[random() % meshes.size()];
        mesh.indices.insert(mesh.indices.end(),
                            {first, static_cast<std::uint32_t>(first + 1 + random() % 4) % 24,
                             static_cast<std::uint32_t>(first + 5 + random() % 18) % 24});
    }
    return meshes;
}

std::vector<Mesh> shapeNamed(const std::string& name) {
    const std::map<std::string, std::function<Mesh()>> makers{
        {"triangle", oneTriangle},
        {"cube", shapes::cube},
        {"torus", [] { return shapes::torus(40, 20); }},
        {"hills", [] { return shapes::hills(30); }},
        {"faceted", [] { return shapes::faceted(shapes::torus(40, 20)); }},
        {"islands", [] { return withTextureOnEachFace(shapes::torus(30, 14)); }},
        {"two-sided", [] { return twoSided(shapes::hills(14)); }}};
    return makers.contains(name) ? std::vector{makers.at(name)()} : tangle(std::stoi(name));
}

} // namespace

class GeometryTest : public QObject {
    Q_OBJECT

private slots:
    void theModelOfTheVectorUnitDrawsTheSample() {
        Bytes blob = test::contentOf(test::samplePath("ratchet/rac1_tie_class.bin"));
        const TieClass read = readTieClass({blob, "sample"});
        for (int lod = 0; lod < 3; ++lod) {
            QCOMPARE(vector_unit::draw(blob, lod).triangles.size(), triangleCountOf(read.lods[lod]));
        }
        // The first packet's first marker, which the reader never looks at.
        const auto table = loadUnchecked<std::int32_t>(blob.data());
        blob[table + loadUnchecked<std::int32_t>(&blob[table]) + 0x24] = 1;
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, vector_unit::draw(blob, 0));
    }

    void everyFaceIsDrawnAndMorphsOntoTheNextLod_data() {
        QTest::addColumn<double>("mostKept");
        for (const char* name : {"torus", "hills", "faceted", "islands", "two-sided"}) {
            QTest::newRow(name) << 0.66;
        }
        for (const char* name : {"triangle", "cube", "1", "4", "14"}) {
            QTest::newRow(name) << 1.0;
        }
    }

    void everyFaceIsDrawnAndMorphsOntoTheNextLod() {
        QFETCH(double, mostKept);
        const auto source = shapes::modelOf(shapeNamed(QTest::currentDataTag()));
        const Built built(*source);
        QCOMPARE(built.warnings, "");
        QVERIFY(drawsExactly(built, 0, source->lods[0]));
        for (int lod = 0; lod < 2; ++lod) {
            QVERIFY(built.faces(lod + 1) > 0 && built.faces(lod + 1) <= mostKept * built.faces(lod));
            QVERIFY(!cracks(built.drawn[lod]));
            VERIFY_NEAR(furthestVertex(built.model->lods[lod], 1, built.model->lods[lod + 1]), 0,
                        built.step());
        }
        for (const TiePacket& packet : built.stored.lods[2]) {
            QVERIFY(std::ranges::none_of(packet.vertices, &TieVertex::fat));
        }
    }

    void theMorphClosesMostOfTheGapBetweenCorners() {
        const Built built(shapes::torus(40, 20));
        Model unmorphed = *built.model;
        for (std::size_t lod = 0; lod < 2; ++lod) {
            unmorphed.lods[lod].meshes[0].morphDeltas.clear();
            const auto total = [&](const Model& model) {
                const std::vector<float> gaps = morphGaps(model, lod);
                return std::accumulate(gaps.begin(), gaps.end(), 0.0);
            };
            VERIFY_NEAR(total(*built.model) / total(unmorphed), 0, 0.3);
            VERIFY_NEAR(std::ranges::max(morphGaps(*built.model, lod)) / built.model->bounds.sizes().norm(),
                        0, 0.01);
        }
    }

    void tenThousandTrianglesFitWhetherSmoothOrFlat() {
        for (const Mesh& mesh : {shapes::torus(100, 50), shapes::faceted(shapes::torus(100, 50))}) {
            const Built built(mesh);
            QCOMPARE(built.faces(0), 10000);
            for (int lod = 0; lod < 3; ++lod) {
                QVERIFY(built.faces(lod) / built.drawn[lod].packets >= (lod == 0 ? 40 : 30));
                QVERIFY(built.drawn[lod].doubleWrites > built.drawn[lod].packets);
            }
        }
    }

    void aCubeKeepsItsFacesAndTheirNormals() {
        const Built built(shapes::cube());
        for (const Lod& lod : built.model->lods) {
            const Mesh& mesh = lod.meshes[0];
            QCOMPARE(mesh.triangleCount(), 12U);
            for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
                const Vector3 facing = areaVectorOf(mesh.triangle(corner / 3)).normalized();
                VERIFY_NEAR(mesh.normals[mesh.indices[corner]].dot(facing), 1, 1e-4);
            }
        }
    }

    void normalsAndTextureCoordinatesSurviveInEveryLod() {
        const Built built(shapes::torus(60, 30));
        for (const Lod& lod : built.model->lods) {
            const Mesh& mesh = lod.meshes[0];
            for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
                const Vector2 angles = 2 * std::numbers::pi_v<float> * mesh.uvs[vertex];
                const Vector3 out(std::cos(angles[0]), std::sin(angles[0]), 0);
                const Vector3 normal = std::cos(angles[1]) * out + std::sin(angles[1]) * Vector3::UnitZ();
                VERIFY_NEAR((mesh.positions[vertex] - 3 * out - normal).norm(), 0, 0.005);
                VERIFY_NEAR(mesh.normals[vertex].dot(normal), 1, 1 - std::cos(25 * radiansPerDegree));
            }
        }
    }

    void outlinesAndBordersOfMaterialsStay() {
        const Built built(*shapes::modelOf({twoSided(flatSquare(10)), flatSquare(10, 1)}));
        QVERIFY(built.faces(2) <= built.faces(0) / 3);
        for (std::size_t material = 0; material < 2; ++material) {
            const Lod fine{{built.model->lods[0].meshes[material]}};
            const Lod coarse{{built.model->lods[2].meshes[material]}};
            VERIFY_NEAR(furthestVertex(fine, 0, coarse), 0, built.step());
            VERIFY_NEAR(furthestVertex(coarse, 0, fine), 0, built.step());
        }
    }

    void namedLodsAreTakenAsTheyAre() {
        const auto source = finishModel(
            {.lods = {Lod{{shapes::torus(40, 20)}}, Lod{{shapes::torus(17, 9)}}, Lod{{shapes::cube()}}}});
        const Built built(*source);
        for (int lod = 0; lod < 3; ++lod) {
            QVERIFY(drawsExactly(built, lod, source->lods[lod]));
        }
        VERIFY_NEAR(furthestVertex(built.model->lods[0], 1, built.model->lods[1]), 0, built.step());
        VERIFY_NEAR(furthestVertex(built.model->lods[1], 1, built.model->lods[2]), 0, built.step());
    }

    void textureCoordinatesOutOfRangeAreShiftedOrClamped() {
        Mesh mesh = shapes::hills(12);
        for (Vector2& uv : mesh.uvs) {
            uv = 30 * uv + Vector2(100.25F, -70);
        }
        const Built shifted(mesh);
        VERIFY_CONTAINS(shifted.warnings, "shifted");
        QVERIFY(!shifted.warnings.contains("clamped"));
        const Mesh& result = shifted.model->lods[0].meshes[0];
        for (std::size_t vertex = 0; vertex < result.positions.size(); ++vertex) {
            const float unshifted = 3 * result.positions[vertex].x() + 0.25F;
            VERIFY_NEAR(std::remainder(result.uvs[vertex].x() - unshifted, 1), 0, 0.002);
        }
        mesh.uvs[0] = {1000, 0};
        mesh.uvs[20].x() = std::numeric_limits<float>::quiet_NaN();
        const Built clamped(mesh);
        VERIFY_CONTAINS(clamped.warnings, "clamped");
        VERIFY_CONTAINS(clamped.warnings, "are invalid and were set to 0");
    }

    void facesOfNoAreaAreLeftOut() {
        Mesh mesh = oneTriangle();
        mesh.positions.emplace_back(2, 0, 0);
        mesh.indices = {0, 1, 3, 0, 0, 1};
        VERIFY_CONTAINS(test::errorOf([&] { Built{mesh}; }), "no face of the model has an area");
        mesh.indices.insert(mesh.indices.end(), {0, 1, 2});
        const Built built(mesh);
        QCOMPARE(built.faces(0), 1);
        VERIFY_CONTAINS(built.warnings, "2 faces with zero area");
    }

    void whatAClassCannotHoldIsRefused() {
        VERIFY_CONTAINS(test::errorOf([] { Built{Mesh()}; }), "no faces");
        VERIFY_CONTAINS(test::errorOf([] { Built{shapes::torus(100, 80)}; }), "16000 triangles");
        VERIFY_CONTAINS(test::errorOf([] { Built{withTextureOnEachFace(shapes::torus(80, 40))}; }),
                        "a tie class holds 255");
        Mesh mesh = oneTriangle();
        mesh.positions[1].x() = 1e7F;
        VERIFY_CONTAINS(test::errorOf([&] { Built{mesh}; }), "a tie class can span");
        mesh.positions[1].x() = std::numeric_limits<float>::quiet_NaN();
        VERIFY_CONTAINS(test::errorOf([&] { Built{mesh}; }), "not a finite number");
    }
};

TRESTLE_SUITE(GeometryTest)

} // namespace trestle::ratchet

#include "geometry_test.moc"
