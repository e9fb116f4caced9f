#include "formats/totem/codec/bitmap.h"
#include "formats/totem/codec/mesh.h"
#include "formats/totem/codec/names.h"
#include "formats/totem/shape/grid.h"
#include "tests/formats/totem/fixtures.h"
#include "tests/formats/totem/synthetic/plain_patch.h"
#include "tests/formats/totem/synthetic/synthetic_archive.h"
#include "tests/support/geometry_totals.h"
#include "tests/support/suite.h"

namespace trestle::totem {
namespace {

Mesh cutAll(const Surface& surface, int steps) {
    const Tessellator tessellator(steps);
    const std::vector<PatchShape> shapes = shapesOf(surface);
    Mesh mesh;
    tessellator.prepare(mesh, shapes.size());
    for (std::size_t slot = 0; slot < shapes.size(); ++slot) {
        tessellator.cut(shapes[slot], mesh, slot);
    }
    return mesh;
}

/// The bits of each vertex and its morph delta along a side, in the direction of its curve.
std::vector<float> sideOfMesh(const Mesh& mesh, const Surface& surface, std::size_t patch, std::size_t side,
                              int steps) {
    std::vector<float> numbers;
    for (int step = 0; step <= steps; ++step) {
        const int t = surface.patches[patch].reversed(side) ? steps - step : step;
        const std::array i{t, steps, steps - t, 0};
        const std::array j{0, t, steps, steps - t};
        const std::size_t at = (patch * (steps + 1) + j[side]) * (steps + 1) + i[side];
        numbers.insert(numbers.end(), mesh.positions[at].begin(), mesh.positions[at].end());
        numbers.insert(numbers.end(), mesh.morphDeltas[at].begin(), mesh.morphDeltas[at].end());
    }
    return numbers;
}

/// 16 by 8 pixels, all 0 but for some bytes at `offset`.
Image imageWith(std::uint8_t format, int bits, std::size_t offset, const Bytes& pixel,
                std::uint8_t paletteFormat = 0, const Bytes& secondColor = {}) {
    Writer out(gameCubeOrder);
    out(16U, 8U, 0U, Opaque<6>{format, 0, paletteFormat, 2, 0, 1});
    Bytes pixels(16 * bits);
    std::ranges::copy(pixel, &pixels[offset]);
    out.raw(pixels);
    Bytes palette(bits <= 8 ? 4 << bits : 0);
    std::ranges::copy(secondColor, palette.begin() + std::ssize(secondColor));
    out.raw(palette);
    out(0U);
    const Bytes payload = out.finish();
    const Bitmap bitmap = readBitmap(payload, gameCubeOrder);
    expect(bitmap.endsExactly, "the test's bitmap is whole");
    return decodeBitmap(bitmap);
}

Bytes stripMesh(bool shortOrder, bool deformable) {
    Writer out(ps2Order);
    out(ObjectHeader{.objectClass = 6, .flags = deformable ? deformableFlag : std::uint16_t{0}});
    out.array(std::vector<Vector3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    out(0U, 0U, 1U);
    out.array(std::vector<std::uint16_t>{0, 1, 2});
    out(7U);
    shortOrder ? out(std::uint8_t{2}) : out(2U);
    if (deformable) {
        out(1U);
    }
    out(0U, 2U, 11, 22, 0U, 0U, 0U);
    return out.finish();
}

} // namespace

class ShapesTest : public QObject {
    Q_OBJECT

private slots:
    void matchesTheWorkedExample() {
        const Surface surface{
            .vertices = {{0, 0, 0},
                         {3, 0, 0},
                         {3, 0, 3},
                         {0, 0, 3},
                         {1, 1, 0},
                         {2, 1, 0},
                         {3, 0, 1},
                         {3, 0, 2},
                         {2, 0, 3},
                         {1, 0, 3},
                         {0, 2, 2},
                         {0, 0, 1}},
            .patches = {{.texcoords = {Vector2(0, 0), Vector2(2, 0), Vector2(2, 1), Vector2(0, 1)},
                         .normals = {0, 0, 1, 0},
                         .curves = {0, 1, 2, 3},
                         .curveOrder = 4}},
            .curves = {{0, 1, 4, 5}, {2, 1, 7, 6}, {2, 3, 8, 9}, {3, 0, 10, 11}},
            .normals = {{0, 1, 0}, {1, 0, 0}}};
        const Net net = shapesOf(surface)[0].net;
        QVERIFY(net[5] == Vector3(1, 1, 1) && net[6] == Vector3(2, 1, 1));
        QVERIFY(net[9] == Vector3(1, 2, 2) && net[10] == Vector3(2, 0, 2));
        QVERIFY((cutAll(surface, 1).triangle(0) ==
                 Triangle{Vector3(0, 0, 0), Vector3(0, 0, 3), Vector3(3, 0, 0)}));
        const Mesh mesh = cutAll(surface, 4);
        QCOMPARE(test::difference(mesh.positions[12], {1.5F, 0.75F, 1.5F}, 1e-6F), "");
        QCOMPARE(test::difference(mesh.normals[12], {0.31623F, 0.94868F, 0}, 1e-5F), "");
        QVERIFY(mesh.uvs[12] == Vector2(1, 0.5F));
        QCOMPARE(test::difference(mesh.positions[16], {0.75F, 0.7998047F, 2.25F}, 1e-6F), "");
        QCOMPARE(test::difference(mesh.normals[16], {0.22486F, 0.97439F, 0}, 1e-5F), "");
        QVERIFY(mesh.uvs[16] == Vector2(0.5F, 0.75F));
    }

    void agreesWithThePlainSum() {
        Surface surface = RawArchive(sampleBytes(gameCubeSample)).surface("DOME0.TSURFACE");
        surface.patches.resize(3);
        for (int steps = 1; steps <= maxSteps; ++steps) {
            const Mesh fast = cutAll(surface, steps);
            Mesh plain;
            for (const PatchShape& shape : shapesOf(surface)) {
                plainCut(shape, steps, true, plain);
            }
            QVERIFY(fast.indices == plain.indices);
            for (std::size_t i = 0; i < plain.positions.size(); ++i) {
                QVERIFY((fast.positions[i] - plain.positions[i]).norm() < 1e-4F);
                QVERIFY((fast.morphDeltas[i] - plain.morphDeltas[i]).norm() < 1e-4F);
                QVERIFY((fast.normals[i] - plain.normals[i]).norm() < 1e-5F);
                QVERIFY((fast.uvs[i] - plain.uvs[i]).norm() < 1e-5F);
            }
        }
    }

    void sharedEdgesHaveTheSameBits() {
        const Surface surface = RawArchive(sampleBytes(gameCubeSample)).surface("HILLS0.TSURFACE");
        for (int steps = 1; steps <= maxSteps; ++steps) {
            const Mesh mesh = cutAll(surface, steps);
            std::map<int, std::vector<float>> byCurve;
            for (std::size_t use = 0; use < 4 * surface.patches.size(); ++use) {
                const std::vector<float> side = sideOfMesh(mesh, surface, use / 4, use % 4, steps);
                QVERIFY(byCurve.emplace(surface.patches[use / 4].curves[use % 4], side).first->second ==
                        side);
            }
            QCOMPARE(byCurve.size(), 110U);
        }
    }

    void normalsThatCancelStayUnitLength() {
        Surface surface = syntheticSurface(1, std::array{Id{0}});
        surface.normals = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 0}, {0, 0, 0}};
        for (const Vector3& normal : cutAll(surface, 2).normals) {
            VERIFY_NEAR(normal.norm(), 1, 1e-4);
        }
    }

    void aCrowdedGridGetsFewerCells() {
        Grid grid{.cells = std::vector<GridCell>(8000), .counts = {20, 20, 20}};
        const std::vector<Box> boxes(500, Box(Vector3::Zero(), Vector3::Ones()));
        rebuildGrid(grid, boxes);
        QVERIFY(isSoundGrid(grid, boxes.size()));
        QVERIFY(grid.cells.size() > 1 && grid.patches.size() < 32768);
        QVERIFY(GridLookup(grid, 500).finds(499, Vector3::Ones()));
        QVERIFY(!GridLookup(grid, 500).finds(499, Vector3::Constant(2)));
    }

    void decodesEachPixelFormat() {
        // The second pixel of the second row of the second tile.
        QVERIFY((imageWith(1, 4, 32 + 4, {0x01}, 2, {0xF8, 0x10}).pixels[16 + 9] == Color{255, 0, 132}));
        QVERIFY((imageWith(2, 8, 32 + 9, {1}, 3, {1, 2, 3, 4}).pixels[16 + 9] == Color{1, 2, 3, 4}));
        QVERIFY((imageWith(2, 8, 32 + 9, {1}, 1, {0xFC, 0x10}).pixels[16 + 9] == Color{255, 0, 132}));
        QVERIFY((imageWith(8, 16, 32 + 10, {0x04, 0x1F}).pixels[16 + 5] == Color{0, 130, 255}));
        QVERIFY((imageWith(10, 16, 32 + 10, {0x51, 0x2F}).pixels[16 + 5] == Color{17, 34, 255, 182}));
        Bytes pairs(34);
        pairs[0] = 4;
        pairs[1] = 1;
        pairs[32] = 2;
        pairs[33] = 3;
        QVERIFY((imageWith(12, 32, 64 + 10, pairs).pixels[16 + 5] == Color{1, 2, 3, 4}));
        QVERIFY((imageWith(13, 24, 3 * 21, {3, 2, 1}).pixels[16 + 5] == Color{1, 2, 3}));
    }

    void readsTheVariantsOfAMesh() {
        for (const bool shortOrder : {false, true}) {
            for (const bool deformable : {false, true}) {
                const MeshRecord mesh = readMesh(stripMesh(shortOrder, deformable), ps2Order);
                QVERIFY(mesh.endsExactly && mesh.strips[0].attributes.empty());
                QCOMPARE(mesh.strips[0].order, 2U);
                QCOMPARE(mesh.strips[0].material, deformable ? 1U : 7U);
                QCOMPARE(mesh.materials, (std::vector<Id>{11, 22}));
            }
        }
    }

    void readsPs2RecordsOfEitherSize() {
        Surface surface = RawArchive(sampleBytes(ps2Sample)).surface("HILLS0.TSURFACE");
        QVERIFY(surface.wide);
        surface.wide = surface.tail->wide = false;
        const Surface narrow = readSurface(writeSurface(surface, ps2Order), ps2Order);
        QVERIFY(!narrow.wide && narrow.tail);
        QCOMPARE(narrow.walls.back().sphere.radius, surface.walls.back().sphere.radius);
    }

    void readsNames() {
        QCOMPARE(hashName("DB:>LEVELS>LEVEL07A>MAP>LEVEL07A.TWORLD"), 854756687);
        QCOMPARE(hashName("SKIN"), skinType);
        const Names names = readNames("-5 \"A \"B\"\r\nnonsense\n99999999999 \"C\"\n7 \"D\"\n\r\n8 \"E\"\n");
        QCOMPARE(names.byId, (std::unordered_map<Id, std::string>{{-5, "A \"B"}, {7, "D"}}));
        QCOMPARE(names.firstBadLine, 2U);
    }
};

TRESTLE_SUITE(ShapesTest)

} // namespace trestle::totem

#include "shapes_test.moc"
